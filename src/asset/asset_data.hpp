// What an `Asset` hides: the immutable result of a bake, which all of its bodies share.
#pragma once

#include <sunder/asset.hpp>

#include "base/guarded_memory.hpp"
#include "base/scratch.hpp"
#include "bonds/frontier_index.hpp"
#include "fracture/bore.hpp"
#include "geometry/joint_bounds.hpp"
#include "mesh/surface_cache.hpp"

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

/// Once it is baked or loaded, only the `mutable` members change, and each of those is guarded by a lock. So any
/// threads may use it at once.
struct AssetData {
    explicit AssetData(GuardedMemory& upstream)
        : guard(upstream),
          memory(&upstream),
          scratch_pool(&memory),
          subject(&memory),
          pieces(&memory),
          fragments(&memory),
          ejecta(&memory),
          attachment(&memory),
          surfaces(&memory),
          indexes(&memory),
          known_joint_bounds(&memory) {}

    /// An empty one, allocated in `memory`. Null means the default resource.
    static std::shared_ptr<AssetData> make(Memory* memory);
    static const AssetData& of(const Asset& asset) { return *asset.data_; }
    static Asset share(std::shared_ptr<const AssetData> data) { return Asset(std::move(data)); }
    static Asset with_modes(Asset asset, AssetModes modes);

    /// The context for live cuts, whose pieces are allocated in `piece_memory`.
    CutContext context(Memory* piece_memory) const {
        return {.subject = subject,
                .options = options,
                .memory = piece_memory,
                .piece_count = count_of(finest.fragments),
                .typical_matter = typical_matter,
                .defers_hulls = true};
    }

    Style style_of(const Piece& piece) const { return subject.style_of_shell(piece.bulk.main_shell); }

    // These are computed on first use, and then cached for the life of the asset.
    std::uint64_t digest() const;
    const FrontierIndex& index_of(std::uint32_t piece_count) const;
    /// By piece. Empty if the subject is not skinned.
    std::span<const JointBounds> joint_bounds() const;

    const GuardedMemory& guard;
    mutable LockedMemory memory;
    mutable ScratchPool scratch_pool;

    Subject subject;
    Array<Piece> pieces;
    Array<Fragment> fragments;  ///< The public view of each piece, in model space.
    Frontier finest;
    Array<Ejected> ejecta;
    BakeReport report;
    Array<std::byte> attachment;

    BakeOptions options;         ///< Only `collider_points` and the anchors count. Styles are in the subject.
    double typical_matter = 0;   ///< As in `CutContext`.
    std::uint64_t look_key = 0;  ///< A hash of all that a render mesh depends on, besides its own solid.
    std::uint64_t tags_key = 0;  ///< A hash of the parts' tags, which a mesh has only if its sources are asked for.

    mutable SurfaceCache surfaces;  ///< Of its intact bodies.
    mutable std::mutex lock;        ///< Guards the next three.
    mutable std::optional<std::uint64_t> known_digest;
    mutable std::pmr::list<FrontierIndex> indexes;
    mutable Array<JointBounds> known_joint_bounds;
};

/// The hierarchy's leaves at the first moment of the bake when there were at least `count` of them, ascending. If there
/// never were so many, it gives the finest frontier.
std::vector<FragmentId> frontier_ids(std::span<const Piece> pieces, std::uint32_t count);

/// That frontier with its bonds. Unless they are stored or cached, this runs the bond finder.
Frontier find_frontier(const AssetData& data, std::uint32_t count);

}  // namespace sunder::detail
