// The matter that a segment goes through in a pose, limb by limb.
#pragma once

#include "body/query/rays.hpp"

namespace sunder::detail {

/// The straight line of the rest frame that stands for a segment's way through one limb.
struct Leg {
    Vec3d direction;
    float scale = 1;  ///< How long a unit of posed space is there.
};

/// As `find_stretches` gives them, with distances and lengths in posed space, and hits in the rest frame. Each
/// stretch's `leg` is an index into `legs`, which this fills.
Array<Stretch> find_posed_stretches(const BodyData& body, Index island, Vec3 from, Vec3 to, Array<Leg>& legs,
                                    Memory* scratch);

}  // namespace sunder::detail
