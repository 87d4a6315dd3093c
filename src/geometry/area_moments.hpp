// The area, centroid and second moments of a surface, which give a bond its stiffness and its strength in bending.
#pragma once

#include "math/symmetric.hpp"

namespace sunder::detail {

/// Integrals over a surface, about the origin. Those of two surfaces simply add.
struct AreaMoments {
    /// Area that is all at one point. It may be negative.
    void add_point(Vec3d point, double own_area) {
        area += own_area;
        first += point * own_area;
        second = second + outer(point) * own_area;
    }

    /// The middles of a triangle's sides integrate a quadratic exactly.
    void add_triangle(Vec3d a, Vec3d b, Vec3d c, double own_area) {
        for (const Vec3d sum : {a + b, b + c, c + a}) {
            add_point(sum / 2, own_area / 3);
        }
    }

    /// The edge of a sheet, as a strip whose width lies along `across`, by Simpson's rule.
    void add_strip(Vec3d from, Vec3d to, Vec3d across) {
        const double own_area = length(to - from) * length(across);
        add_point(from, own_area / 6);
        add_point((from + to) / 2, own_area * 4 / 6);
        add_point(to, own_area / 6);
        second = second + outer(across) * (own_area / 12);
    }

    void add(const AreaMoments& other, double factor = 1) {
        area += other.area * factor;
        first += other.first * factor;
        second = second + other.second * factor;
    }

    // These need an area above 0.
    Vec3d centroid() const { return first / area; }
    /// The second moments about the centroid, for each unit of area.
    Symmetric spread() const { return second * (1 / area) - outer(centroid()); }

    double area = 0;
    Vec3d first;
    Symmetric second;
};

/// The spread of a square with this area and this unit normal.
inline Symmetric spread_of_square(double area, Vec3d normal) {
    return (identity_times(1) - outer(normal)) * (area / 12);
}

}  // namespace sunder::detail
