// Plain value types. They have no arithmetic on purpose: results must not depend on a game's compiler flags.
#pragma once

#include <array>

namespace sunder {

struct Vec2 {
    float x = 0;
    float y = 0;

    friend bool operator==(const Vec2&, const Vec2&) = default;
};

struct Vec3 {
    float x = 0;
    float y = 0;
    float z = 0;

    friend bool operator==(const Vec3&, const Vec3&) = default;
};

struct Vec4 {
    float x = 0;
    float y = 0;
    float z = 0;
    float w = 0;

    friend bool operator==(const Vec4&, const Vec4&) = default;
};

/// An affine transform, column by column as in glTF and OpenGL: the translation is in elements 12 to 14.
using Matrix = std::array<float, 16>;

inline constexpr Matrix identity_matrix = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

}  // namespace sunder
