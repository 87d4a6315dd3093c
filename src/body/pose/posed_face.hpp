// One triangle of a fragment where a pose shows it, in model space.
#pragma once

#include "geometry/solid.hpp"

#include <optional>

namespace sunder::detail {

struct PosedFace {
    /// `posed` are the fragment's points.
    static PosedFace over(Index fragment, std::span<const Vec3> posed, const IndexTriple& points, Index source) {
        return {fragment, points, {widen(posed[points[0]]), widen(posed[points[1]]), widen(posed[points[2]])}, source};
    }

    Vec3d area() const { return area_vector(corners[0], corners[1], corners[2]); }

    /// The weights of the corners for a point of its plane. They are equal if it has no area.
    std::array<double, 3> barycentrics_of(Vec3d point) const;
    Vec3d closest_to(Vec3d point) const;
    /// How far along the segment it is met, from 0 to 1. Edges count.
    std::optional<double> intersect_segment(Vec3d from, Vec3d to) const;
    /// The ends of its section by a plane. They run counter-clockwise about the inside, seen from the plane's front.
    std::optional<std::array<Vec3d, 2>> section(Vec3d point, Vec3d normal) const;

    Index fragment = 0;
    IndexTriple points{};
    std::array<Vec3d, 3> corners{};
    Index source = no_index;  ///< None on a cut face.
};

Vec3d closest_on_segment(Vec3d point, Vec3d from, Vec3d to);

}  // namespace sunder::detail
