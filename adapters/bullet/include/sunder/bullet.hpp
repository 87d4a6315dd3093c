// Islands as rigid bodies in the game's own Bullet world. The game steps the world; nothing here keeps time.
// Lengths, masses and times are the world's, and the defaults suit metres and seconds, as Bullet's own do.
#pragma once

#include <sunder/body.hpp>
#include <sunder/rigid.hpp>
#include <sunder/scene.hpp>

#include <memory>
#include <optional>
#include <span>

// NOLINTBEGIN(readability-identifier-naming)
class btCollisionObject;
class btDynamicsWorld;
class btRigidBody;
// NOLINTEND(readability-identifier-naming)

namespace sunder::bullet {

namespace detail {
class SceneWorld;
struct IslandsData;
struct HullData;
}  // namespace detail

struct Options {
    float friction = 0.8F;         ///< 0 to 10. Bullet multiplies those of the two bodies that touch.
    float restitution = 0.1F;      ///< 0 to 1. Likewise.
    float linear_damping = 0.02F;  ///< 0 to 1. The share of its velocity that a body loses in a unit of time.
    float angular_damping = 0.2F;  ///< 0 to 1. The same for its spin.
    /// A pile sleeps once no point of it has averaged this speed for Bullet's deactivation time. With 0 it never does.
    float sleep_speed = 0.15F;

    // Collision filters. The groups are Bullet's own: default, static and debris. Islands leave debris out of their
    // masks, or a plug would catch in its own channel.
    int group = 1;
    int mask = ~8;
    int held_group = 2;
    int held_mask = ~(2 | 8);
    int hull_group = 8;  ///< For a `RigidHull`.
    int hull_mask = ~8;

    /// Hold `Body::standing` in place although it has no anchor, as a character's is. Otherwise it is dynamic, like a
    /// prop. An anchored island is always held. A held island is kinematic: only `RigidIslands::place` moves it.
    bool hold_standing = false;
};

/// Keeps one rigid body for each island of a `Scene`, and tells the scene what they and the game's own bodies do.
///
/// The world and the scene must outlive it, and the scene must not be moved. Make no call while the world is stepping.
/// One that was moved from may only be assigned to or destroyed.
class ScenePhysics {
public:
    /// Make it before the scene's first step, or it fails with `ErrorCode::mismatch`. `Options::hold_standing` does not
    /// apply: see `PlaceOptions::is_held`.
    static Result<ScenePhysics> create(btDynamicsWorld& world, Scene& scene, const Options& options = {});

    ScenePhysics(ScenePhysics&& other) noexcept;
    ScenePhysics& operator=(ScenePhysics&& other) noexcept;
    /// Takes its rigid bodies out of the world, and wakes what lay on them.
    ~ScenePhysics();

    /// Call it in place of `Scene::step`, once after each tick's `stepSimulation`, however many steps that took. It
    /// reports the motions and the contacts, steps the scene, and applies `SceneChanges::physics`.
    Status step();

    /// Null if it has none. The rules of `RigidIslands::rigid_body` apply. Move it through the scene, or wake it.
    btRigidBody* rigid_body(SceneIsland island) const;
    /// It has no body if that is not one of these rigid bodies.
    SceneIsland island_of(const btCollisionObject* object) const;

private:
    explicit ScenePhysics(std::unique_ptr<detail::SceneWorld> data);

    std::unique_ptr<detail::SceneWorld> data_;
};

/// One rigid body for each island of one `Body`. It keeps no pointer to that body, so calls take it, or a twin, or
/// one restored from its latest snapshot.
///
/// The world must outlive it. Make no call while the world is stepping. A call that fails changes nothing.
/// One that was moved from may only be assigned to or destroyed.
class RigidIslands {
public:
    /// Adds every island, at rest. `rest_to_world` must be a rotation and a translation.
    static Result<RigidIslands> create(btDynamicsWorld& world, const Body& body,
                                       const Matrix& rest_to_world = identity_matrix, const Options& options = {});

    RigidIslands(RigidIslands&& other) noexcept;
    RigidIslands& operator=(RigidIslands&& other) noexcept;
    /// Takes its rigid bodies out of the world, and wakes what lay on them.
    ~RigidIslands();

    /// Adds, reshapes and removes rigid bodies to match. Each part stays where it was, and moves on as it did within
    /// its parent; those in `Outcome::detached` also get the throw, and those in `Outcome::thrown` their own
    /// velocity on top of that. What lay on a changed hull wakes; a hole changes no hull.
    /// Pass every outcome once, in order, before its islands change again; else it may fail with `ErrorCode::mismatch`.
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

    /// Moves an island. A held one goes there during the next step, and pushes what is in its way.
    /// A dynamic one is put there, and keeps its velocity.
    Status place(IslandId island, const Matrix& rest_to_world);

    /// From the island's rest frame to the world. Draw a mesh with it, after adding its `origin`.
    /// Where `stepSimulation` takes fixed steps, it is interpolated between the last two, and so smooth at any frame
    /// rate. The rigid body's own transform is that of the last step.
    /// A held island's is the very matrix that it was given, so a saved game aims as it did.
    /// It fails with `ErrorCode::unknown_id` if the island has no rigid body here.
    Result<Matrix> rest_to_world(IslandId island) const;

    /// Null if it has none. It lives until the island is retired, but a change to the island may reset its shape, mass
    /// and frame, which is at the centre of mass and along the principal axes, to a part in 1,000. Its motion state is
    /// in use; its user pointer and indices are free.
    btRigidBody* rigid_body(IslandId island) const;
    /// `IslandId::none` for an object that is not one of these rigid bodies.
    IslandId island_of(const btCollisionObject* object) const;

    /// Whether the last step found the island in contact with anything but a sibling that it has not yet left.
    /// Siblings have left each other once their bounding boxes have been apart. It looks at all the world's contacts.
    bool touches_anything(IslandId island) const;

    /// The nearest hit of `Body::cast_ray` over all the islands, where `rest_to_world` has them and in the body's
    /// poses. `out` is empty for a miss.
    Status cast_ray(const Body& body, Vec3 from, Vec3 to, std::optional<WorldHit>& out) const;

private:
    explicit RigidIslands(std::unique_ptr<detail::IslandsData> data);

    std::unique_ptr<detail::IslandsData> data_;
};

/// One dynamic rigid body that belongs to no island, such as a `Plug`. The rules of `RigidIslands` on the world and
/// on moving apply.
class RigidHull {
public:
    /// Adds it at rest. The hull and the mass are in one rest frame. Its filter is `hull_group` and `hull_mask`.
    static Result<RigidHull> create(btDynamicsWorld& world, const Hull& hull, const MassProperties& mass,
                                    const Matrix& rest_to_world = identity_matrix, const Options& options = {});

    RigidHull(RigidHull&& other) noexcept;
    RigidHull& operator=(RigidHull&& other) noexcept;
    /// Takes the rigid body out of the world, and wakes what lay on it.
    ~RigidHull();

    /// Interpolated, as an island's is.
    Matrix rest_to_world() const;
    /// It lives as long as this does. Set its velocity to throw it.
    btRigidBody& rigid_body() const;
    /// Whether the last step found it in contact. It looks at all the world's contacts.
    bool touches_anything() const;

private:
    explicit RigidHull(std::unique_ptr<detail::HullData> data);

    std::unique_ptr<detail::HullData> data_;
};

}  // namespace sunder::bullet
