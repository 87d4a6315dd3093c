#include "view/stage/actor.hpp"

#include "script/stress_colors.hpp"
#include "view/failure.hpp"

#include <sunder/assembly.hpp>

#include <glm/gtc/matrix_transform.hpp>

namespace sunder::app::view {
namespace {

/// The lowest share of its height at which a subject still counts as on the floor.
constexpr float foot_share = 0.02F;

float foot_top_of(const BakeReport& report) {
    return glm::mix(report.bounds_min.y, report.bounds_max.y, foot_share);
}

script::Player player_for(const Baked& baked, script::Script script, Footing footing) {
    script.body.frontier = std::min(script.body.frontier, baked.frontier());
    script::Player player(baked.asset, std::move(script), baked.rig());
    const Body& body = player.body();
    if (footing == Footing::anchored && !must(body.island(body.standing())).anchored) {
        const BakeReport& report = baked.asset.report();
        const vec3 margin(foot_share * glm::distance(to_glm(report.bounds_min), to_glm(report.bounds_max)));
        Anchor foot{to_sunder(to_glm(report.bounds_min) - margin), to_sunder(to_glm(report.bounds_max) + margin)};
        foot.bounds_max.y = foot_top_of(report);
        must(player.anchor(foot));
    }
    return player;
}

std::optional<Animator> animator_for(script::Player& player, bool plays) {
    if (player.rig() == nullptr || !player.script().bake.recipe.skinned) return std::nullopt;
    Animator animator(*player.rig());
    if (plays) animator.play_liveliest();
    if (animator.animation() != nullptr) must(player.pose(animator.pose()));
    return animator;
}

/// From the rest frame to Bullet's world.
Matrix placement_of(const BakeReport& report, const Stance& stance, float unit) {
    vec3 foot = (to_glm(report.bounds_min) + to_glm(report.bounds_max)) / 2.0F;
    foot.y = report.bounds_min.y;
    const mat4 stood = glm::rotate(glm::translate(mat4(1), stance.at * unit), glm::radians(stance.yaw), skyward);
    return to_sunder(glm::translate(stood, -foot));
}

bullet::RigidIslands rigid_for(Physics& physics, const Body& body, const Stance& stance) {
    bullet::Options options = physics.rigid_options();
    options.hold_standing = stance.footing == Footing::held;
    const Matrix placement = placement_of(body.asset().report(), stance, physics.unit());
    return must(bullet::RigidIslands::create(physics.world(), body, placement, options));
}

bool changes_anchored_island(const Body& body, const Outcome& outcome) {
    const auto is_in_anchored_island = [&](BondId id) {
        return must(body.island(must(body.fragment(must(body.bond(id)).a)).island)).anchored;
    };
    return std::ranges::any_of(outcome.islands.changed, &Island::anchored) ||
           std::ranges::any_of(outcome.bonds.changed, is_in_anchored_island);
}

}  // namespace

Actor::Actor(Physics& physics, const Baked& baked, std::shared_ptr<const Look> look, script::Script script,
             const Stance& stance)
    : physics_(physics),
      baked_(baked),
      look_(std::move(look)),
      player_(player_for(baked, std::move(script), stance.footing)),
      animator_(animator_for(player_, stance.is_animated)),
      rigid_(rigid_for(physics, body(), stance)),
      meshes_(body()),
      first_transform_(transform_of(body().standing())),
      is_held_(stance.footing == Footing::held),
      is_assembly_(!modules_of(baked.asset).empty()) {
    body().islands(islands_);
    for (const Island& island : islands_) {
        fragment_mass_ += must(body().mass(island.id)).mass / static_cast<float>(body().fragment_count());
    }
}

mat4 Actor::transform_of(IslandId island) const {
    return physics_.to_stage(must(rigid_.rest_to_world(island)));
}

mat4 Actor::standing_transform() const {
    return body().island(body().standing()) ? transform_of(body().standing()) : first_transform_;
}

vec3 Actor::center_of(IslandId island) const {
    return point_through(transform_of(island), to_glm(must(body().mass(island)).center));
}

float Actor::diagonal() const {
    const BakeReport& report = baked_.asset.report();
    return glm::distance(to_glm(report.bounds_min), to_glm(report.bounds_max)) / physics_.unit();
}

std::span<const Matrix> Actor::pose_of(IslandId island) const {
    return must(body().pose_of(island));
}

void Actor::take_pose() {
    if (!animator_ || !is_upright()) return;
    if (animator_->animation() != nullptr) must(player_.pose(animator_->pose()));
    must(rigid_.follow_pose(body(), body().standing()));
}

void Actor::walk_to(const Stance& stance) {
    if (!is_upright()) return;
    must(rigid_.place(body().standing(), placement_of(baked_.asset.report(), stance, physics_.unit())));
}

void Actor::follow(const Outcome& outcome, const Throw& thrown) {
    must(rigid_.follow(body(), outcome, thrown));
    is_intact_ = is_intact_ && outcome.islands.changed.empty() && outcome.islands.created.empty();
    const auto cracks = [&](const FragmentChange& change) {
        const Result<LiveFragment> fragment = body().fragment(change.id);
        return fragment && fragment->material.bullet_hole == BulletHole::cracks;
    };
    is_cracked_ = is_cracked_ || std::ranges::any_of(outcome.fragments.created, cracks) ||
                  std::ranges::any_of(outcome.fragments.changed, cracks);
    meshes_.follow(outcome);
    const bool is_disturbed = changes_anchored_island(body(), outcome);
    if (is_disturbed) uses_.reset();
    is_settled_ = outcome.is_settled || (is_settled_ && !is_disturbed);
}

void Actor::set_loads(std::vector<Load> loads) {
    const auto is_same = [](const Load& a, const Load& b) { return a.at == b.at && a.force == b.force; };
    if (std::ranges::equal(loads, loads_, is_same)) return;
    loads_ = std::move(loads);
    is_settled_ = false;
    uses_.reset();
}

const std::map<FragmentId, float>& Actor::uses() {
    if (uses_) return *uses_;
    std::vector<BondStress> stresses;
    must(body().stress(stresses, {.loads = loads_}));
    return uses_.emplace(script::fragment_uses(stresses));
}

void Actor::finish_following() {
    body().islands(islands_);
    if (is_upright() && !reaches_floor(body().standing())) {
        must(rigid_.hold_standing(body(), false));
        is_held_ = false;
    }
}

/// As it was baked, since a runner's feet are often both in the air.
bool Actor::reaches_floor(IslandId island) const {
    const float foot_top = foot_top_of(baked_.asset.report());
    std::vector<FragmentId> fragments;
    must(body().fragments(island, fragments));
    Hull hull;
    for (const FragmentId fragment : fragments) {
        must(body().collider(fragment, hull));
        const auto is_low = [&](Vec3 point) { return hull.origin.y + point.y <= foot_top; };
        if (std::any_of(hull.points.begin(), hull.points.end(), is_low)) return true;
    }
    return false;
}

}  // namespace sunder::app::view
