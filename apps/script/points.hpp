// The little arithmetic of points that placing and scaling a subject takes.
#pragma once

#include <sunder/anchor.hpp>
#include <sunder/part.hpp>
#include <sunder/vector.hpp>

#include <cstddef>

namespace sunder::script {

inline Vec3 scaled_point(Vec3 point, float scale) {
    return {point.x * scale, point.y * scale, point.z * scale};
}

inline Anchor scaled_anchor(const Anchor& anchor, float scale) {
    return {scaled_point(anchor.bounds_min, scale), scaled_point(anchor.bounds_max, scale)};
}

inline Vec3 moved_point(const Matrix& m, Vec3 point) {
    const auto row = [&](std::size_t r) {
        return m[r] * point.x + m[r + 4] * point.y + m[r + 8] * point.z + m[r + 12];
    };
    return {row(0), row(1), row(2)};
}

}  // namespace sunder::script
