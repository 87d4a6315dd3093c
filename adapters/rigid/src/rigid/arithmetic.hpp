// The little vector arithmetic that the adapters do apart from their engines.
#pragma once

#include <sunder/vector.hpp>

#include <cmath>
#include <cstddef>

namespace sunder::rigid {

struct Vector {
    double x = 0;
    double y = 0;
    double z = 0;
};

inline Vector widen(Vec3 v) {
    return {v.x, v.y, v.z};
}

inline Vec3 narrow(Vector v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

inline Vector operator+(Vector a, Vector b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

inline Vector operator-(Vector a, Vector b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

inline Vector operator*(Vector v, double factor) {
    return {v.x * factor, v.y * factor, v.z * factor};
}

inline double dot(Vector a, Vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

inline Vector cross(Vector a, Vector b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline double length(Vector v) {
    return std::sqrt(dot(v, v));
}

/// Zero stays zero.
inline Vector unit(Vector v) {
    const double size = length(v);
    return size > 0 ? v * (1 / size) : v;
}

/// Columns 0 to 2 are the axes, and 3 is the translation.
inline Vector column(const Matrix& matrix, std::size_t index) {
    return {matrix[4 * index], matrix[4 * index + 1], matrix[4 * index + 2]};
}

/// A transform's rotation.
inline Vector turned(const Matrix& matrix, Vector v) {
    return column(matrix, 0) * v.x + column(matrix, 1) * v.y + column(matrix, 2) * v.z;
}

/// The inverse of a rigid transform's rotation.
inline Vector turned_back(const Matrix& matrix, Vector v) {
    return {dot(column(matrix, 0), v), dot(column(matrix, 1), v), dot(column(matrix, 2), v)};
}

inline Matrix matrix_of(Vector x, Vector y, Vector z, Vector translation) {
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
