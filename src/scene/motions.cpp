#include "scene/motions.hpp"

#include "scene/scene_bytes.hpp"

namespace sunder::detail {
namespace {

/// A held island that is placed at more metres a second than this was put there, and did not walk.
constexpr float max_held_speed = 50;
/// A peer's idea of any point of an island may stray by this many metres, and by how far it goes in that many seconds.
constexpr float max_stray = 0.02F;
constexpr float max_stray_time = 0.03F;
/// An island's motion is not sent again for this many ticks, unless it has broken.
constexpr std::uint64_t min_ticks_between_motions = 4;

Vec3 pivot_of(const RigidBody& island) {
    return island.is_held() ? Vec3{} : island.collider().mass().center;
}

bool has_strayed(const SceneData& scene, const RigidBody& island) {
    const Reckoning& sent = island.notes.sent;
    const std::uint64_t age = scene.tick - sent.tick;
    if (!sent.is_moving || age >= max_reckoned_ticks || sent.pivot != pivot_of(island)) return true;
    if (age < min_ticks_between_motions) return false;
    const float limit = max_stray + max_stray_time * length(island.velocities().linear);
    const Matrix guess = reckon(sent, age, 1.0 / scene.options.tick_rate, scene.options.gravity).rest_to_world;
    return distance_between_places(island.collider().box(), guess, island.transform()) > limit;
}

void send_motion(SceneData& scene, RigidBody& island) {
    Reckoning& sent = island.notes.sent;
    const Velocities& velocities = island.velocities();
    if (island.is_still()) {
        sent.is_moving = false;
        return scene.stream.write(RestRecord{island.id(), island.transform()});
    }
    if (!has_strayed(scene, island)) return;
    const Vec3 pivot = pivot_of(island);
    const bool is_falling =
        !island.is_held() && (island.news().is_new || island.has_fallen_freely(scene.fall_in_a_tick()));
    sent = {pack_motion(island.transform(), pivot, velocities.linear, velocities.angular, is_falling), pivot,
            scene.tick, true};
    scene.stream.write(MotionRecord{island.id(), sent.motion});
}

}  // namespace

void place_island(const SceneData& scene, RigidBody& island, const Matrix& rest_to_world) {
    if (!island.is_held()) return island.place(rest_to_world);
    const Matrix& last = island.transform();
    if (rest_to_world == last) return;
    const Vec3 way{rest_to_world[12] - last[12], rest_to_world[13] - last[13], rest_to_world[14] - last[14]};
    const Vec3 velocity = way * static_cast<float>(scene.options.tick_rate);
    const bool walks = !island.news().is_new && length_squared(velocity) <= max_held_speed * max_held_speed;
    island.set_state({.rest_to_world = rest_to_world, .velocity = walks ? velocity : Vec3{}});
}

void stop_unmoved(SceneData& scene) {
    for (const Index slot : scene.moving) {
        RigidBody* island = scene.world.in_slot(slot);
        if (island != nullptr && island->is_held() && !island->news().is_placed) island->stop();
    }
    scene.moving.clear();
}

void note_moving(SceneData& scene) {
    scene.world.for_each_with_news([&](const RigidBody& island) {
        if (island.is_held() && (island.is_awake() || !island.is_still())) scene.moving.push_back(island.slot());
    });
}

void send_motions(SceneData& scene) {
    if (!scene.stream.is_on()) return;
    scene.world.for_each_with_news([&](RigidBody& island) {
        if (island.news().has_moved) send_motion(scene, island);
    });
}

void take_motion(SceneData& scene, RigidBody& island, const PackedMotion& motion, std::uint64_t tick) {
    if (!island.notes.sent.is_moving) scene.moving.push_back(island.slot());
    island.notes.sent = {motion, pivot_of(island), tick, true};
}

void take_rest(RigidBody& island, const Matrix& rest_to_world) {
    island.notes.sent.is_moving = false;
    island.set_state({.rest_to_world = rest_to_world, .is_asleep = true});
}

void carry_motions_on(SceneData& scene) {
    std::vector<Index>& slots = scene.moving;
    std::sort(slots.begin(), slots.end());
    slots.erase(std::unique(slots.begin(), slots.end()), slots.end());
    std::erase_if(slots, [&](Index slot) {
        RigidBody* island = scene.world.in_slot(slot);
        if (island == nullptr || !island->notes.sent.is_moving) return true;
        const Reckoning& sent = island->notes.sent;
        const auto [transform, velocity, spin] = reckon(sent, scene.tick - std::min(sent.tick, scene.tick),
                                                        1.0 / scene.options.tick_rate, scene.options.gravity);
        if (check_transform(transform)) island->set_state({{}, transform, velocity, spin});
        return false;
    });
}

}  // namespace sunder::detail
