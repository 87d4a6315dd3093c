#include "scene/run_attack.hpp"

#include "body/pose/posed_bounds.hpp"
#include "body/query/locate.hpp"
#include "scene/events.hpp"
#include "scene/follow.hpp"
#include "scene/scene_bytes.hpp"

#include <algorithm>

namespace sunder::detail {
namespace {

/// A bullet has no mass of its own. For its momentum, it is taken to fly at this many metres a second.
constexpr double bullet_speed = 700;
/// A mark is this many times as wide as its bullet.
constexpr float mark_scale = 3;

/// An explosion pushes loose things within this many radii, with this share of the energy that reaches them.
constexpr float push_radii = 4;
constexpr double push_share = 0.2;
// In metres a second.
constexpr double min_push_speed = 0.3;
constexpr double max_push_speed = 12;

/// About the work of an attack on one island, before it is known what it will do.
std::uint64_t expected_work(const WaitingAttack& waiting) {
    if (waiting.only_cracks) return 300;
    const Attack& attack = waiting.attack;
    if (attack_as<Bullet>(attack) != nullptr || attack_as<Bore>(attack) != nullptr) return 800;
    if (waiting.target.body == BodyId::none) return 0;
    return std::holds_alternative<Blow>(attack) ? 500 : 5000;
}

bool may_reach(const AttackOptions& options, BodyId body) {
    return body != options.ignored && (options.only == BodyId::none || options.only == body);
}

/// A body refuses a smaller radius.
float min_radius_for(const SceneBody& body) {
    return static_cast<float>(1.01e-5 * body.data().space().size * body.data().space().scale);
}

using Ranked = std::vector<std::pair<double, SceneIsland>>;

/// The islands whose boxes a segment enters, by the fraction of its length at which it does.
Ranked islands_along(const SceneData& scene, Vec3 from, Vec3 to, const AttackOptions& options) {
    const Aabb around{min(from, to), max(from, to)};
    Ranked found;
    std::optional<double> entry;
    scene.world.search([&](const Aabb& box) { return box.overlaps(around) && (entry = segment_entry(box, from, to)); },
                       [&](const RigidBody& island) {
                           if (may_reach(options, island.id().body)) found.emplace_back(*entry, island.id());
                       });
    std::sort(found.begin(), found.end());
    return found;
}

/// From a point of the world to the nearest box of the island's fragments, or to its own box if it has a pose.
double distance_to_matter(const SceneBody& body, const RigidBody& island, Vec3 point) {
    const auto id = static_cast<Index>(island.id().island);
    if (!body.data().islands.pose(id).empty()) return gap_between(island.box(), {point, point});
    const Vec3 at = rest_point(island.transform(), point);
    float nearest = Aabb::far;
    for (const SceneShape& shape : island.collider().shapes().shapes) {
        nearest = std::min(nearest, gap_between(shape.box, {at, at}));
    }
    return nearest;
}

/// The islands that an attack may reach, by their distance from where it lands.
Ranked islands_reached(const SceneData& scene, const Attack& attack, const AttackOptions& options) {
    const std::optional<Aabb> reach = reach_of(attack);
    Ranked found;
    scene.world.search([&](const Aabb& box) { return !reach || box.overlaps(*reach); },
                       [&](const RigidBody& island) {
                           if (!may_reach(options, island.id().body)) return;
                           const SceneBody& body = *scene.find(island.id().body);
                           found.emplace_back(distance_to_matter(body, island, origin_of(attack)), island.id());
                       });
    std::sort(found.begin(), found.end());
    const bool is_for_nearest = attack_as<Collision>(attack) != nullptr || attack_as<Projectile>(attack) != nullptr ||
                                attack_as<Impact>(attack) != nullptr;
    if (is_for_nearest && !found.empty()) found.resize(1);
    return found;
}

std::optional<SceneHit> hit_on(const SceneData& scene, SceneIsland id, Vec3 from, Vec3 to) {
    const Matrix& transform = scene.find(id)->transform();
    std::optional<Hit> hit;
    const Status status =
        scene.find(id.body)->body.cast_ray(id.island, rest_point(transform, from), rest_point(transform, to), hit);
    if (!status || !hit) return std::nullopt;
    const Vec3 point = world_point(transform, hit->point);
    return SceneHit{id, point, world_direction(transform, hit->normal), saturated(length(widen(point) - widen(from))),
                    *hit};
}

void add_struck(SceneData& scene, const SceneBody& body, const RigidBody& island, const Hit& hit, SceneEvent event) {
    event.island = island.id();
    event.at = world_point(island.transform(), hit.point);
    event.direction = world_direction(island.transform(), hit.normal);
    event.material = hit.material;
    event.part_tag = hit.source.tag;
    add_event(scene, body, event);
}

/// Returns the energy that it has left.
float shoot_island(SceneData& scene, SceneIsland id, const Bullet& bullet, const Cause& cause) {
    SceneBody& body = *scene.find(id.body);
    RigidBody& island = *body.rigid.find(id.island);
    const Bullet own = *attack_as<Bullet>(in_rest_frame(Harm{bullet}, island.transform(), min_radius_for(body)));
    std::vector<Passage> passages;
    // A body that has all the shards that it may have still stops bullets.
    if (body.body.harm(id.island, own, scene.outcome)) {
        passages = scene.outcome.passages;
    } else if (!body.body.trace(id.island, own, passages)) {
        return bullet.energy;
    }
    scene.work += 30;
    if (passages.empty()) return bullet.energy;

    float energy = bullet.energy;
    for (const Passage& passage : passages) {
        add_struck(
            scene, body, island, passage.entry,
            {.energy = std::max(energy - passage.energy_left, 0.0F), .size = 2 * bullet.radius, .tag = cause.tag});
        energy = passage.energy_left;
    }
    if (!island.is_held()) {
        const double momentum = 2 * (double{bullet.energy} - energy) / bullet_speed;
        push_island(island, world_point(island.transform(), passages[0].entry.point),
                    unit(widen(bullet.to) - widen(bullet.from)) * momentum);
    }
    commit(scene, body, cause);
    // A fragment that got a hole has been replaced, and gets no mark.
    for (const Passage& passage : passages) {
        add_mark(scene, {id.body, passage.entry, passage.exit, std::min(mark_scale * bullet.radius, max_scene_value)});
    }
    return energy;
}

/// An island is only tested once the bullet has been through all that may be in front of it.
void shoot(SceneData& scene, Bullet bullet, const AttackOptions& options, const Cause& cause) {
    const Ranked boxes = islands_along(scene, bullet.from, bullet.to, options);
    const double whole = length(widen(bullet.to) - widen(bullet.from));
    std::set<std::pair<double, SceneIsland>> hits;
    for (auto next = boxes.begin(); bullet.energy > 0 && (next != boxes.end() || !hits.empty());) {
        if (next != boxes.end() && (hits.empty() || next->first <= hits.begin()->first)) {
            const SceneIsland id = (next++)->second;
            scene.work += 10;
            if (const auto hit = hit_on(scene, id, bullet.from, bullet.to)) hits.emplace(hit->distance / whole, id);
        } else {
            bullet.energy = shoot_island(scene, hits.extract(hits.begin()).value().second, bullet, cause);
        }
    }
}

void push_loose(SceneData& scene, const Explosion& explosion, const AttackOptions& options) {
    const float range = std::min(push_radii * explosion.radius, max_scene_value);
    const Aabb around = Aabb{explosion.at, explosion.at}.grown(range);
    scene.world.search([&](const Aabb& box) { return box.overlaps(around); },
                       [&](RigidBody& island) {
                           if (island.is_held() || !may_reach(options, island.id().body)) return;
                           const double gap = gap_between(island.box(), {explosion.at, explosion.at});
                           const double radius = island.collider().radius() / 2;
                           const double arriving = radius * radius / (4 * gap * gap + 2 * radius * radius + 1e-30);
                           const double energy = push_share * arriving * explosion.energy;
                           const double speed =
                               std::min(std::sqrt(2 * energy / island.mass()), max_push_speed) * (1 - gap / range);
                           if (speed < min_push_speed) return;
                           const Vec3 way = direction_of(island.center() - explosion.at, scene.up);
                           island.throw_with({island.velocities().linear + way * static_cast<float>(speed),
                                              island.velocities().angular});
                       });
}

/// Puts one attack for each island at the head of the queue.
void share_out(SceneData& scene, const WaitingAttack& whole) {
    const Explosion* explosion = attack_as<Explosion>(whole.attack);
    std::vector<WaitingAttack> shares;
    bool has_cratered_rubble = false;
    for (const auto& [distance, id] : islands_reached(scene, whole.attack, whole.options)) {
        if (explosion != nullptr && distance > explosion->radius) break;
        const SceneBody& body = *scene.find(id.body);
        const RigidBody& island = *body.rigid.find(id.island);
        WaitingAttack share{in_rest_frame(whole.attack, island.transform(), min_radius_for(body)), whole.options, id};
        // In a pile, one large piece gets a crater. Craters in them all would cost as many explosions.
        if (explosion != nullptr && island.notes.rubble_fragments > 0) {
            share.only_cracks =
                island.collider().radius() < explosion->radius || std::exchange(has_cratered_rubble, true);
            if (share.only_cracks && (island.notes.rubble_fragments == 1 || body.asset.is_skinned())) continue;
        }
        if (validate(share.attack, share.options)) shares.push_back(share);
    }
    scene.attacks.insert(scene.attacks.begin(), shares.begin(), shares.end());
    if (explosion != nullptr) push_loose(scene, *explosion, whole.options);
}

/// Of a surface that a charge lies on, and then of that for cracks, as in `Body::harm`.
constexpr double crack_share_of_explosion = 0.25;

Status crack_by(const Explosion& explosion, SceneData& scene, SceneBody& body, const RigidBody& island) {
    const ContactMatter matter =
        matter_at(body.data(), static_cast<Index>(island.id().island), explosion.at, island.mass());
    const double gap = gap_between(body.data().batches.box_of(matter.fragment), {explosion.at, explosion.at});
    const double energy = crack_share_of_explosion * explosion.energy * std::max(1 - gap / explosion.radius, 0.0);
    resolve_crush(body.data(), {matter, explosion.at, energy, 8}, scene.crushed);
    return body.body.damage(scene.crushed.bonds, scene.outcome);
}

Status give_share(SceneData& scene, SceneBody& body, const RigidBody& island, const WaitingAttack& share) {
    const IslandId id = share.target.island;
    if (const auto* cut = std::get_if<Cut>(&share.attack)) return body.body.cut(id, *cut, scene.outcome);
    if (const auto* blow = std::get_if<Blow>(&share.attack)) {
        return body.body.strike(id, *blow, scene.outcome,
                                {.threshold = share.options.threshold, .amount = share.options.amount});
    }
    const Explosion* explosion = attack_as<Explosion>(share.attack);
    if (explosion != nullptr && share.only_cracks) return crack_by(*explosion, scene, body, island);
    Status status = body.body.harm(id, *std::get_if<Harm>(&share.attack), scene.outcome);
    return status || explosion == nullptr ? status : crack_by(*explosion, scene, body, island);
}

/// A blow or a cut has no energy of its own, so its cracks stand for it.
float energy_spent_by(const SceneBody& body, const Outcome& outcome) {
    double cracks = 0;
    for (const LiveBond& bond : outcome.broken) {
        if (check(body.data(), bond.a) && check(body.data(), bond.b)) cracks += body.data().crack_energy(bond);
    }
    return std::max(outcome.energy_spent, saturated(cracks));
}

void run_share(SceneData& scene, const WaitingAttack& share, const Cause& cause) {
    RigidBody* island = scene.find(share.target);
    if (island == nullptr) return;
    SceneBody& body = *scene.find(share.target.body);
    const Vec3 at = origin_of(share.attack);
    const Index nearest = matter_at(body.data(), static_cast<Index>(share.target.island), at, island->mass()).fragment;
    Hit hit{.point = at, .normal = at - body.data().fragments[nearest].mass.center};
    hit.material = body.data().fragments[nearest].material;
    hit.source.tag = body.data().fragments[nearest].tag;

    scene.work += 30;
    if (!give_share(scene, body, *island, share)) return;
    const Outcome& outcome = scene.outcome;
    const Explosion* explosion = attack_as<Explosion>(share.attack);
    if (explosion != nullptr || outcome.reached > 0 || body.data().edit_count != body.followed_edits) {
        const std::optional<Aabb> reach = reach_of(share.attack);
        const float size =
            outcome.entry ? std::sqrt(outcome.wall_area) : reach.value_or(island->collider().box()).size().y;
        add_struck(scene, body, *island, outcome.entry.value_or(hit),
                   {.energy = energy_spent_by(body, outcome), .size = size, .tag = cause.tag});
    }
    commit(scene, body, cause);
}

}  // namespace

Status add_attack(SceneData& scene, const Attack& attack, const AttackOptions& options) {
    if (Status status = validate(attack, options); !status) return status;
    if (!is_in_scene_range(origin_of(attack))) {
        return Error{ErrorCode::invalid_input, "an attack must be within 1e9 of the origin"};
    }
    if (Status status = options.only == BodyId::none ? Status{} : scene.check(options.only); !status) return status;
    if (scene.attacks.size() >= Scene::max_waiting_attacks) {
        return Error{ErrorCode::limit_exceeded, "too many attacks wait; step the scene, or give it more work"};
    }
    if (attack_as<Impact>(attack) != nullptr) {
        const Ranked reached = islands_reached(scene, attack, options);
        if (!reached.empty() && scene.find(reached[0].second.body)->body.asset().modes() == nullptr) {
            return Error{ErrorCode::invalid_input,
                         "an impact needs fracture modes; add bake_modes(asset) to the scene"};
        }
    }
    scene.attacks.push_back({attack, options});
    if (!options.thrown) scene.attacks.back().options.thrown = default_throw(attack);
    return {};
}

void run_attacks(SceneData& scene) {
    // The first runs whatever has gone before it in this step, so that crashes cannot hold attacks up.
    for (const std::uint64_t start = scene.work; !scene.attacks.empty();) {
        const WaitingAttack next = scene.attacks.front();
        if (scene.work > start && !scene.has_room_for(expected_work(next))) return;
        scene.attacks.pop_front();
        const ProfileScope profiled(scene.options.profiler, "sunder.attack");
        const Cause cause{next.options.thrown.value_or(Throw{}), next.options.tag};
        if (next.target.body != BodyId::none) {
            run_share(scene, next, cause);
        } else if (const Bullet* bullet = attack_as<Bullet>(next.attack)) {
            shoot(scene, *bullet, next.options, cause);
        } else {
            share_out(scene, next);
        }
    }
}

std::optional<SceneHit> cast_scene_ray(const SceneData& scene, Vec3 from, Vec3 to, BodyId ignored) {
    const double whole = length(widen(to) - widen(from));
    std::optional<SceneHit> nearest;
    for (const auto& [entry, id] : islands_along(scene, from, to, {.ignored = ignored})) {
        if (nearest && nearest->distance < entry * whole) break;
        const std::optional<SceneHit> hit = hit_on(scene, id, from, to);
        if (hit && (!nearest || hit->distance < nearest->distance)) nearest = hit;
    }
    return nearest;
}

void push_island(RigidBody& island, Vec3 at, Vec3d impulse) {
    const Vec3d spin = island.spin_from(cross(widen(at) - widen(island.center()), impulse));
    island.throw_with({saturated(widen(island.velocities().linear) + impulse / double{island.mass()}),
                       saturated(widen(island.velocities().angular) + spin)});
}

}  // namespace sunder::detail
