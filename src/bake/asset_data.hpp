#pragma once

#include <sunder/asset.hpp>

#include "bake/piece.hpp"
#include "math/scratch.hpp"

namespace sunder::detail {

/// What an `Asset` hides. Nothing in it changes once the bake has returned, but for the locked scratch pool.
struct AssetData {
    explicit AssetData(Memory* upstream)
        : memory(upstream), scratch_pool(&memory), subject(&memory), pieces(&memory), fragments(&memory) {}

    LockedMemory memory;
    mutable ScratchPool scratch_pool;

    Subject subject;
    Array<Piece> pieces;
    Array<Fragment> fragments;  ///< The public view of each piece, in model space.
    Frontier finest;
    BakeReport report;

    float relief = 0;
    float soften = 0;
    Index collider_points = 0;
    std::uint64_t look_key = 0;  ///< Covers all that a drawn mesh depends on, besides its own solid.
    std::uint64_t tags_key = 0;  ///< Covers the parts' tags, which are in a mesh only with its sources.
};

/// The ids that were live when there first were at least `count`, rising.
std::vector<FragmentId> frontier_ids(std::span<const Piece> pieces, std::uint32_t count);

/// The piece's collider, in work space and in scratch memory.
Polytope collider_of(const Piece& piece, const AssetData& data, Memory* scratch);

}  // namespace sunder::detail
