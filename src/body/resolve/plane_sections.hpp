// What one plane cuts out of an island at rest, as the separate regions that it leaves. All is in work space.
#pragma once

#include "body/state/body_data.hpp"

namespace sunder::detail {

/// One connected loop of one fragment's section. A sheet's may be open.
struct SectionLoop {
    explicit SectionLoop(Memory* memory) : sides(memory) {}

    double distance_to(Vec3d point) const;

    Index fragment = 0;
    Index shell = 0;
    Array<std::array<Vec3, 2>> sides;
    Aabb box;
    Influence influence;  ///< The mean along it.
    float length = 0;
    Index region = 0;
};

/// The loops of one shell that touch each other, such as all of one arm's.
struct SectionRegion {
    Index shell = 0;
    Aabb box;
    Influence influence;
};

struct PlaneSections {
    /// The fragments are ascending, and so are those of the loops.
    PlaneSections(const BodyData& body, std::span<const Index> fragments, const BspTree& slice, Memory* scratch);

    /// Whether a point of the plane is inside the region.
    bool surrounds(Index region, Vec3 point) const;

    Plane plane;
    Array<SectionLoop> loops;
    Array<SectionRegion> regions;
};

}  // namespace sunder::detail
