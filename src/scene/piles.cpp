#include "scene/piles.hpp"

#include "base/disjoint_sets.hpp"

#include <algorithm>

namespace sunder::detail {
namespace {

constexpr double seconds_between_looks_at_piles = 0.5;
/// In metres between two looks. A piece that goes farther is on the move.
constexpr float max_calm_distance = 0.25F;
/// The longer a piece has been calm, the farther it may creep between two looks and still sleep, up to that.
constexpr float creep_for_each_look = 0.03F;
constexpr float max_creep = 0.15F;
/// Once nine in ten have been calm at so many looks, it is enough that the others are calm now.
constexpr Index long_calm_looks = 5;
/// In metres a second. An engine may hold a piece still in the air for a while, but it gathers speed there.
constexpr float max_creeping_speed = 1;
/// Pieces whose boxes are this near are in one pile.
constexpr float pile_gap = 0.05F;

struct PilePiece {
    RigidBody* island = nullptr;
    bool may_sleep = false;
};

struct Pile {
    void add(const PilePiece& piece) {
        const IslandNotes& notes = piece.island->notes;
        ++count;
        ready += piece.may_sleep ? 1 : 0;
        calm += notes.calm_looks > 0 ? 1 : 0;
        long_calm += notes.calm_looks >= long_calm_looks ? 1 : 0;
        has_rubble = has_rubble || piece.island->is_rubble();
    }

    /// A prop by itself is left to the engine, since the game may be pushing it slowly.
    bool may_sleep() const { return has_rubble && (ready == count || (calm == count && 10 * long_calm >= 9 * count)); }

    Index count = 0;
    Index ready = 0;
    Index calm = 0;
    Index long_calm = 0;
    bool has_rubble = false;
};

bool look_at(const SceneData& scene, RigidBody& island) {
    IslandNotes& notes = island.notes;
    const float moved = distance_between_places(island.collider().box(), notes.looked_at, island.transform());
    const RigidBody::News& news = island.news();
    const bool has_changed = news.is_new || news.is_reshaped || news.is_thrown || news.is_placed;
    const bool is_calm = moved <= max_calm_distance && length(island.velocities().linear) <= max_creeping_speed &&
                         !island.has_fallen_freely(scene.fall_in_a_tick());
    notes.looked_at = island.transform();
    notes.calm_looks = is_calm && !has_changed && notes.born < scene.tick ? notes.calm_looks + 1 : 0;
    // What lay on something that has just gone has not begun to fall yet.
    if (scene.world.may_have_lost_support(island.box())) notes.calm_looks = 0;
    return notes.calm_looks > 1 &&
           moved <= std::min(creep_for_each_look * static_cast<float>(notes.calm_looks), max_creep);
}

}  // namespace

void put_piles_to_sleep(SceneData& scene) {
    // Half way between two looks at loads, so that no one tick has both.
    const std::uint64_t period = scene.ticks_in(seconds_between_looks_at_piles);
    if (scene.tick % period != period / 2) return;
    const ProfileScope profiled(scene.options.profiler, "sunder.piles");
    std::vector<PilePiece> pieces;
    scene.world.for_each_with_news([&](RigidBody& island) {
        if (island.is_held()) return;
        if (island.is_awake()) pieces.push_back({&island, look_at(scene, island)});
    });
    std::ranges::stable_sort(pieces, {}, [](const PilePiece& piece) { return piece.island->box().low.x; });

    DisjointSets piles(count_of(pieces), std::pmr::get_default_resource());
    for (Index i = 0; i < pieces.size(); ++i) {
        const Aabb box = pieces[i].island->box().grown(pile_gap);
        for (Index j = i + 1; j < pieces.size() && pieces[j].island->box().low.x <= box.high.x; ++j) {
            if (box.overlaps(pieces[j].island->box())) piles.join(i, j);
        }
    }

    std::vector<Pile> sums(pieces.size());
    for (Index i = 0; i < pieces.size(); ++i) {
        sums[piles.find(i)].add(pieces[i]);
    }
    for (Index i = 0; i < pieces.size(); ++i) {
        if (!sums[piles.find(i)].may_sleep()) continue;
        pieces[i].island->notes.calm_looks = 0;
        pieces[i].island->stop();
    }
}

}  // namespace sunder::detail
