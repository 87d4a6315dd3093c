#pragma once

#include <sunder/asset.hpp>

#include "base/guarded_memory.hpp"
#include "base/scratch.hpp"
#include "bonds/frontier_index.hpp"
#include "fracture/bore.hpp"

#include <list>
#include <mutex>
#include <optional>

namespace sunder::detail {

/// Apart from the rest, so that assets with other modes share it.
struct AssetModes {
    Modes modes;
    std::vector<FragmentId> cells;
};

/// What an `Asset` hides. Nothing in it changes once it is baked or loaded, but for what is locked.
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
          indexes(&memory),
          bondless_indexes(&memory) {}

    /// Null means the default resource.
    static std::shared_ptr<AssetData> make(Memory* memory);
    static const AssetData& of(const Asset& asset) { return *asset.data_; }
    static Asset share(std::shared_ptr<const AssetData> data) { return Asset(std::move(data)); }
    static Asset with_modes(Asset asset, AssetModes modes);

    /// For live cuts, whose pieces are kept in `piece_memory`.
    CutContext context(Memory* piece_memory) const {
        return {.subject = subject,
                .options = options,
                .memory = piece_memory,
                .piece_count = count_of(finest.fragments),
                .typical_matter = typical_matter,
                .defers_hulls = true};
    }

    // These are worked out when they are first asked for, and then kept.
    std::uint64_t digest() const;
    const FrontierIndex& index_of(std::uint32_t piece_count) const;
    /// The same frontier with no bonds, for a body whose snapshot has them.
    const FrontierIndex& bondless_index_of(std::uint32_t piece_count) const;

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

    BakeOptions options;  ///< Without the cells, sites and bores, which are spent.
    double typical_matter = 0;
    std::uint64_t look_key = 0;  ///< Covers all that a drawn mesh depends on, besides its own solid.
    std::uint64_t tags_key = 0;  ///< Covers the parts' tags, which are in a mesh only with its sources.

    mutable std::mutex lock;  ///< Guards the next three.
    mutable std::optional<std::uint64_t> known_digest;
    mutable std::pmr::list<FrontierIndex> indexes;
    mutable std::pmr::list<FrontierIndex> bondless_indexes;
};

/// The ids that were live when there first were at least `count`, ascending.
std::vector<FragmentId> frontier_ids(std::span<const Piece> pieces, std::uint32_t count);

/// A frontier with its bonds.
Frontier find_frontier(const AssetData& data, std::uint32_t count);

}  // namespace sunder::detail
