// Affine transforms in double precision, so that a deep hierarchy loses nothing.
#pragma once

#include "math/vec.hpp"

#include <array>
#include <cmath>
#include <optional>

namespace sunder::io::detail {

using Vector = sunder::detail::Vec3d;
using sunder::detail::is_finite;
using sunder::detail::widen;

/// The unit vector along `v`, or `fallback` if `v` is zero or not finite.
inline Vec3 unit_or(Vector v, Vec3 fallback) {
    const double size = length(v);
    return size > 0 && std::isfinite(size) ? narrow(v * (1 / size)) : fallback;
}

/// The images of the three axes and of the origin.
struct Transform {
    Vector x{1, 0, 0};
    Vector y{0, 1, 0};
    Vector z{0, 0, 1};
    Vector origin{};

    Vector direction(Vector v) const { return x * v.x + y * v.y + z * v.z; }
    Vector point(Vector p) const { return direction(p) + origin; }
    bool mirrors() const { return dot(x, cross(y, z)) < 0; }

    /// Where a normal goes, at no particular length.
    Vector normal(Vector n) const;
    /// Where a tangent goes, with its handedness in w.
    Vec4 tangent(Vec4 t) const;

    Matrix to_matrix() const;
};

/// `inner` first, then `outer`.
Transform operator*(const Transform& outer, const Transform& inner);

Transform uniform_scale(double factor);

/// `sum` plus `weight` times `term`, number by number.
Transform add_weighted(const Transform& sum, const Transform& term, double weight);

/// Empty if it flattens space.
std::optional<Transform> inverse(const Transform& transform);

/// Whether they differ by no more than a file's rounding.
bool is_nearly(const Transform& a, const Transform& b);

/// Scales, rotates by the quaternion (x, y, z, w), which may have any length, and then translates.
Transform compose(Vector translation, const std::array<double, 4>& rotation, Vector scale);

/// What `compose` takes.
struct Decomposed {
    Vector translation;
    std::array<double, 4> rotation{0, 0, 0, 1};
    Vector scale;
};

/// A shear is lost.
Decomposed decompose(const Transform& transform);

/// From 16 numbers, column by column.
template <class Number>
Transform from_columns(const Number* m) {
    return {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

}  // namespace sunder::io::detail
