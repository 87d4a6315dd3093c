#include "scene/rigid_body.hpp"

#include "math/portable.hpp"
#include "rigid/arithmetic.hpp"
#include "rigid/principal_axes.hpp"
#include "scene/rigid_world.hpp"

namespace sunder::detail {

SceneCollider::SceneCollider(std::vector<SceneShape> shapes, const MassProperties& mass) {
    change({.added = std::move(shapes)}, mass);
}

void SceneCollider::change(const rigid::HullChanges<SceneShape>& changes, const MassProperties& mass) {
    mass_ = mass;
    if (changes.empty()) return;
    for (const auto& [index, shape] : changes.replaced) {
        lose(index);
        shapes_[index] = shape;
    }
    for (const std::size_t index : changes.removed) {
        lose(index);
        rigid::swap_remove(shapes_, index);
        rigid::swap_remove(is_reported_, index);
    }
    shapes_.insert(shapes_.end(), changes.added.begin(), changes.added.end());
    is_reported_.resize(shapes_.size());
    if (4 * shapes_.size() < shapes_.capacity()) shapes_.shrink_to_fit();
    box_ = {};
    for (const SceneShape& shape : shapes_) {
        box_.add(shape.box);
    }
}

void SceneCollider::lose(std::size_t index) {
    if (std::exchange(is_reported_[index], 0) != 0) lost_.push_back(shapes_[index].shared->id);
}

void SceneCollider::report(RigidWorld& world, RigidBodyChange& out) {
    out.mass = mass_;
    out.removed = std::exchange(lost_, {});
    for (std::size_t i = 0; i < shapes_.size(); ++i) {
        if (std::exchange(is_reported_[i], 1) == 0)
            out.added.push_back({world.name(*shapes_[i].shared), shapes_[i].move});
    }
}

RigidBody::RigidBody(RigidWorld& world, BodyId body, SceneCollider collider, const Matrix& rest_to_world, bool held)
    : world_(world),
      id_{body},
      slot_(world.enter(*this)),
      collider_(std::move(collider)),
      rest_to_world_(rest_to_world),
      is_held_(held),
      is_asleep_(held) {
    news_.has_moved = true;
    note_news();
    update_box();
}

RigidBody::~RigidBody() {
    world_.leave(*this);
}

void RigidBody::reshape(const rigid::HullChanges<SceneShape>& changes, const MassProperties& mass, bool held) {
    collider_.change(changes, mass);
    if (!changes.empty()) world_.note_loss(box_);
    // A hole in a wall changes nothing that an engine uses.
    if (held && is_held_ && changes.empty()) return;
    if (!held) {
        is_asleep_ = false;
        news_.has_moved = true;
    }
    is_held_ = held;
    news_.is_reshaped = true;
    note_news();
    update_box();
}

void RigidBody::place(const Matrix& rest_to_world) {
    rest_to_world_ = rest_to_world;
    is_asleep_ = false;
    news_.is_placed = news_.has_moved = true;
    note_news();
    update_box();
}

bool RigidBody::is_debris() const {
    constexpr float min_building_mass = 2000;
    constexpr std::size_t min_building_fragments = 12;
    return is_rubble() || (!is_held_ && mass() >= min_building_mass && collider_.count() >= min_building_fragments);
}

Vec3 RigidBody::velocity_at(const Velocities& velocities, Vec3 point) const {
    return velocities.linear + cross(velocities.angular, point - center());
}

Vec3d RigidBody::spin_from(Vec3d angular_impulse) const {
    const rigid::PrincipalAxes principal = rigid::principal_axes(collider_.mass());
    const Vec3d own = rigid::turned_back(principal.to_rest, rigid::turned_back(rest_to_world_, angular_impulse));
    const auto divided = [](double value, float moment) { return value / std::max(double{moment}, 1e-30); };
    const Vec3d spin{divided(own.x, principal.moments.x), divided(own.y, principal.moments.y),
                     divided(own.z, principal.moments.z)};
    return rigid::turned(rest_to_world_, rigid::turned(principal.to_rest, spin));
}

double RigidBody::energy_of(const Velocities& velocities) const {
    const std::array<float, 9>& inertia = collider_.mass().inertia;
    const Vec3d spin = rigid::turned_back(rest_to_world_, widen(velocities.angular));
    const auto row = [&](std::size_t i) {
        return dot(Vec3d{inertia[3 * i], inertia[3 * i + 1], inertia[3 * i + 2]}, spin);
    };
    return (mass() * length_squared(widen(velocities.linear)) + dot(Vec3d{row(0), row(1), row(2)}, spin)) / 2;
}

void RigidBody::take_report(const IslandMotion& motion) {
    if (news_.is_new || (is_held_ && !news_.is_reshaped)) return;
    if (is_held_ || news_.is_placed) {
        // The game has put it somewhere or holds it, which the engine has yet to hear.
        news_.is_placed = news_.is_thrown = true;
        before_ = velocities_;
        return;
    }
    news_.is_thrown = news_.is_thrown || news_.is_reshaped;
    if (is_asleep_ && motion.is_asleep && motion.rest_to_world == rest_to_world_) return;
    const Velocities added{velocities_.linear - before_.linear, velocities_.angular - before_.angular};
    rest_to_world_ = motion.rest_to_world;
    velocities_ = {motion.velocity, motion.angular_velocity};
    is_asleep_ = motion.is_asleep && !news_.is_thrown;
    if (is_asleep_) velocities_ = {};
    if (news_.is_thrown) {
        velocities_ = {velocities_.linear + added.linear, velocities_.angular + added.angular};
        before_ = {before_.linear + added.linear, before_.angular + added.angular};
    }
    news_.has_moved = true;
    note_news();
    update_box();
}

void RigidBody::set_state(const IslandMotion& motion) {
    place(motion.rest_to_world);
    velocities_ = {motion.velocity, motion.angular_velocity};
    is_asleep_ = motion.is_asleep;
}

void RigidBody::throw_with(const Velocities& velocities) {
    // No engine takes more, and it keeps sums of these finite.
    constexpr double max_thrown_speed = 1e4;
    const auto limited = [](Vec3 v) {
        const Vec3d wide = widen(saturated(widen(v)));
        return length(wide) <= max_thrown_speed ? v : narrow(unit(wide) * max_thrown_speed);
    };
    velocities_ = {limited(velocities.linear), limited(velocities.angular)};
    if (is_held_) return;
    is_asleep_ = false;
    news_.is_thrown = true;
    note_news();
}

void RigidBody::push(Vec3 at, Vec3d impulse) {
    const Vec3d spin = spin_from(cross(widen(at) - widen(center()), impulse));
    throw_with({saturated(widen(velocities_.linear) + impulse / double{mass()}),
                saturated(widen(velocities_.angular) + spin)});
}

void RigidBody::stop() {
    velocities_ = {};
    is_asleep_ = true;
    news_.is_put_to_sleep = !is_held_;
    news_.has_moved = true;
    note_news();
}

void RigidBody::set_posed_box(const Aabb& box) {
    posed_box_ = box;
    update_box();
}

void RigidBody::report(bool is_peer, PhysicsChanges& out) {
    const News told = std::exchange(news_, {.is_new = false});
    before_ = velocities_;
    reported_transform_ = rest_to_world_;
    if (told.is_new || told.is_reshaped) {
        RigidBodyChange& change = (told.is_new ? out.made : out.reshaped).emplace_back();
        change.motion = state();
        change.is_held = is_held_ || is_peer;
        collider_.report(world_, change);
    }
    if (told.is_new) return;
    if (told.is_placed) out.placed.push_back(state());
    if (told.is_thrown && !is_held_ && !is_peer) out.thrown.push_back(state());
    if (told.is_put_to_sleep) out.asleep.push_back(id_);
}

void RigidBody::note_news() {
    if (!std::exchange(news_.is_listed, true)) world_.note_news(slot_);
}

void RigidBody::update_box() {
    box_ = transformed_box(collider_.box(), rest_to_world_);
    // Skin may stand out of its collider by a hundredth of its shell's diagonal.
    const Aabb skin = posed_box_ ? transformed_box(*posed_box_, rest_to_world_) : box_;
    world_.set_box(slot_, skin.grown(0.05F * skin.diagonal()));
}

}  // namespace sunder::detail
