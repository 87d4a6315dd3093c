// A level's destruction, for any engine. Everything is in world space, and in metres, kilograms and seconds.
#pragma once

#include <sunder/blood.hpp>
#include <sunder/body.hpp>
#include <sunder/decals.hpp>
#include <sunder/rigid.hpp>
#include <sunder/scene_changes.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace sunder {

namespace detail {
struct SceneData;
}

/// Rubble is every loose island, but for one that still has most of its body's matter.
struct RubbleOptions {
    /// Past either limit, the pieces that are oldest, smallest and farthest from the viewers crumble.
    std::uint32_t max_pieces = 400;
    std::uint32_t max_fragments = 8000;
    /// 0 to 1,000. A piece whose box is shorter than this from corner to corner crumbles as soon as it comes off.
    float crumb_size = 0.05F;
    /// Above 0. Any loose island that falls this far under the lowest place where a body was added is removed.
    float max_fall = 200;
};

struct SceneOptions {
    std::uint32_t tick_rate = 60;  ///< 1 to 1,000. Steps in a second. It stands in for that of `blood`.
    Vec3 gravity{0, -9.81F, 0};    ///< The physics engine's. It also stands in for `up` and `gravity` in `blood`.
    /// Above 0: the work of one step, in the units of `SettleOptions::work`, with its meshes and with the shapes that
    /// an engine must then build. An explosion in one island is never divided, and may take a step well past it.
    std::uint64_t work = 4000;
    /// Steps build the meshes of changed batches within that budget, so a change may show some ticks late. If not,
    /// batches are reported at once, and `Scene::mesh` builds each when it is asked. A server needs none.
    bool builds_meshes = true;
    RubbleOptions rubble{};

    bool collisions = true;  ///< Contacts break things.
    bool settles = true;     ///< Anchored structures give way under their weight and their loads.
    bool streams = false;    ///< Each step writes `SceneChanges::message`, for peers.
    /// Messages are sealed with it, and a peer must be given the same. Nobody without it can forge one, so for each
    /// match choose it at random, and send it to peers as a secret. It is in no save.
    std::uint64_t stream_key = 0;

    Level level{};  ///< What blood lands on. With none, it leaves no stains.
    BloodOptions blood{};
    DecalOptions marks{};

    /// For its bodies, as `BodyOptions::memory`. The scene's own tables and arrays are on the global heap.
    std::pmr::memory_resource* memory = nullptr;
    Profiler profiler{};
};

struct PlaceOptions {
    /// The game moves it, with `Scene::place`, as it does a character. Otherwise it is a prop, which falls. An island
    /// with an anchor is always held.
    bool is_held = false;
    Vec3 velocity{};
    Vec3 angular_velocity{};
    std::uint64_t tag = 0;  ///< The game's own number for it, which peers and saves keep.

    std::uint32_t frontier = finest_frontier;  ///< As in `BodyOptions`.
    /// Cuts may give it this many more fragments than it starts with. At that limit, it only breaks along the cracks
    /// that it has.
    std::uint32_t max_shards = 8000;
};

struct AttackOptions {
    std::uint64_t tag = 0;          ///< The game's own number for it, which its events carry.
    BodyId only = BodyId::none;     ///< If given, it reaches no other body.
    BodyId ignored = BodyId::none;  ///< It passes through this one, such as the shooter's.
    /// What it adds to the motion of the pieces that it frees. By default, each kind of attack has a throw that suits.
    std::optional<Throw> thrown{};
    // For a blow, as in `StrikeOptions`.
    float threshold = 0.5F;
    std::optional<float> amount{};
};

/// Where a segment first meets a scene.
struct SceneHit {
    SceneIsland island{};
    Vec3 point{};
    Vec3 normal{};       ///< A unit vector.
    float distance = 0;  ///< From the segment's start.
    Hit rest{};          ///< The same in the island's rest frame, with the fragment, the part and the material.
};

/// Something of the game's own that an island touches: the ground, a rock or a truck.
struct Prop {
    std::uint64_t id = 0;  ///< The game's number for it. It matters only if it has a mass.
    float mass = 0;        ///< 0 if nothing moves it, as for the ground or a kinematic body.
    Vec3 velocity{};       ///< At the contact, before the physics step.
};

/// A point at which an island touched something during the physics step. It needs no impulse.
struct Contact {
    SceneIsland island{};
    SceneIsland other{};  ///< If it has no body, the island touched `prop`.
    Prop prop{};
    Vec3 at{};
    Vec3 normal{};  ///< The way in which `island` is pushed. Of any length but zero.
};

/// What the physics engine did since the last step of the scene. Islands that are gone are passed over.
struct PhysicsReport {
    /// Of each dynamic island that is awake or has just fallen asleep.
    std::span<const IslandMotion> motions{};
    /// Of each of those, and of each prop with a mass that lies on an island, asleep or not. List a pair one way round.
    std::span<const Contact> contacts{};
};

/// Many bodies in one world, with their rubble, blood and marks. It has no clock and no physics: in each tick, step
/// the physics engine, give `step` what that did, and apply `changes`.
///
/// A call that fails changes nothing. One that takes a `BodyId` fails with `ErrorCode::retired_id` if that is gone, and
/// with `ErrorCode::unknown_id` if it never was. Any threads may make const calls at once.
class Scene {
public:
    /// An option outside its range is clamped to it, and one that is NaN takes its default.
    explicit Scene(const SceneOptions& options = {});

    /// From the bytes of `save`. Its first step announces every body, batch and rigid body. A save keeps no options.
    static Result<Scene> load(std::span<const std::byte> save, const SceneOptions& options = {});
    /// The same for a peer, which then follows the messages of the scene that was saved. A peer decides nothing: its
    /// islands are all held, and its calls that would change a body fail with `ErrorCode::unsupported`, but for `pose`.
    static Result<Scene> join(std::span<const std::byte> save, const SceneOptions& options = {});

    /// One that was moved from may only be assigned to or destroyed.
    Scene(Scene&& other) noexcept;
    Scene& operator=(Scene&& other) noexcept;
    ~Scene();

    // Bodies. These calls act at once, and the next step reports what they did.

    /// `rest_to_world` is a rotation and a translation, such as `placement` makes. The first time that an asset with
    /// anchors is added, its stresses are solved, so do that as the level loads.
    Result<BodyId> add(const Asset& asset, const Matrix& rest_to_world = identity_matrix,
                       const PlaceOptions& options = {});
    /// With all that has come off it.
    Status remove(BodyId body);
    /// Clears one island away, with no event.
    Status remove(SceneIsland island);

    /// Moves the body's standing island, as for a character in each tick. A structure's anchored parts go with it.
    Status place(BodyId body, const Matrix& rest_to_world);
    /// Gives the standing island one matrix for each joint, as `Body::pose` does. Its shapes follow within some ticks,
    /// and at once if something touches them. Peers are sent a pose only with a cut, so they animate their own.
    Status pose(BodyId body, std::span<const Matrix> joints);
    /// Changes `PlaceOptions::is_held`, as when a character dies.
    Status hold(BodyId body, bool is_held);
    /// Gives a loose island an impulse, in newton seconds, at a point. A held one does not move.
    Status push(SceneIsland island, Vec3 at, Vec3 impulse);
    /// Applies an edit of the game's own, from `Body::resolve` or from a clone of `body(id)`.
    /// A step may make edits of its own, so take the clone after the last step.
    Status apply(BodyId body, std::span<const std::byte> edit, Outcome& out, const Throw& thrown = {});

    /// Where the players are. Rubble that is near them stays longest. The points must be finite.
    Status set_viewers(std::span<const Vec3> points);

    // Attacks. Each is checked now and waits for a step, which gives it to every island that it reaches. They are taken
    // in order. At most `max_waiting_attacks` may wait: past that, the call fails with `ErrorCode::limit_exceeded`.

    /// A bullet goes on from one island to the next for as long as it has energy. An explosion also pushes loose things
    /// within four radii. A collision is given to the nearest island.
    Status attack(const Harm& harm, const AttackOptions& options = {});
    /// A slice needs a radius, unless it is for `only` one body.
    Status attack(const Cut& cut, const AttackOptions& options = {});
    /// A projectile or an impact is given to the nearest island.
    Status attack(const Blow& blow, const AttackOptions& options = {});

    static constexpr std::uint32_t max_waiting_attacks = 4096;

    // Ticks.

    /// Runs one tick. It fails only on a report with a number that is not finite, a mass under 0, a zero normal, or a
    /// transform that is not rigid. A peer takes no notice of the report.
    Status step(const PhysicsReport& report = {});
    /// Of the last step. It lives until the next.
    const SceneChanges& changes() const;
    /// How many steps there have been. A peer keeps close to that of its messages.
    std::uint64_t tick() const;

    /// For a peer: applies the next message, or does nothing for an empty one. One that is late, repeated, early or
    /// from another scene fails with `ErrorCode::mismatch`. One that is cut short, corrupt, forged or makes no sense
    /// fails with `ErrorCode::invalid_input`.
    Status receive(std::span<const std::byte> message);

    // Questions.

    /// The nearest hit on the exact geometry. `out` is empty for a miss.
    Status cast_ray(Vec3 from, Vec3 to, std::optional<SceneHit>& out, BodyId ignored = BodyId::none) const;

    // As those of `Body`.
    Status mesh(SceneBatch batch, Mesh& out, const MeshOptions& options = {}) const;
    Result<std::uint64_t> mesh_key(SceneBatch batch, const MeshOptions& options = {}) const;
    Result<Vec3> mesh_origin(SceneBatch batch) const;
    /// A skinned mesh is at rest, so draw it with these joint matrices. Empty if it has no pose, or is gone.
    std::span<const Matrix> pose_of(SceneBatch batch) const;

    /// By ascending id.
    void bodies(std::vector<BodyId>& out) const;
    /// Null if there is none. It lives until the body is removed.
    const Body* body(BodyId id) const;
    Result<std::uint64_t> tag_of(BodyId id) const;
    Result<IslandMotion> motion(SceneIsland island) const;
    /// What lies on the body's anchored islands, for `Body::stress`. It lives until the next step.
    std::span<const Load> loads_on(BodyId id) const;
    /// How many pieces of rubble there are.
    std::uint32_t rubble_count() const;

    /// The scene steps these and keeps them on its bodies. Draw them, and add stains and marks of your own.
    Blood& blood();
    const Blood& blood() const;
    Decals& marks();
    const Decals& marks() const;

    // The whole state.

    /// Every body with its asset and its motion, the attacks that wait, the blood and the marks. It opens in every
    /// later release. To let a peer join, send it this, and then the message of each later step.
    Status save(std::vector<std::byte>& out) const;
    /// Of every body's id and `Body::digest`. A peer that has had every message has its server's.
    std::uint64_t digest() const;

private:
    explicit Scene(std::unique_ptr<detail::SceneData> data);

    std::unique_ptr<detail::SceneData> data_;
};

}  // namespace sunder
