// One triangle of a fragment after skinning, in posed space, with the point, segment and plane queries on it.
#pragma once

#include "geometry/solid.hpp"

#include <array>
#include <optional>

namespace sunder::detail {

struct PosedFace {
    /// `posed` has all of the fragment's points after skinning, and `points` indexes it.
    static PosedFace from_points(Index fragment, std::span<const Vec3> posed, const IndexTriple& points, Index source) {
        return {fragment, points, {widen(posed[points[0]]), widen(posed[points[1]]), widen(posed[points[2]])}, source};
    }

    Vec3d scaled_normal() const { return area_vector(corners[0], corners[1], corners[2]); }

    /// The barycentric coordinates of a point's projection on the triangle's plane. They are all 1/3 if it is
    /// degenerate.
    std::array<double, 3> barycentrics_of(Vec3d point) const;
    Vec3d closest_to(Vec3d point) const;
    /// Where the segment crosses the triangle, as a fraction of its length. A hit on an edge counts.
    std::optional<double> intersect_segment(Vec3d from, Vec3d to) const;
    /// The segment along which a plane crosses the triangle. Seen from the plane's front, such segments run
    /// counter-clockwise around the solid's inside.
    std::optional<std::array<Vec3d, 2>> section(Vec3d point, Vec3d normal) const;

    Index fragment = 0;
    IndexTriple points{};
    std::array<Vec3d, 3> corners{};
    Index source = no_index;  ///< Its source triangle, or `no_index` on a cap.
};

Vec3d closest_on_segment(Vec3d point, Vec3d from, Vec3d to);

}  // namespace sunder::detail
