// What the shared code asks of a physics engine.
#pragma once

#include "rigid/bounds.hpp"
#include "rigid/hull_changes.hpp"
#include "rigid/motion.hpp"

#include <sunder/fragment.hpp>
#include <sunder/result.hpp>

#include <concepts>
#include <memory>
#include <vector>

namespace sunder::rigid {

/// An actor is a rigid body that leaves the world when it is destroyed. A frame is a rest-to-world transform, in the
/// engine's own precision. An actor that has `set_island` is told its island as soon as it is made.
template <class Actor, class Frame, class Shape>
concept EngineActor = requires(Actor actor, Frame frame, HullChanges<Shape> changes, MassProperties mass, Motion motion,
                               bool held) {
    // Its rest frame stays where it is. It wakes only what the change may disturb.
    actor.reshape(changes, mass, held);
    actor.place(frame);
    actor.set_motion(motion);
    { actor.rest_to_world() } -> std::same_as<Frame>;
    { actor.motion() } -> std::same_as<Motion>;
    { actor.bounds() } -> std::same_as<Bounds>;
    // Where it is drawn and aimed at, which may be between its last two steps.
    { actor.shown() } -> std::same_as<Frame>;
    { actor.shown_bounds() } -> std::same_as<Bounds>;
    actor.carry_on_from(frame, motion);  // How its parent was shown, and how it moved as a part of that.
    { actor.is_held() } -> std::same_as<bool>;
    { actor.is_awake() } -> std::same_as<bool>;
    actor.collider().radius();  // Of a ball that holds it.
    actor.key();                // What the game knows it by.
};

/// One world. A shape is a shared hull, with its place in the rest frame. A collider is all that an actor takes from
/// its shapes.
template <class Engine>
concept PhysicsEngine = EngineActor<typename Engine::Actor, typename Engine::Frame, typename Engine::Shape> &&
    std::constructible_from<typename Engine::Collider, std::vector<typename Engine::Shape>, MassProperties> &&
    requires(Engine engine, typename Engine::Actor actor, typename Engine::Collider collider,
             typename Engine::Frame frame, typename Engine::Shape shape, Hull hull, Vec3d shift, bool flag) {
    { Engine::frame_of(identity_matrix) } -> std::same_as<typename Engine::Frame>;
    { Engine::matrix_of(frame) } -> std::same_as<Matrix>;
    // The matrix is from the frame that the hull is best built in to the rest frame.
    { Engine::shape_of(hull, identity_matrix) } -> std::same_as<typename Engine::Shape>;
    // The same hull, after a rotation and a translation.
    { Engine::moved(shape, identity_matrix) } -> std::same_as<typename Engine::Shape>;

    // A change first reserves room for its new actors, which alone can fail. Then it makes them, and admits them all.
    { engine.reserve(std::size_t{}) } -> std::same_as<Status>;
    { engine.make_actor(std::move(collider), frame, flag) } -> std::same_as<std::unique_ptr<typename Engine::Actor>>;
    engine.admit();

    { engine.gravity() } -> std::same_as<double>;
    // How far the two reach into each other, with the first one shifted. 0 if they do not.
    { engine.overlap_depth(actor, actor, shift) } -> std::same_as<double>;
    // Whether the two pass through each other.
    engine.set_passing(actor, actor, flag);
};

}  // namespace sunder::rigid
