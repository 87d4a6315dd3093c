// A small level for a scene, and seeded fights in it.
#pragma once

#include "checks/toy_game.hpp"

namespace sunder::test {

/// Each stands on y = 0.
struct LevelAssets {
    static const LevelAssets& get();

    Asset table;   ///< As `assemble_table`.
    Asset pane;    ///< Glass of 1 by 1 m by 6 mm, anchored at its foot.
    Asset crate;   ///< Wood, half a metre wide.
    Asset figure;  ///< The mannequin.
    std::vector<std::vector<Matrix>> walk;
};

inline SceneIsland standing_of(BodyId body) {
    return {body, IslandId{0}};
}

/// Streams, bleeds on the ground, and keeps little rubble.
SceneOptions level_options();

/// One of each asset, some of them turned, a few metres apart along x. The figure is the last.
void build_level(Scene& scene);

/// Does one seeded thing: mostly an attack near an island, and sometimes any other call that changes the scene.
void fight_at_random(Scene& scene, std::uint32_t seed);

/// A seeded fight with a seeded budget, and a peer that joins in the middle of a tick. It throws at the first broken
/// promise: arrays that make no sense, too much rubble, or a peer or a loaded save that differs. Returns a digest of
/// it.
std::uint64_t play_level(std::uint32_t seed, std::uint32_t tick_count);

}  // namespace sunder::test
