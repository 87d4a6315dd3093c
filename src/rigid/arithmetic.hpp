// Rigid transforms as `Matrix` values, applied in double precision.
#pragma once

#include "math/vec.hpp"

#include <cstddef>

namespace sunder::rigid {

using detail::narrow;
using detail::Vec3d;
using detail::widen;

/// Zero stays zero.
inline Vec3d unit_or_zero(Vec3d v) {
    const double size = length(v);
    return size > 0 ? v * (1 / size) : v;
}

/// Columns 0 to 2 are the axes, and 3 is the translation.
inline Vec3d column(const Matrix& matrix, std::size_t index) {
    return {matrix[4 * index], matrix[4 * index + 1], matrix[4 * index + 2]};
}

/// A transform's rotation.
inline Vec3d turned(const Matrix& matrix, Vec3d v) {
    return column(matrix, 0) * v.x + column(matrix, 1) * v.y + column(matrix, 2) * v.z;
}

/// The inverse of a rigid transform's rotation.
inline Vec3d turned_back(const Matrix& matrix, Vec3d v) {
    return {dot(column(matrix, 0), v), dot(column(matrix, 1), v), dot(column(matrix, 2), v)};
}

inline Matrix matrix_of(Vec3d x, Vec3d y, Vec3d z, Vec3d translation) {
    const Vec3 a = narrow(x);
    const Vec3 b = narrow(y);
    const Vec3 c = narrow(z);
    const Vec3 d = narrow(translation);
    return {a.x, a.y, a.z, 0, b.x, b.y, b.z, 0, c.x, c.y, c.z, 0, d.x, d.y, d.z, 1};
}

/// The transform that applies `first`, and then `second`.
inline Matrix product_of(const Matrix& second, const Matrix& first) {
    const auto axis = [&](std::size_t index) { return turned(second, column(first, index)); };
    return matrix_of(axis(0), axis(1), axis(2), axis(3) + column(second, 3));
}

/// Of a rigid transform.
inline Matrix inverse_of(const Matrix& matrix) {
    return matrix_of(turned_back(matrix, {1, 0, 0}), turned_back(matrix, {0, 1, 0}), turned_back(matrix, {0, 0, 1}),
                     turned_back(matrix, column(matrix, 3) * -1));
}

}  // namespace sunder::rigid
