// A Bullet world as the shared code wants it.
#pragma once

#include "bullet/actor.hpp"
#include "bullet/contacts.hpp"
#include "bullet/convert.hpp"

#include <memory>
#include <utility>

namespace sunder::bullet::detail {

/// A Bullet world as a `rigid::PhysicsEngine`.
struct Engine {
    using Actor = detail::Actor;
    using Collider = detail::Collider;
    using Frame = btTransform;
    using Shape = PlacedHull;

    static Frame frame_of(const Matrix& matrix) { return to_bullet(matrix); }
    static Matrix matrix_of(const Frame& frame) { return to_sunder(frame); }
    static Shape shape_of(const Hull& hull, const Matrix& frame) { return placed_hull_of(hull, frame); }
    static Shape moved(const Shape& hull, const Matrix& move) { return {hull.shape, to_bullet(move) * hull.to_rest}; }

    // The world is never full, and an actor enters it as it is made.
    static Status reserve(std::size_t /*count*/) { return {}; }
    static void admit() {}

    std::unique_ptr<Actor> make_actor(Collider collider, const Frame& rest_to_world, bool held) const {
        return std::make_unique<Actor>(world, options, std::move(collider), rest_to_world, held);
    }

    double gravity() const { return world.getGravity().length(); }

    double overlap_depth(Actor& a, Actor& b, rigid::Vec3d shift) const {
        btVector3& origin = a.body().getWorldTransform().getOrigin();
        const btVector3 start = std::exchange(origin, origin + to_bullet(shift));
        const btScalar depth = detail::overlap_depth(world, a.body(), b.body());
        origin = start;
        return depth;
    }

    void set_passing(Actor& a, Actor& b, bool passes_through) const {
        a.body().setIgnoreCollisionCheck(&b.body(), passes_through);
        b.body().setIgnoreCollisionCheck(&a.body(), passes_through);
        if (passes_through) drop_contacts(world, a.body(), b.body());
    }

    btDynamicsWorld& world;
    Options options;
};

}  // namespace sunder::bullet::detail
