#pragma once

#include "math/vec.hpp"

namespace sunder::detail {

/// A `Matrix`, applied in double precision.
struct Affine {
    explicit Affine(const Matrix& m)
        : x{m[0], m[1], m[2]}, y{m[4], m[5], m[6]}, z{m[8], m[9], m[10]}, translation{m[12], m[13], m[14]} {}

    bool is_finite() const {
        return detail::is_finite(narrow(x)) && detail::is_finite(narrow(y)) && detail::is_finite(narrow(z)) &&
               detail::is_finite(narrow(translation));
    }
    bool mirrors() const { return dot(x, cross(y, z)) < 0; }

    Vec3d direction(Vec3 v) const { return x * v.x + y * v.y + z * v.z; }
    Vec3d point(Vec3 p) const { return direction(p) + translation; }

    /// The transform whose `direction` carries normals, up to their length.
    Affine for_normals() const {
        const double longest = std::max({length_squared(x), length_squared(y), length_squared(z), 1e-100});
        const double factor = (mirrors() ? -1 : 1) / longest;
        Affine cofactors = *this;
        cofactors.x = cross(y, z) * factor;
        cofactors.y = cross(z, x) * factor;
        cofactors.z = cross(x, y) * factor;
        return cofactors;
    }

    Vec3d x;
    Vec3d y;
    Vec3d z;
    Vec3d translation;
};

}  // namespace sunder::detail
