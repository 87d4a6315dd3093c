#include "bullet/contacts.hpp"
#include "bullet/convert.hpp"
#include "bullet/islands_data.hpp"
#include "rigid/checks.hpp"

#include <string>
#include <utility>

namespace sunder::bullet {
namespace detail {
namespace {

Error no_rigid_body(IslandId island) {
    return {ErrorCode::unknown_id,
            "island " + std::to_string(static_cast<std::uint32_t>(island)) + " has no rigid body"};
}

/// How far skin may stand out of its collider.
btScalar collider_slack(const Asset& asset) {
    return 0.01F * to_bullet(asset.report().bounds_min).distance(to_bullet(asset.report().bounds_max));
}

bool segment_meets(const btVector3& from, const btVector3& to, const Bounds& bounds) {
    btScalar share = 1;
    btVector3 normal;
    return btRayAabb(from, to, bounds.low, bounds.high, share, normal);
}

}  // namespace

IslandsData::IslandsData(btDynamicsWorld& dynamics_world, const Options& chosen)
    : world(dynamics_world), options(chosen), siblings(world), hook(world, [this](btScalar duration) {
          for (auto& [id, island] : islands) {
              island.actor->after_step(duration);
          }
          siblings.after_step(duration);
      }) {}

Actor* IslandsData::find(IslandId island) const {
    const auto found = islands.find(island);
    return found == islands.end() ? nullptr : found->second.actor.get();
}

IslandsData::~IslandsData() {
    // The order in which bodies leave a world shows in its later steps, so it is not left to the map.
    for (auto& [id, island] : islands) {
        island.actor.reset();
    }
}

}  // namespace detail

using detail::to_bullet;
using detail::to_sunder;

Result<RigidIslands> RigidIslands::create(btDynamicsWorld& world, const Body& body, const Matrix& rest_to_world,
                                          const Options& options) {
    if (const Status status = rigid::check_placement(rest_to_world); !status) return status.error();
    if (const Status status = detail::check_options(options); !status) return status.error();
    auto data = std::make_unique<detail::IslandsData>(world, options);
    if (const Status status = add_all_islands(*data, body, to_bullet(rest_to_world)); !status) return status.error();
    return RigidIslands(std::move(data));
}

RigidIslands::RigidIslands(std::unique_ptr<detail::IslandsData> data) : data_(std::move(data)) {}
RigidIslands::RigidIslands(RigidIslands&& other) noexcept = default;
RigidIslands& RigidIslands::operator=(RigidIslands&& other) noexcept = default;
RigidIslands::~RigidIslands() = default;

Status RigidIslands::follow(const Body& body, const Outcome& outcome, const Throw& thrown) {
    if (Status status = rigid::check_throw(thrown); !status) return status;
    return follow_outcome(*data_, body, outcome, thrown);
}

Status RigidIslands::hold_standing(const Body& body, bool held) {
    const Result<Island> standing = body.island(body.standing());
    if (!standing) return standing.error();
    Outcome outcome;
    outcome.islands.changed.push_back(*standing);
    const bool was_held = std::exchange(data_->options.hold_standing, held);
    Status followed = follow(body, outcome);
    if (!followed) data_->options.hold_standing = was_held;
    return followed;
}

Status RigidIslands::place(IslandId island, const Matrix& rest_to_world) {
    detail::Actor* actor = data_->find(island);
    if (actor == nullptr) return detail::no_rigid_body(island);
    if (Status status = rigid::check_placement(rest_to_world); !status) return status;
    actor->place(to_bullet(rest_to_world));
    return {};
}

Result<Matrix> RigidIslands::rest_to_world(IslandId island) const {
    const detail::Actor* actor = data_->find(island);
    if (actor == nullptr) return detail::no_rigid_body(island);
    return to_sunder(actor->rest_to_world());
}

btRigidBody* RigidIslands::rigid_body(IslandId island) const {
    detail::Actor* actor = data_->find(island);
    return actor == nullptr ? nullptr : &actor->body();
}

IslandId RigidIslands::island_of(const btCollisionObject* object) const {
    const auto found = data_->ids.find(object);
    return found == data_->ids.end() ? IslandId::none : found->second;
}

bool RigidIslands::touches_anything(IslandId island) const {
    const btRigidBody* body = rigid_body(island);
    const auto counts = [&](const btCollisionObject& other) { return !data_->siblings.has(island, island_of(&other)); };
    return body != nullptr && detail::has_contact(data_->world, *body, counts);
}

Status RigidIslands::cast_ray(const Body& body, Vec3 from, Vec3 to, std::optional<WorldHit>& out) const {
    out.reset();
    if (Status status = rigid::check_segment(from, to); !status) return status;
    const btVector3 start = to_bullet(from);
    const btVector3 end = to_bullet(to);
    const btScalar slack = detail::collider_slack(body.asset());

    std::optional<WorldHit> nearest;
    for (const auto& [id, island] : data_->islands) {
        if (!detail::segment_meets(start, end, detail::bounds_of(island.actor->body(), slack))) continue;
        const btTransform frame = island.actor->rest_to_world();
        std::optional<Hit> hit;
        Status status = body.cast_ray(id, to_sunder(frame.invXform(start)), to_sunder(frame.invXform(end)), hit);
        if (!status) return status;
        if (!hit) continue;

        const btVector3 point = frame * to_bullet(hit->point);
        const auto distance = static_cast<float>(point.distance(start));
        if (nearest && nearest->distance <= distance) continue;
        nearest = {id, *hit, to_sunder(point), to_sunder(frame.getBasis() * to_bullet(hit->normal)), distance};
    }
    out = nearest;
    return {};
}

}  // namespace sunder::bullet
