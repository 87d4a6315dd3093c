// Follows a bullet through an island, at rest or in its pose, and spends its energy on the matter that it meets.
#pragma once

#include "body/state/body_data.hpp"

#include <vector>

namespace sunder::detail {

/// Where a bullet went through one material without a break, whatever else shares that space. It is in the rest frame,
/// and becomes one hole.
struct BulletRun {
    explicit BulletRun(Memory* memory) : fragments(memory) {}

    Index entered = 0;  ///< The first fragment.
    Index leg = 0;      ///< In a pose, each limb has its own.
    Vec3d direction;
    float radius = 0;
    Vec3 entry;
    Vec3 entry_normal;
    bool enters_skin = false;  ///< And not a cut face.
    Vec3 end;
    Vec3 exit_normal;  ///< Zero if it stopped.
    double depth = 0;
    Array<Index> fragments;  ///< Those that its axis went through, in order. None is kept.
};

/// Appends to `passages`, which are in the island's pose. The bullet must be valid, and the island live.
Array<BulletRun> follow_bullet(const BodyData& body, Index island, const Bullet& bullet, std::vector<Passage>& passages,
                               Memory* scratch);

/// Sets the outcome's `depth`, `energy_spent` and `energy_left`.
void sum_passages(const Bullet& bullet, std::span<const Passage> passages, Outcome& out);

}  // namespace sunder::detail
