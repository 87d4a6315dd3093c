// The viewer does its arithmetic in GLM.
#pragma once

#include <sunder/vector.hpp>

#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <glm/mat4x4.hpp>

#include <algorithm>

namespace sunder::app::view {

using glm::mat4;
using glm::vec2;
using glm::vec3;
using glm::vec4;

inline constexpr vec3 skyward{0, 1, 0};

inline vec3 to_glm(Vec3 v) {
    return {v.x, v.y, v.z};
}

inline vec4 to_glm(Vec4 v) {
    return {v.x, v.y, v.z, v.w};
}

inline mat4 to_glm(const Matrix& matrix) {
    return glm::make_mat4(matrix.data());
}

inline Vec3 to_sunder(vec3 v) {
    return {v.x, v.y, v.z};
}

inline Matrix to_sunder(const mat4& matrix) {
    Matrix plain;
    std::copy_n(glm::value_ptr(matrix), plain.size(), plain.begin());
    return plain;
}

inline vec3 point_through(const mat4& transform, vec3 point) {
    return transform * vec4(point, 1);
}

inline vec3 unit_or(vec3 v, vec3 fallback) {
    return glm::dot(v, v) > 1e-20F ? glm::normalize(v) : fallback;
}

/// At length 1. The transform scales every axis alike.
inline vec3 direction_through(const mat4& transform, vec3 direction) {
    return unit_or(transform * vec4(direction, 0), skyward);
}

}  // namespace sunder::app::view
