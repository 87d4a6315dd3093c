// A body's state as plain lists, which is the step between a body and its stored bytes. It stores the results of cuts
// and not their planes, so loading one cuts nothing, fits no hull and finds no bond. It has only what is live.
#pragma once

#include "body/state/body_data.hpp"

namespace sunder::detail {

struct Snapshot {
    /// Shards' pieces go in `shard_memory`, so that a body can take them over without a copy.
    Snapshot(Memory* scratch, Memory* its_shard_memory)
        : shard_memory(its_shard_memory),
          is_baked_live(scratch),
          shards(scratch),
          is_asset_bond_broken(scratch),
          worn_asset_bonds(scratch),
          own_bonds(scratch),
          islands(scratch),
          anchor_links(scratch),
          anchored(scratch),
          footing(scratch),
          poses(scratch),
          posed(scratch) {}

    struct Shard {
        Index id = 0;
        Index baked_ancestor = 0;
        Piece piece;  ///< With its parent and its depth.
        MassProperties mass;
        Polytope hull;                 ///< If its cell is deferred. It is empty if it is still to be fitted.
        Index collider_of = no_index;  ///< As for `FragmentStore::add_shard`.
    };

    struct WornBond {
        Index id = 0;
        float health = 0;
    };

    struct OwnBond {
        Index id = 0;
        Bond bond;
        float health = 1;
    };

    /// Its fragments are those that unbroken bonds join to `lowest`.
    struct LiveIsland {
        Index id = 0;
        Index parent = no_index;
        Index lowest = 0;
    };

    struct Anchored {
        Index fragment = 0;
        Index chain = 0;  ///< In `anchor_links`.
    };

    struct Posed {
        Index island = 0;
        Index pose = 0;  ///< In `poses`.
    };

    Memory* shard_memory;

    std::uint64_t asset_digest = 0;
    Index frontier_size = 0;
    Index budget = 0;
    Index edit_count = 0;

    // All the lists are by ascending id.

    Index next_fragment_id = 0;
    Array<std::uint8_t> is_baked_live;  ///< For each of the asset's fragments.
    Array<Shard> shards;                ///< Only when loading. A body's shards are written from where they are.

    /// The asset stores the bonds of its finest frontier, so a body of that one needs only their health. The bonds of
    /// a coarser frontier were found when the body was made, so they are among its own.
    Index next_bond_id = 0;
    Array<std::uint8_t> is_asset_bond_broken;
    Array<WornBond> worn_asset_bonds;
    Array<OwnBond> own_bonds;

    Index next_island_id = 0;
    Array<LiveIsland> islands;
    Array<AnchorLink> anchor_links;  ///< Each comes after its `earlier`.
    Array<Anchored> anchored;
    Array<Footing::Entry> footing;
    Index footing_edit_count = 0;

    Array<Array<Matrix>> poses;  ///< In the order of the first island to have each.
    Array<Posed> posed;
};

inline bool is_finest_frontier(const AssetData& baked, std::size_t frontier_size) {
    return frontier_size == baked.finest.fragments.size();
}

/// All of the body but its shards.
Snapshot take_snapshot(const BodyData& body, Memory* scratch);

/// Fills a body that has no fragment yet, and takes the snapshot's pieces. False if the snapshot contradicts itself or
/// the asset, and then the body may only be destroyed.
bool load_snapshot(BodyData& body, Snapshot& snapshot, Memory* scratch);

}  // namespace sunder::detail
