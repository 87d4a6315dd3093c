#include "scene/motions.hpp"

#include "scene/scene_bytes.hpp"
#include "scene/structures.hpp"

namespace sunder::detail {
namespace {

/// A held island that is placed at more metres a second than this was put there, and did not walk.
constexpr float max_held_speed = 50;
/// The same for its turn, in radians a second.
constexpr float max_held_spin = 20;
/// A peer's idea of any point of an island may stray by this many metres.
constexpr float max_peer_stray = 0.02F;
/// It may also stray by as far as the island goes in this many seconds.
constexpr float max_peer_stray_time = 0.03F;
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
    const float limit = max_peer_stray + max_peer_stray_time * length(island.velocities().linear);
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
    const Vec3 velocity = island.velocity_at(velocities, world_point(island.transform(), pivot));
    sent = {pack_motion(island.transform(), pivot, velocity, velocities.angular, is_falling), pivot, scene.tick, true};
    scene.stream.write(MotionRecord{island.id(), sent.motion});
}

/// Empty if it went or turned too far for one tick.
std::optional<Velocities> velocities_to(const SceneData& scene, const RigidBody& island, const Matrix& rest_to_world) {
    const Matrix& last = island.reported_transform();
    const Vec3 center = island.collider().mass().center;
    const auto rate = static_cast<float>(scene.options.tick_rate);
    Velocities velocities{(world_point(rest_to_world, center) - world_point(last, center)) * rate, {}};
    float cosines = 0;
    for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
        const Vec3 from = world_direction(last, axis);
        const Vec3 to = world_direction(rest_to_world, axis);
        velocities.angular += cross(from, to) * (rate / 2);
        cosines += dot(from, to);
    }
    // The cosines come to 1 at a quarter turn.
    const bool is_smooth = length_squared(velocities.linear) <= max_held_speed * max_held_speed && cosines > 1 &&
                           length(velocities.angular) <= max_held_spin;
    return is_smooth ? std::optional(velocities) : std::nullopt;
}

void place_held(const SceneData& scene, RigidBody& island, const Matrix& rest_to_world) {
    const Velocities velocities =
        island.news().is_new ? Velocities{} : velocities_to(scene, island, rest_to_world).value_or(Velocities{});
    island.set_state({{}, rest_to_world, velocities.linear, velocities.angular});
}

}  // namespace

void place_body(SceneData& scene, SceneBody& body, const Matrix& rest_to_world) {
    RigidBody& standing = *body.standing();
    if (!standing.is_held()) return standing.place(rest_to_world);
    const Matrix last = standing.transform();
    if (rest_to_world == last) return;
    if (body.data().islands.totals(0).anchored_count == 0) return place_held(scene, standing, rest_to_world);
    body.rigid.for_each_actor([&](RigidBody& island) {
        if (island.is_held() && island.transform() == last) place_held(scene, island, rest_to_world);
    });
    note_turned(scene, body);
}

void carry_new_parts(SceneData& scene, const RigidBody& island, const IslandMotion& motion) {
    if (island.is_held() || island.news().is_new || island.news().is_placed) return;
    const Vec3 gained = motion.velocity - island.before().linear;
    scene.find(island.id().body)->rigid.for_each_actor([&](RigidBody& part) {
        if (!part.news().is_new || part.is_held() || part.transform() != island.transform()) return;
        part.place(motion.rest_to_world);
        part.throw_with({part.velocities().linear + gained, part.velocities().angular});
    });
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

void take_resting_place(RigidBody& island, const Matrix& rest_to_world) {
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
