// One instance of an asset, which takes damage.
#pragma once

#include <sunder/anchor.hpp>
#include <sunder/asset.hpp>
#include <sunder/bake.hpp>
#include <sunder/batch.hpp>
#include <sunder/blow.hpp>
#include <sunder/cut.hpp>
#include <sunder/harm.hpp>
#include <sunder/island.hpp>
#include <sunder/outcome.hpp>
#include <sunder/result.hpp>
#include <sunder/services.hpp>

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <vector>

namespace sunder {

namespace detail {
struct BodyData;
}

struct BodyOptions {
    /// The body starts as `Asset::frontier` of this many pieces.
    std::uint32_t frontier = finest_frontier;
    /// A cut or refinement that would raise the count of fragments past this fails with `ErrorCode::over_budget`.
    std::uint32_t budget = max_fragments;
    /// Where its damage and its own fragments are kept; null means the default resource. It must outlive the body.
    /// The body never calls it from two threads at once, but the body and an asset that share it may.
    /// Working memory is lent by the asset. A change during which it runs dry is finished on the global heap; further
    /// cuts and refinements then fail with `ErrorCode::out_of_memory`, until it has room for what was borrowed.
    std::pmr::memory_resource* memory = nullptr;
};

/// It keeps its asset alive, shares the asset's geometry until it is cut, and owns only its damage.
///
/// Any threads may make const calls on a body at once, so its meshes can be built in jobs. A call that is not const
/// must have the body to itself. Different bodies of one asset need no care.
///
/// A call that fails changes nothing. One that takes an id fails with `ErrorCode::retired_id` if that is gone, and with
/// `ErrorCode::unknown_id` if the body never had it. Positions are in an island's rest frame, which is model space:
/// to strike rubble, take the blow back through the transform that the game has given that island. While an
/// island has a pose, they are in posed space instead.
class Body {
public:
    explicit Body(const Asset& asset, const BodyOptions& options = {});

    /// From the bytes of `save`, which it does not keep. The body has its own copy of the asset, so nothing is baked.
    /// It gives no outcome: list the islands to make their meshes and rigid bodies. The body and its asset both take
    /// from `memory`, so that must be thread safe if several threads will use the body at once. The default one is.
    static Result<Body> load(std::span<const std::byte> save, std::pmr::memory_resource* memory = nullptr);

    /// From the bytes of `snapshot`. Fails with `ErrorCode::mismatch` unless the asset has the digest of the one that
    /// the body had: it may be loaded, or baked from the same input and options by the same release.
    static Result<Body> restore(const Asset& asset, std::span<const std::byte> snapshot,
                                std::pmr::memory_resource* memory = nullptr);

    /// A body that was moved from may only be assigned to or destroyed.
    Body(Body&& other) noexcept;
    Body& operator=(Body&& other) noexcept;
    ~Body();

    /// A body in the same state, with the same poses, memory resource and profiler, that goes its own way from here.
    /// The two share their shards' geometry, so it costs only a copy of the tables. To predict a shot, cut a clone, and
    /// keep whichever turns out right.
    Body clone() const;

    /// Sets the profiler that its later calls report their zones to, each on its own thread. It is in no save, so set
    /// it again after `load` or `restore`.
    void set_profiler(Profiler profiler);

    // Changes. Each leaves the edit that it applied in `Outcome::edit`.

    /// Resolves and applies a blow. Once the body and the outcome have seen as large a one, it allocates nothing,
    /// unless it is an impact on a large asset.
    Status strike(IslandId island, const Blow& blow, Outcome& out, const StrikeOptions& options = {});
    /// Resolves and applies a cut. One that misses succeeds, and changes nothing.
    Status cut(IslandId island, const Cut& cut, Outcome& out, const CutOptions& options = {});
    /// The same for 1 to `max_bores` bores at once, as for a shotgun. They make one outcome and one edit.
    Status cut(IslandId island, std::span<const Bore> bores, Outcome& out, const CutOptions& options = {});
    /// Resolves and applies a bullet, an explosion or a collision. One that misses or is too weak changes nothing.
    Status harm(IslandId island, const Harm& harm, Outcome& out, const CutOptions& options = {});

    /// Breaks what the anchored islands' weight and loads overload, until nothing more gives way. All that breaks comes
    /// out as one edit, from the call that finishes. Until then the body does not change, so neither the division of
    /// the work nor a save and load changes the result. While nothing changes, further calls cost next to nothing.
    /// A solve that does not converge fails with `ErrorCode::limit_exceeded`.
    Status settle(Outcome& out, const SettleOptions& options = {});

    /// Wears or breaks bonds of the game's own choice, in any islands.
    Status damage(std::span<const BondDamage> list, Outcome& out, const DamageOptions& options = {});
    /// Replaces a fragment of the asset with its children there, which inherit its damage. A leaf stays as it is.
    Status refine(FragmentId fragment, Outcome& out);

    /// Anchors the island's fragments that the box touches.
    Status anchor(IslandId island, const Anchor& anchor, Outcome& out);
    /// Anchors the fragment, and so all that it is later cut into.
    Status anchor(FragmentId fragment, Outcome& out);
    Status unanchor(IslandId island, Outcome& out);

    /// Retires the island with its fragments and their bonds. That frees their geometry, and they no longer count
    /// against the budget.
    Status release(IslandId island, Outcome& out);

    // Poses, which are in no edit and no digest.

    /// Copies one matrix for each joint, from the rest frame to posed space; with none, the island is at rest again.
    /// Its blows, cuts and rays are then in posed space, and so are its mesh, hulls and mass, and a bore's ejecta and
    /// openings. Fragments, bonds and wounds stay at rest. An island that comes off keeps its parent's pose.
    /// Fails if a joint with any weight has no matrix, or one that is not finite. Once warm, it allocates nothing.
    Status pose(IslandId island, std::span<const Matrix> joints);
    /// The island's matrices, up to the last joint that has any weight, or none at rest. The span is valid until the
    /// body is next changed or posed.
    Result<std::span<const Matrix>> pose_of(IslandId island) const;

    // Resolving and applying as separate steps, for a networked game.

    /// Works out the edit that `strike`, `cut` or `harm` would apply, and does not change the body.
    Status resolve(IslandId island, const Blow& blow, Edit& out, const StrikeOptions& options = {}) const;
    Status resolve(IslandId island, const Cut& cut, Edit& out, const CutOptions& options = {}) const;
    Status resolve(IslandId island, std::span<const Bore> bores, Edit& out, const CutOptions& options = {}) const;
    Status resolve(IslandId island, const Harm& harm, Edit& out, const CutOptions& options = {}) const;
    /// Applies an edit from this body or from a twin: a body of the same asset and frontier that has had the same
    /// edits. An `Outcome::edit` must be applied in its original order. An edit from `resolve` may also be applied
    /// after other edits. Bores then go through whatever has become of the fragments that they were aimed at, in any
    /// island, so players' shots apply in any order. Any other edit needs all that it names to be as it was.
    /// An edit that is out of order, or is from another asset or frontier, fails with `ErrorCode::mismatch`.
    Status apply(std::span<const std::byte> edit, Outcome& out);

    // Questions.

    /// Each bond that the blow would reach, by ascending id.
    Status reach(IslandId island, const Blow& blow, std::vector<Reached>& out, Scope scope = Scope::island) const;
    /// The first place where a segment meets the island's skin or an exposed cut face. It tests the exact geometry,
    /// without roughness, relief or softening. `out` is empty for a miss.
    Status cast_ray(IslandId island, Vec3 from, Vec3 to, std::optional<Hit>& out) const;
    /// What `harm` would give as `Outcome::passages`. It is empty for a miss.
    Status trace(IslandId island, const Bullet& bullet, std::vector<Passage>& out) const;

    /// Solves for the stress in each unbroken bond and each anchor of the anchored islands, in the order of
    /// `Outcome::strained`. Nothing breaks. A bond between fragments that are both wholly inside anchors bears nothing,
    /// and is left out. It fails as `settle` does.
    Status stress(std::vector<BondStress>& out, const StressOptions& options = {}) const;

    /// It lives as long as the body.
    const Asset& asset() const;

    /// The id of the island that the body started as. When an island splits, one side keeps its id, so this names what
    /// is still standing. It is retired if it is released or wholly bored away.
    IslandId standing() const;

    std::uint32_t island_count() const;
    std::uint32_t fragment_count() const;

    // Lists are by ascending id.
    void islands(std::vector<Island>& out) const;
    Status fragments(IslandId island, std::vector<FragmentId>& out) const;
    void batches(std::vector<BatchId>& out) const;
    Status batches(IslandId island, std::vector<BatchId>& out) const;
    /// All of them, broken or not.
    void bonds(std::vector<LiveBond>& out) const;
    Status bonds(FragmentId fragment, std::vector<LiveBond>& out) const;

    Result<Island> island(IslandId id) const;
    Result<LiveFragment> fragment(FragmentId id) const;
    Result<LiveBond> bond(BondId id) const;

    // A fragment's geometry, as `Asset` gives it. It never changes, but its form may: see `Outcome::fragments`.

    Status mesh(FragmentId id, Mesh& out, const MeshOptions& options = {}) const;
    /// The key of that mesh, without the cost of building it. Use it to find buffers that another body has uploaded.
    Result<std::uint64_t> mesh_key(FragmentId id, const MeshOptions& options = {}) const;
    Status collider(FragmentId id, Hull& out) const;
    Status cell(FragmentId id, Hull& out) const;
    /// One of its island's `hulls`: fitted anew if the island has a pose, and otherwise its `collider`.
    Status posed_collider(FragmentId id, PosedCollider& out) const;

    // A batch's geometry, which is what a game draws. `Outcome::batches` says when to ask again.

    /// Its fragments, less the parts of cut faces that the island hides. It is always at rest and still skinned, and
    /// may have no triangles. Every batch of an asset, or of one module of an assembly, has the same origin, which
    /// never moves. The fragments have their present form, whatever `options` says. The body keeps what it finds, so
    /// that the next mesh costs what changed.
    Status mesh(BatchId id, Mesh& out, const MeshOptions& options = {}) const;
    /// The key of that mesh. Intact bodies of one asset have the same keys, and only the first pays to find them.
    Result<std::uint64_t> mesh_key(BatchId id, const MeshOptions& options = {}) const;
    /// The origin of that mesh, at which to draw buffers that were found by their key.
    Result<Vec3> mesh_origin(BatchId id) const;

    // An island's geometry, about its centre of mass.

    /// All its batches as one mesh. It shows no cracks, but need not pass an audit as closed.
    /// In a pose it has no joints or weights, unless it is asked for at rest.
    Status mesh(IslandId id, Mesh& out, const MeshOptions& options = {}) const;
    Result<Mesh> mesh(IslandId id) const;
    /// Its fragments' colliders, by ascending id.
    Status hulls(IslandId id, std::vector<Hull>& out) const;
    Result<std::vector<Hull>> hulls(IslandId id) const;
    Result<MassProperties> mass(IslandId id) const;

    // The whole state.

    /// The body and its asset, with the asset's attachment, for a player's save. It opens as the same body in every
    /// later release, whatever has become of the model and the bake. Fails if the asset is past `max_asset_bytes`.
    Status save(std::vector<std::byte>& out) const;

    /// The body without its asset: its shards, bonds, islands and poses. It is for a peer that has the asset, or for
    /// many bodies whose asset is stored once beside them. The bytes are the same on every platform.
    void snapshot(std::vector<std::byte>& out) const;
    /// Equal for bodies with the same fragments, bonds, health, islands and anchors. It looks at all of them.
    std::uint64_t digest() const;

private:
    friend struct detail::BodyData;

    explicit Body(detail::BodyData* data);

    detail::BodyData* data_;
};

}  // namespace sunder
