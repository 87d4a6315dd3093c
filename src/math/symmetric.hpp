// Symmetric 3 by 3 matrices, such as second moments.
#pragma once

#include "math/vec.hpp"

namespace sunder::detail {

struct Symmetric {
    Vec3d squares;   ///< xx, yy, zz
    Vec3d products;  ///< xy, yz, zx
};

/// v v'
inline Symmetric outer(Vec3d v) {
    return {{v.x * v.x, v.y * v.y, v.z * v.z}, {v.x * v.y, v.y * v.z, v.z * v.x}};
}

inline Symmetric identity_times(double value) {
    return {{value, value, value}, {}};
}

inline Symmetric operator+(const Symmetric& a, const Symmetric& b) {
    return {a.squares + b.squares, a.products + b.products};
}

inline Symmetric operator-(const Symmetric& a, const Symmetric& b) {
    return {a.squares - b.squares, a.products - b.products};
}

inline Symmetric operator*(const Symmetric& m, double factor) {
    return {m.squares * factor, m.products * factor};
}

inline Vec3d operator*(const Symmetric& m, Vec3d v) {
    const auto [xx, yy, zz] = m.squares;
    const auto [xy, yz, zx] = m.products;
    return {dot(Vec3d{xx, xy, zx}, v), dot(Vec3d{xy, yy, yz}, v), dot(Vec3d{zx, yz, zz}, v)};
}

inline double trace(const Symmetric& m) {
    return m.squares.x + m.squares.y + m.squares.z;
}

}  // namespace sunder::detail
