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

script::Player player_for(const Baked& baked, script::Script script) {
    script.body.frontier = std::min(script.body.frontier, baked.frontier());
    return {baked.asset, std::move(script), baked.rig()};
}

std::optional<Animator> animator_for(const script::Player& player) {
    if (player.rig() == nullptr || !player.script().bake.recipe.skinned) return std::nullopt;
    return Animator(*player.rig());
}

Body emptied(Body body) {
    std::vector<Island> islands;
    body.islands(islands);
    Outcome outcome;
    for (const Island& island : islands) {
        must(body.release(island.id, outcome));
    }
    return body;
}

/// From the rest frame to the scene's world.
Matrix placement_of(const BakeReport& report, const Stance& stance, float unit) {
    vec3 foot = (to_glm(report.bounds_min) + to_glm(report.bounds_max)) / 2.0F;
    foot.y = report.bounds_min.y;
    const mat4 stood = glm::rotate(glm::translate(mat4(1), stance.at * unit), glm::radians(stance.yaw), skyward);
    return to_sunder(glm::translate(stood, -foot));
}

/// The scene's body has the frontier and the budget of the player's. Only one that is life size has the scene's limit.
BodyId add_to(Scene& scene, const Physics& physics, const script::Player& player, const Stance& stance) {
    const Body& body = player.body();
    const BodyOptions& asked = player.script().body;
    PlaceOptions options{.is_held = stance.footing == Footing::held, .frontier = asked.frontier};
    const std::uint32_t room = asked.budget - std::min(asked.budget, body.fragment_count());
    options.max_shards = physics.is_life_size() ? std::min(room, options.max_shards) : room;
    return must(scene.add(body.asset(), placement_of(body.asset().report(), stance, physics.unit()), options));
}

}  // namespace

Actor::Actor(Scene& scene, const Physics& physics, const Baked& baked, std::shared_ptr<const Look> look,
             script::Script script, const Stance& stance)
    : scene_(scene),
      physics_(physics),
      baked_(baked),
      look_(std::move(look)),
      player_(player_for(baked, std::move(script))),
      animator_(animator_for(player_)),
      empty_body_(emptied(player_.body().clone())),
      id_(add_to(scene, physics, player_, stance)),
      meshes_(id_),
      first_transform_(transform_of(body().standing())),
      is_held_(stance.footing == Footing::held),
      is_assembly_(!modules_of(baked.asset).empty()) {
    if (animator_) hold_played_pose();
    if (animator_ && stance.is_animated) animator_->play_liveliest();
    take_pose();
    if (stance.footing == Footing::anchored && !must(body().island(body().standing())).anchored) anchor_foot();
    body().islands(islands_);
    for (const Island& island : islands_) {
        fragment_mass_ += must(body().mass(island.id)).mass / static_cast<float>(body().fragment_count());
    }
}

void Actor::anchor_foot() {
    const BakeReport& report = baked_.asset.report();
    const vec3 margin(foot_share * glm::distance(to_glm(report.bounds_min), to_glm(report.bounds_max)));
    Anchor foot{to_sunder(to_glm(report.bounds_min) - margin), to_sunder(to_glm(report.bounds_max) + margin)};
    foot.bounds_max.y = foot_top_of(report);
    must(player_on_clone().anchor(foot));
    apply_played({});
}

const Body& Actor::body() const {
    const Body* in_scene = scene_.body(id_);
    return in_scene != nullptr ? *in_scene : empty_body_;
}

script::Player& Actor::player_on_clone() {
    player_.resume(body().clone());
    return player_;
}

void Actor::apply_played(const Throw& thrown) {
    for (const Outcome& outcome : player_.outcomes()) {
        if (outcome.edit.bytes.empty() || scene_.body(id_) == nullptr) continue;
        must(scene_.apply(id_, outcome.edit.bytes, applied_, thrown));
    }
    body().islands(islands_);
}

void Actor::hold_played_pose() {
    if (animator_) animator_->stop();
    const Body& posed = player_.body();
    if (const auto joints = posed.pose_of(posed.standing())) must(scene_.pose(id_, *joints));
}

script::Player Actor::replay() const {
    script::Player player = player_for(baked_, player_.script());
    for (const Edit& edit : edits_) {
        must(player.apply(edit));
    }
    return player;
}

Matrix Actor::rest_to_world(IslandId island) const {
    return must(scene_.motion({id_, island})).rest_to_world;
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
    const Result<std::span<const Matrix>> pose = body().pose_of(island);
    return pose ? *pose : std::span<const Matrix>();
}

void Actor::take_pose() {
    if (animator_ && animator_->animation() != nullptr && is_upright()) must(scene_.pose(id_, animator_->pose()));
}

void Actor::walk_to(const Stance& stance) {
    if (is_upright()) must(scene_.place(id_, placement_of(baked_.asset.report(), stance, physics_.unit())));
}

const std::map<FragmentId, float>& Actor::uses() {
    const std::span<const Load> loads = scene_.loads_on(id_);
    const auto is_same = [](const Load& a, const Load& b) { return a.at == b.at && a.force == b.force; };
    if (uses_ && std::ranges::equal(loads, loads_, is_same)) return *uses_;
    loads_.assign(loads.begin(), loads.end());
    std::vector<BondStress> stresses;
    must(body().stress(stresses, {.loads = loads_}));
    return uses_.emplace(script::fragment_uses(stresses));
}

void Actor::follow(const SceneChanges& changes) {
    meshes_.follow(changes);
    body().islands(islands_);
    bool has_changed = false;
    for (const SceneOutcome& change : changes.outcomes) {
        if (change.before.island.body != id_) continue;
        follow(change.outcome);
        has_changed = true;
    }
    if (has_changed && is_upright() && !reaches_floor(body().standing())) {
        must(scene_.hold(id_, false));
        is_held_ = false;
    }
}

/// The body may have changed again since, so what the outcome names may be gone.
void Actor::follow(const Outcome& outcome) {
    if (!outcome.edit.bytes.empty()) edits_.push_back(outcome.edit);
    is_intact_ = is_intact_ && outcome.broken.empty() && outcome.fragments.retired.empty();
    const auto cracks = [&](const FragmentChange& change) {
        const Result<LiveFragment> fragment = body().fragment(change.id);
        return fragment && fragment->material.bullet_hole == BulletHole::cracks;
    };
    is_cracked_ = is_cracked_ || std::ranges::any_of(outcome.fragments.created, cracks) ||
                  std::ranges::any_of(outcome.fragments.changed, cracks);
    const auto is_in_anchored_island = [&](BondId id) {
        const Result<LiveBond> bond = body().bond(id);
        return bond && must(body().island(must(body().fragment(bond->a)).island)).anchored;
    };
    if (std::ranges::any_of(outcome.islands.changed, &Island::anchored) ||
        std::ranges::any_of(outcome.bonds.changed, is_in_anchored_island)) {
        uses_.reset();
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
