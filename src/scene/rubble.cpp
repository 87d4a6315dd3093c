#include "scene/rubble.hpp"

#include "scene/bodies.hpp"
#include "scene/events.hpp"
#include "scene/follow.hpp"

#include <algorithm>

namespace sunder::detail {
namespace {

/// A piece counts for half as much once it is this many seconds old, and again at that many metres from any viewer.
constexpr double halving_age = 20;
constexpr double halving_distance = 15;

/// The piece that is worth least goes first.
double worth_of(const SceneData& scene, const RigidBody& piece) {
    float distance = scene.viewers.empty() ? 0 : Aabb::far;
    for (const Vec3 viewer : scene.viewers) {
        distance = std::min(distance, gap_between(piece.box(), {viewer, viewer}));
    }
    const double age =
        static_cast<double>(scene.tick - std::min(piece.notes.born, scene.tick)) / scene.options.tick_rate;
    return piece.collider().radius() / ((1 + age / halving_age) * (1 + distance / halving_distance));
}

void crumble(SceneData& scene, SceneIsland id) {
    SceneBody& body = *scene.find(id.body);
    add_crumbled(scene, body, id.island, 0);
    release_island(scene, body, id.island);
}

void clear_fallen(SceneData& scene) {
    std::vector<SceneIsland> fallen;
    const float floor = scene.lowest_height - scene.options.rubble.max_fall;
    scene.world.for_each_with_news([&](const RigidBody& island) {
        if (!island.is_held() && dot(island.box().center(), scene.up) < floor) fallen.push_back(island.id());
    });
    for (const SceneIsland id : fallen) {
        release_island(scene, *scene.find(id.body), id.island);
    }
}

}  // namespace

void clear_excess_rubble(SceneData& scene) {
    const RubbleOptions& limits = scene.options.rubble;
    const auto is_over = [&] {
        return scene.world.rubble_count() > limits.max_pieces || scene.world.rubble_fragments() > limits.max_fragments;
    };
    if (!is_over()) return;
    const ProfileScope profiled(scene.options.profiler, "sunder.rubble");
    scene.work += scene.world.rubble_count() / 8;
    std::vector<std::pair<double, SceneIsland>> pieces;
    for (Index slot = 0; slot < scene.world.slot_count(); ++slot) {
        const RigidBody* piece = scene.world.in_slot(slot);
        if (piece != nullptr && piece->is_rubble()) pieces.emplace_back(worth_of(scene, *piece), piece->id());
    }
    std::make_heap(pieces.begin(), pieces.end(), std::greater<>());
    for (; is_over(); pieces.pop_back()) {
        std::pop_heap(pieces.begin(), pieces.end(), std::greater<>());
        crumble(scene, pieces.back().second);
    }
}

void clear_rubble(SceneData& scene) {
    clear_fallen(scene);
    for (const SceneIsland id : std::exchange(scene.crumbling, {})) {
        if (scene.find(id) != nullptr) crumble(scene, id);
    }
    clear_excess_rubble(scene);
    for (const BodyId id : std::exchange(scene.emptied, {})) {
        if (SceneBody* body = scene.find(id)) remove_body(scene, *body);
    }
}

}  // namespace sunder::detail
