// The cross-section of an island at rest by one plane, grouped into separate regions, such as one for each limb that
// the plane crosses. Everything is in work space.
#pragma once

#include "body/state/body_data.hpp"

#include <array>

namespace sunder::detail {

/// One connected loop of one fragment's section. A sheet's may be open.
struct SectionLoop {
    explicit SectionLoop(Memory* memory) : sides(memory) {}

    double distance_to(Vec3d point) const;

    Index fragment = 0;
    Index shell = 0;
    Array<std::array<Vec3, 2>> sides;  ///< Its line segments, in no order.
    Aabb box;
    Influence influence;  ///< The mean skinning weights along it.
    float length = 0;
    Index region = 0;
};

/// Loops of one shell that touch each other. An arm that is already in several fragments has several loops, but one
/// region.
struct SectionRegion {
    Index shell = 0;
    Aabb box;
    Influence influence;
};

struct PlaneSections {
    /// The fragments must be ascending, and the loops are then in the order of their fragments.
    PlaneSections(const BodyData& body, std::span<const Index> fragments, const BspTree& slice, Memory* scratch);

    /// Whether a point of the plane is inside the region, by its winding number.
    bool surrounds(Index region, Vec3 point) const;

    Plane plane;
    Array<SectionLoop> loops;
    Array<SectionRegion> regions;
};

}  // namespace sunder::detail
