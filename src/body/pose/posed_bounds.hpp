// Culling in a pose: where a fragment may be, and what may meet it there, found without skinning it.
#pragma once

#include "body/state/body_data.hpp"

#include <optional>

namespace sunder::detail {

/// Contains the fragment in the pose, with room for rounding. A skinned point is a weighted mean of the places where
/// its joints would each put it, so it lies in the AABB of its joints' transformed bounds.
Aabb posed_bounds(const BodyData& body, Index fragment, Pose pose);

/// The AABB of some triangles, grown to contain every hit that `PosedFace::intersect_segment` finds on them.
Aabb with_hit_margin(const Aabb& box);

/// The fraction of its length at which a segment enters the box. Empty if it misses.
std::optional<double> segment_entry(const Aabb& box, Vec3 from, Vec3 to);

/// No point of the box is nearer to the segment than this.
double min_distance_to_segment(const Aabb& box, Vec3 from, Vec3 to);

}  // namespace sunder::detail
