// The sum of squared distances to some planes, as in Garland and Heckbert, "Surface Simplification Using Quadric Error
// Metrics", 1997.
#pragma once

#include "math/symmetric.hpp"

namespace sunder::detail {

struct Quadric {
    /// The plane of the points x for which normal . x = offset.
    void add_plane(Vec3d normal, double offset) { add({outer(normal), normal * offset, offset * offset, 1}); }

    void add(const Quadric& other) {
        matrix = matrix + other.matrix;
        vector += other.vector;
        constant += other.constant;
        count += other.count;
    }

    double mean_error_at(Vec3d point) const {
        return std::max(dot(point, matrix * point) - 2 * dot(point, vector) + constant, 0.0) / count;
    }

    /// The point of least error. Where the planes leave it free, a spring of stiffness `pull` holds it near `home`.
    Vec3d minimum_near(Vec3d home, double pull) const {
        const Symmetric held = matrix + identity_times(pull);
        const std::array rows{held * Vec3d{1, 0, 0}, held * Vec3d{0, 1, 0}, held * Vec3d{0, 0, 1}};
        const Vec3d force = vector - matrix * home;
        const Vec3d first = cross(rows[1], rows[2]);
        const Vec3d step = first * force.x + cross(rows[2], rows[0]) * force.y + cross(rows[0], rows[1]) * force.z;
        return home + step / dot(rows[0], first);
    }

    Symmetric matrix;
    Vec3d vector;
    double constant = 0;
    double count = 0;
};

}  // namespace sunder::detail
