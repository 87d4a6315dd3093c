#include "scene/run_attack.hpp"

#include "scene/bullets.hpp"
#include "scene/events.hpp"
#include "scene/follow.hpp"
#include "scene/scene_bytes.hpp"
#include "scene/shares.hpp"
#include "scene/targets.hpp"

#include <algorithm>

namespace sunder::detail {
namespace {

/// No attack is aimed while this many shares wait.
constexpr std::size_t max_waiting_shares = 256;
/// About the work of aiming a bullet.
constexpr std::uint64_t aiming_work = 300;

/// About the work of a share, before it is known what it will do.
std::uint64_t expected_work(const WaitingAttack& share) {
    if (!share.holes.bytes.empty()) return least_work_of_holes();
    if (share.only_cracks) return 400;
    if (attack_as<Bore>(share.attack) != nullptr) return 500;
    return std::holds_alternative<Blow>(share.attack) || attack_as<Slice>(share.attack) != nullptr ? 700 : 5000;
}

/// The fraction of a charge's energy that opens cracks in what it lies on, as in `Body::harm`.
constexpr double explosion_crack_fraction = 0.25;

Status crack_by(const Explosion& explosion, SceneData& scene, SceneBody& body, const RigidBody& island) {
    const ContactMatter matter =
        matter_at(body.data(), static_cast<Index>(island.id().island), explosion.at, island.mass());
    const double gap = gap_between(body.data().batches.box_of(matter.fragment), {explosion.at, explosion.at});
    const double energy = explosion_crack_fraction * explosion.energy * std::max(1 - gap / explosion.radius, 0.0);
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
    const auto* explosion = attack_as<Explosion>(share.attack);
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

    scene.work += 100;
    if (!give_share(scene, body, *island, share)) return;
    const Outcome& outcome = scene.outcome;
    const auto* explosion = attack_as<Explosion>(share.attack);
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
        const RankedIslands reached = islands_reached(scene, attack, options);
        if (!reached.empty() && scene.find(reached[0].second.body)->body.asset().modes() == nullptr) {
            return Error{ErrorCode::invalid_input,
                         "an impact needs fracture modes; add bake_modes(asset) to the scene"};
        }
    }
    scene.attacks.push_back({attack, options});
    if (!options.thrown) scene.attacks.back().options.thrown = default_throw(attack);
    return {};
}

void aim_attacks(SceneData& scene) {
    // The first goes ahead whatever has gone before it in this step, so that crashes cannot hold attacks up.
    for (const std::uint64_t start = scene.work; !scene.attacks.empty(); scene.attacks.pop_front()) {
        if (scene.shares.size() >= max_waiting_shares) return;
        if (scene.work > start && !scene.has_room_for(aiming_work + least_work_of_holes())) return;
        const ProfileScope profiled(scene.options.profiler, "sunder.aim");
        const WaitingAttack& next = scene.attacks.front();
        if (const auto* bullet = attack_as<Bullet>(next.attack)) {
            shoot(scene, *bullet, next.options);
        } else {
            share_out(scene, next);
        }
    }
}

void run_shares(SceneData& scene) {
    for (const std::uint64_t start = scene.work; !scene.shares.empty();) {
        if (scene.work > start && !scene.has_room_for(expected_work(scene.shares.front()))) return;
        WaitingAttack next = std::move(scene.shares.front());
        scene.shares.pop_front();
        const ProfileScope profiled(scene.options.profiler, "sunder.attack");
        if (next.holes.bytes.empty()) {
            run_share(scene, next, cause_of(next.options));
        } else {
            cut_holes(scene, std::move(next));
        }
    }
}

}  // namespace sunder::detail
