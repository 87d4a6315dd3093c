// An explosion's shock goes right through an island that is small, or loose and compact, and opens the cracks of its
// bake.
#pragma once

#include "body/state/body_data.hpp"

namespace sunder::detail {

/// In model units.
struct IslandSize {
    double volume = 0;   ///< Of its matter.
    double longest = 0;  ///< With `shortest`, the sides of its AABB.
    double shortest = 0;

    bool is_compact() const { return longest <= 2.2 * shortest; }
};

IslandSize measure_island(const BodyData& body, Index island, Memory* scratch);

/// In the rest frame.
struct Shock {
    Vec3 at;
    double radius = 0;
    Index fragment = 0;  ///< The one that it enters.
    double energy = 0;   ///< The most that new cracks may take.
};

/// Adds to the edit's losses, in no order, if its island is such a one and the shock is strong enough.
void add_shatter(const BodyData& body, const Shock& shock, EditRecord& edit, Memory* scratch);

}  // namespace sunder::detail
