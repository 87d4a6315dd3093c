// Islands as rigid bodies in the game's own Jolt physics system. The game registers Jolt's types and steps the system;
// nothing here keeps time. Lengths, masses and times are the system's: metres, kilograms and seconds.
#pragma once

#include <sunder/body.hpp>
#include <sunder/rigid.hpp>
#include <sunder/scene.hpp>

// Jolt's other headers need this one first.
#include <Jolt/Jolt.h>

#include <Jolt/Physics/Body/BodyID.h>
#include <Jolt/Physics/Body/MotionQuality.h>
#include <Jolt/Physics/Collision/ObjectLayer.h>

#include <memory>
#include <optional>
#include <span>

namespace JPH {  // NOLINT(readability-identifier-naming)
class PhysicsSystem;
}

namespace sunder::jolt {

namespace detail {
class SceneWorld;
struct IslandsData;
struct HullData;
}  // namespace detail

struct Options {
    /// The game's object layer for dynamic bodies. It must be given.
    JPH::ObjectLayer layer = JPH::cObjectLayerInvalid;
    /// Its layer for held ones. By default that is `layer` too.
    JPH::ObjectLayer held_layer = JPH::cObjectLayerInvalid;

    float friction = 0.8F;         ///< 0 to 10. By default Jolt takes the geometric mean of two bodies'.
    float restitution = 0.1F;      ///< 0 to 1. By default Jolt takes the greater of two bodies'.
    float linear_damping = 0.02F;  ///< 0 to 1. The rate at which a body loses its velocity, per second.
    float angular_damping = 0.2F;  ///< 0 to 1. The same for its spin.
    /// With `LinearCast`, a piece that spins into a static or kinematic body is also lifted out of it. One of over
    /// 150 kg and 0.5 m in radius is only lifted, and not cast.
    /// `Discrete` costs less, and lets a fast or thin piece pass through a floor.
    JPH::EMotionQuality motion_quality = JPH::EMotionQuality::LinearCast;

    /// Hold `Body::standing` in place although it has no anchor, as a character's is. Otherwise it is dynamic, like a
    /// prop. An anchored island is always held. A held island is kinematic: only `RigidIslands::place` moves it.
    bool hold_standing = false;
};

/// Keeps one rigid body for each island of a `Scene`, and tells the scene what they and the game's own bodies do.
///
/// The system and the scene must outlive it, and the scene must not be moved. It becomes the system's contact listener,
/// and passes every call on to the one that was there, so set the game's own first. Make no call with a body locked or
/// while the system is updating; but a contact listener may call `rigid_body` and `island_of`.
/// One that was moved from may only be assigned to or destroyed.
class ScenePhysics {
public:
    /// Make it before the scene's first step, or it fails with `ErrorCode::mismatch`. `Options::hold_standing` does not
    /// apply: see `PlaceOptions::is_held`.
    static Result<ScenePhysics> create(JPH::PhysicsSystem& system, Scene& scene, const Options& options);

    ScenePhysics(ScenePhysics&& other) noexcept;
    ScenePhysics& operator=(ScenePhysics&& other) noexcept;
    /// Removes and destroys its rigid bodies, wakes what lay on them, and gives the system its listener back.
    ~ScenePhysics();

    /// Call it in place of `Scene::step`, once after each tick's update of the system. It reports the motions and the
    /// contacts, steps the scene, and applies `SceneChanges::physics`.
    /// If the system is full, an island that gets no rigid body leaves the scene. Unless that was rubble, the call then
    /// returns `ErrorCode::limit_exceeded`, having done all the rest.
    Status step();

    /// Invalid if it has none. The rules of `RigidIslands::rigid_body` apply. Move it through the scene, or wake it.
    JPH::BodyID rigid_body(SceneIsland island) const;
    /// It has no body if that is not one of these rigid bodies.
    SceneIsland island_of(JPH::BodyID id) const;

private:
    explicit ScenePhysics(std::unique_ptr<detail::SceneWorld> data);

    std::unique_ptr<detail::SceneWorld> data_;
};

/// One rigid body for each island of one `Body`. It keeps no pointer to that body, so calls take it, or a twin, or
/// one restored from its latest snapshot.
///
/// The system must outlive it. Make no call with a body locked, or while the system is updating or another thread is
/// changing these rigid bodies; but a contact listener may call `rigid_body` and `island_of`.
/// A call that fails changes nothing. One that was moved from may only be assigned to or destroyed.
class RigidIslands {
public:
    /// Adds every island, at rest. `rest_to_world` must be a rotation and a translation.
    /// It fails with `ErrorCode::limit_exceeded` if the system has no room for them all.
    static Result<RigidIslands> create(JPH::PhysicsSystem& system, const Body& body, const Matrix& rest_to_world,
                                       const Options& options);

    RigidIslands(RigidIslands&& other) noexcept;
    RigidIslands& operator=(RigidIslands&& other) noexcept;
    /// Removes and destroys its rigid bodies, and wakes what lay on them.
    ~RigidIslands();

    /// Adds, reshapes and removes rigid bodies to match. Each part stays where it was, and moves on as it did within
    /// its parent; those in `Outcome::detached` also get the throw, and those in `Outcome::thrown` their own
    /// velocity on top of that. What lay on a changed hull wakes; a hole changes no hull.
    /// Pass every outcome once, in order, before its islands change again; else it may fail with `ErrorCode::mismatch`.
    /// If the system has no room for the new islands it fails with `ErrorCode::limit_exceeded`. Then make room, such as
    /// by releasing other islands and following that, and pass the same outcome again.
    Status follow(const Body& body, const Outcome& outcome, const Throw& thrown = {});

    /// The same for several outcomes, in their order, all of which the body has had. What they made and then retired
    /// costs nothing. `throws` has one for each, or is empty; the parts of a thrown island share its throw.
    Status follow(const Body& body, std::span<const Outcome> outcomes, std::span<const Throw> throws = {});

    /// Brings the rigid bodies to any state of the body, with no outcomes, as when a shot that was predicted on a
    /// `Body::clone` is taken back. An island that both states have keeps its rigid body and its motion. Another starts
    /// from where its matter now is, with no throw. It looks at every fragment, but makes only the hulls that differ.
    /// It fails with `ErrorCode::mismatch` for a body of another asset.
    Status sync(const Body& body);

    /// Moves the island's hulls to the pose that the body now has for it, each rigidly with its joints, and wakes what
    /// is near. Call it after `Body::pose` if things should collide with a character as it appears. Otherwise its hulls
    /// take its pose only when an outcome changes it. `cast_ray` needs neither.
    Status follow_pose(const Body& body, IslandId island);

    /// Changes `Options::hold_standing`, as when a character dies. The island goes on as it was moving.
    Status hold_standing(const Body& body, bool held);

    /// Moves an island. A held one goes there during the next update, pushing what is in its way; it is not there
    /// before. A dynamic one is put there, and keeps its velocity.
    Status place(IslandId island, const Matrix& rest_to_world);

    /// From the island's rest frame to the world, as of the last update: its rigid body's world transform. Draw a mesh
    /// with it, after adding its `origin`. It fails with `ErrorCode::unknown_id` if the island has no rigid body here.
    /// A held island's is the very matrix that it was given, once it is there, so a saved game aims as it did.
    Result<Matrix> rest_to_world(IslandId island) const;

    /// Invalid if it has none. It is the same until the island is retired, and is not the game's to remove or destroy.
    /// A change to the island resets its shape, mass, motion type and layer. Its collision group is in use; its user
    /// data is free.
    JPH::BodyID rigid_body(IslandId island) const;
    /// `IslandId::none` for a body that is not one of these.
    IslandId island_of(JPH::BodyID id) const;

    /// Whether the island, awake or asleep, touches anything that it collides with but a sibling that it has not yet
    /// left. Siblings have left each other once their bounding boxes have been apart. It makes one collision query.
    bool touches_anything(IslandId island) const;

    /// The nearest hit of `Body::cast_ray` over all the islands, where they are now and in the body's poses. `out` is
    /// empty for a miss.
    Status cast_ray(const Body& body, Vec3 from, Vec3 to, std::optional<WorldHit>& out) const;

private:
    explicit RigidIslands(std::unique_ptr<detail::IslandsData> data);

    std::unique_ptr<detail::IslandsData> data_;
};

/// One dynamic rigid body that belongs to no island, such as a `Plug`. The rules of `RigidIslands` on the system and
/// on moving apply. It passes through islands and other hulls, so that a plug cannot catch in its channel.
class RigidHull {
public:
    /// Adds it at rest. The hull and the mass are in one rest frame. The options for held islands do not apply.
    /// It fails with `ErrorCode::limit_exceeded` if the system is full.
    static Result<RigidHull> create(JPH::PhysicsSystem& system, const Hull& hull, const MassProperties& mass,
                                    const Matrix& rest_to_world, const Options& options);

    RigidHull(RigidHull&& other) noexcept;
    RigidHull& operator=(RigidHull&& other) noexcept;
    /// Removes and destroys the rigid body, and wakes what lay on it.
    ~RigidHull();

    /// As of the last update.
    Matrix rest_to_world() const;
    /// It lives as long as this does. Set its velocity to throw it. Its collision group is in use; its user data is
    /// free.
    JPH::BodyID rigid_body() const;
    /// Whether it touches anything that it collides with. It makes one collision query.
    bool touches_anything() const;

private:
    explicit RigidHull(std::unique_ptr<detail::HullData> data);

    std::unique_ptr<detail::HullData> data_;
};

}  // namespace sunder::jolt
