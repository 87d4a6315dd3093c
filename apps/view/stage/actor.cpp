#include "view/stage/actor.hpp"

#include "view/failure.hpp"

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
    script::Player player(baked.asset, std::move(script));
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

bullet::RigidIslands rigid_for(Physics& physics, const Body& body, const Stance& stance) {
    const BakeReport& report = body.asset().report();
    vec3 foot = (to_glm(report.bounds_min) + to_glm(report.bounds_max)) / 2.0F;
    foot.y = report.bounds_min.y;
    const mat4 stood =
        glm::rotate(glm::translate(mat4(1), stance.at * physics.unit()), glm::radians(stance.yaw), skyward);

    bullet::Options options = physics.island_options();
    options.hold_standing = stance.footing == Footing::held;
    return must(bullet::RigidIslands::create(physics.world(), body, to_sunder(glm::translate(stood, -foot)), options));
}

}  // namespace

Actor::Actor(Physics& physics, const Baked& baked, script::Script script, const Stance& stance)
    : physics_(physics),
      baked_(baked),
      look_(std::make_shared<Look>(look_of(baked, physics.unit()))),
      player_(player_for(baked, std::move(script), stance.footing)),
      rigid_(rigid_for(physics, body(), stance)),
      first_transform_(transform_of(body().standing())),
      is_held_(stance.footing == Footing::held) {
    body().islands(islands_);
    for (const Island& island : islands_) {
        fragment_mass_ += must(body().mass(island.id)).mass / static_cast<float>(body().fragment_count());
    }
}

mat4 Actor::transform_of(IslandId island) const {
    return physics_.to_stage(must(rigid_.rest_to_world(island)));
}

vec3 Actor::center_of(IslandId island) const {
    return point_through(transform_of(island), to_glm(must(body().mass(island)).center));
}

float Actor::diagonal() const {
    const BakeReport& report = baked_.asset.report();
    return glm::distance(to_glm(report.bounds_min), to_glm(report.bounds_max)) / physics_.unit();
}

std::shared_ptr<const Mesh> Actor::mesh_of(IslandId island) {
    std::shared_ptr<const Mesh>& mesh = island_meshes_[island];
    if (!mesh) mesh = std::make_shared<Mesh>(must(body().mesh(island)));
    return mesh;
}

std::shared_ptr<const Mesh> Actor::mesh_of(FragmentId fragment) {
    std::shared_ptr<const Mesh>& mesh = fragment_meshes_[fragment];
    if (!mesh) {
        Mesh built;
        must(body().mesh(fragment, built));
        mesh = std::make_shared<Mesh>(std::move(built));
    }
    return mesh;
}

void Actor::follow(const Outcome& outcome, const Throw& thrown) {
    must(rigid_.follow(body(), outcome, thrown));
    for (const std::vector<Island>* stale : {&outcome.islands.changed, &outcome.islands.retired}) {
        for (const Island& island : *stale) {
            island_meshes_.erase(island.id);
        }
    }
    for (const FragmentChange& fragment : outcome.fragments.retired) {
        fragment_meshes_.erase(fragment.id);
    }
}

void Actor::settle() {
    body().islands(islands_);
    if (is_held_ && body().island(body().standing()) && !reaches_floor(body().standing())) {
        must(rigid_.hold_standing(body(), false));
        is_held_ = false;
    }
}

bool Actor::reaches_floor(IslandId island) const {
    const float foot_top = foot_top_of(baked_.asset.report());
    for (const Hull& hull : must(body().hulls(island))) {
        const auto is_low = [&](Vec3 point) { return hull.origin.y + point.y <= foot_top; };
        if (std::any_of(hull.points.begin(), hull.points.end(), is_low)) return true;
    }
    return false;
}

}  // namespace sunder::app::view
