// What an `Asset` hides: the immutable result of a bake, which all of its bodies share.
#pragma once

#include <sunder/assembly.hpp>
#include <sunder/asset.hpp>

#include "asset/instance.hpp"
#include "asset/rest_strength.hpp"
#include "asset/surface_cache.hpp"
#include "base/guarded_memory.hpp"
#include "base/scratch.hpp"
#include "bonds/frontier_index.hpp"
#include "fracture/bore.hpp"
#include "geometry/joint_bounds.hpp"
#include "rough/crack_field.hpp"

#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>

namespace sunder::detail {

/// Fracture modes, and the frontier whose fragments are their cells. They are stored outside `AssetData`, so that
/// `bake_modes` can return a new asset that shares all of its geometry with the old one.
struct AssetModes {
    Modes modes;
    std::vector<FragmentId> cells;
};

inline constexpr float max_module_gap = 1000;

/// A fragment that has lost some of its space to other modules.
struct Overlapped {
    Index fragment = 0;
    Surplus surplus;
    MassProperties mass;
};

/// What only an assembly has.
struct AssemblyData {
    explicit AssemblyData(Memory* memory)
        : modules(memory),
          shapes(memory),
          piece_ids(memory),
          pieces(memory),
          overlapped(memory),
          turned_joints(memory) {}

    Array<Module> modules;                           ///< As they were given, but that none is an assembly.
    Array<std::shared_ptr<const AssetData>> shapes;  ///< One for each asset and each way that it is turned.
    Array<Index> piece_ids;                          ///< By fragment: its id in its instance's shape.
    Array<const Piece*> pieces;                      ///< By fragment: the shape's, unless it is overlapped.
    Array<Overlapped> overlapped;
    float gap = 0;
    /// The bonds between two instances are measured on the skin of the first, but for these pairs, which are ascending.
    Array<Edge> turned_joints;
};

/// An assembly's `subject` has only its space, and its `pieces` are only those of overlapped fragments. The rest is in
/// its instances' shapes.
///
/// Once it is baked or loaded, only the `mutable` members change, and each of those is guarded by a lock. So any
/// threads may use it at once.
struct AssetData {
    explicit AssetData(GuardedMemory& upstream)
        : guard(upstream),
          memory(&upstream),
          scratch_pool(&memory),
          subject(&memory),
          assembly(&memory),
          instances(&memory),
          pieces(&memory),
          fragments(&memory),
          ejecta(&memory),
          attachment(&memory),
          crack_lattices(&memory),
          surfaces(&memory),
          indexes(&memory),
          known_joint_bounds(&memory),
          rest_strengths(&memory) {}

    /// An empty one, allocated in `memory`. Null means the default resource.
    static std::shared_ptr<AssetData> make(Memory* memory);
    static const AssetData& of(const Asset& asset) { return *asset.data_; }
    static Asset share(std::shared_ptr<const AssetData> data) { return Asset(std::move(data)); }
    static Asset with_modes(Asset asset, AssetModes modes);

    bool is_assembly() const { return !assembly.modules.empty(); }
    /// Call it last, on an asset that is no assembly.
    void add_sole_instance();

    const Instance& instance_of(Index fragment) const {
        return instances[is_assembly() ? fragments[fragment].instance : 0];
    }
    /// The fragment's id in its instance's shape.
    Index piece_id(Index fragment) const { return is_assembly() ? assembly.piece_ids[fragment] : fragment; }
    const Piece& piece(Index fragment) const { return is_assembly() ? *assembly.pieces[fragment] : pieces[fragment]; }
    Index parent_of(Index fragment) const { return static_cast<Index>(fragments[fragment].parent); }
    /// The ids of `Asset::frontier`.
    std::vector<FragmentId> frontier_ids(std::uint32_t piece_count) const;
    /// Builds the index of one of its frontiers.
    FrontierIndex make_index(Frontier frontier, Memory* index_memory) const;

    // These are computed on first use, and then cached for the life of the asset.
    std::uint64_t digest() const;
    const FrontierIndex& index_of(std::uint32_t piece_count) const;
    /// By piece. Empty if the subject is not skinned.
    std::span<const JointBounds> joint_bounds() const;
    const CrackField& crack_field() const;

    const GuardedMemory& guard;
    mutable LockedMemory memory;
    mutable ScratchPool scratch_pool;

    Subject subject;
    AssemblyData assembly;
    Array<Instance> instances;
    Array<Piece> pieces;
    Array<Fragment> fragments;  ///< The public view of each piece, in model space.
    Frontier finest;
    Array<Ejected> ejecta;
    BakeReport report;
    Array<std::byte> attachment;

    BakeOptions options;         ///< Only `collider_points`, the anchors, `rest_margin` and `gravity` count.
    double typical_matter = 0;   ///< As in `CutContext`.
    std::uint64_t look_key = 0;  ///< A hash of the source and of how it is drawn, but for roughness.
    std::uint64_t tags_key = 0;  ///< A hash of the parts' tags, which a mesh has only if its sources are asked for.

    CrackLattices crack_lattices;

    mutable SurfaceCache surfaces;  ///< Of its intact bodies.
    mutable std::mutex lock;        ///< Guards the rest.
    mutable std::optional<std::uint64_t> known_digest;
    mutable std::pmr::list<FrontierIndex> indexes;
    mutable Array<JointBounds> known_joint_bounds;
    mutable std::optional<CrackField> known_crack_field;
    mutable Array<std::shared_ptr<const RestStrength>> rest_strengths;  ///< The latest few.
};

/// The hierarchy's leaves at the first moment of the bake when there were at least `count` of them, ascending. If there
/// never were so many, it gives the finest frontier.
std::vector<FragmentId> frontier_ids(std::span<const Piece> pieces, std::uint32_t count);

/// That frontier with its bonds. Unless they are stored or cached, this runs the bond finder.
Frontier find_frontier(const AssetData& data, std::uint32_t count);

}  // namespace sunder::detail
