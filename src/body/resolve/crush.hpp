// A collision that cuts nothing: it frees chunks along the cracks that an island already has. That is how rubble and
// whole buildings break, where a `Collision` would carve thousands of shards.
#pragma once

#include "body/state/body_data.hpp"

namespace sunder::detail {

/// The matter of an island at a contact.
struct ContactMatter {
    Index fragment = 0;
    double thickness = 0;
    double threshold = 0;  ///< The joules under which a collision there does nothing.
};

/// The point is on or near the island, in its pose. `mass` is the island's.
ContactMatter matter_at(const BodyData& body, Index island, Vec3 point, double mass);

/// In the rest frame of an island that has no pose.
struct Crush {
    ContactMatter matter;
    Vec3 at;
    double energy = 0;
    Index max_chunks = 0;
    /// No chunk is gathered within a smaller radius, and an island that is no larger than such a chunk stays whole.
    float min_radius = 0;
    bool may_snap = false;  ///< A large, loose island may also crack right across.
};

struct Crushed {
    std::vector<BondDamage> bonds;
    std::vector<FragmentId> chunks;  ///< One fragment of each, the nearest first.
    double energy_spent = 0;
};

void resolve_crush(const BodyData& body, const Crush& crush, Crushed& out);

}  // namespace sunder::detail
