// Affine transforms of points, directions and normals.
#pragma once

#include "math/portable.hpp"
#include "math/vec.hpp"

#include <optional>

namespace sunder::detail {

/// A `Matrix`, applied in double precision.
struct Affine {
    explicit Affine(const Matrix& m)
        : x{m[0], m[1], m[2]}, y{m[4], m[5], m[6]}, z{m[8], m[9], m[10]}, translation{m[12], m[13], m[14]} {}

    bool is_finite() const {
        return detail::is_finite(narrow(x)) && detail::is_finite(narrow(y)) && detail::is_finite(narrow(z)) &&
               detail::is_finite(narrow(translation));
    }
    double determinant() const { return dot(x, cross(y, z)); }
    bool mirrors() const { return determinant() < 0; }

    Vec3d direction(Vec3 v) const { return x * v.x + y * v.y + z * v.z; }
    Vec3d point(Vec3 p) const { return direction(p) + translation; }

    /// The transform whose `direction` applies to normals: the inverse transpose, up to a positive scale.
    Affine for_normals() const {
        const double longest = std::max({length_squared(x), length_squared(y), length_squared(z), 1e-100});
        const double factor = (mirrors() ? -1 : 1) / longest;
        Affine cofactors = *this;
        cofactors.x = cross(y, z) * factor;
        cofactors.y = cross(z, x) * factor;
        cofactors.z = cross(x, y) * factor;
        return cofactors;
    }

    /// Empty if the transform is singular, or nearly so.
    std::optional<Affine> inverse() const {
        const double longest = std::max({length(x), length(y), length(z)});
        const bool has_volume = std::abs(determinant()) > 1e-6 * longest * longest * longest;
        if (!has_volume) return std::nullopt;
        const Vec3d a = cross(y, z) / determinant();
        const Vec3d b = cross(z, x) / determinant();
        const Vec3d c = cross(x, y) / determinant();
        Affine inverted = *this;
        inverted.x = {a.x, b.x, c.x};
        inverted.y = {a.y, b.y, c.y};
        inverted.z = {a.z, b.z, c.z};
        inverted.translation = {-dot(a, translation), -dot(b, translation), -dot(c, translation)};
        return inverted;
    }

    Matrix to_matrix() const {
        const Vec3 a = saturated(x);
        const Vec3 b = saturated(y);
        const Vec3 c = saturated(z);
        const Vec3 d = saturated(translation);
        return {a.x, a.y, a.z, 0, b.x, b.y, b.z, 0, c.x, c.y, c.z, 0, d.x, d.y, d.z, 1};
    }

    Vec3d x;
    Vec3d y;
    Vec3d z;
    Vec3d translation;
};

}  // namespace sunder::detail
