// A body's state as plain lists, between the body and its stored bytes.
#pragma once

#include "body/state/body_data.hpp"

namespace sunder::detail {

struct Snapshot {
    explicit Snapshot(Memory* memory)
        : is_live(memory),
          trees(memory),
          replaced(memory),
          is_broken(memory),
          is_made_bond_live(memory),
          made_bonds(memory),
          worn(memory),
          islands(memory),
          holds(memory),
          held(memory),
          poses(memory),
          posed(memory) {}

    struct Replaced {
        Index parent = 0;
        Replacement children;
    };

    struct Worn {
        Index bond = 0;
        float health_fraction = 0;
    };

    /// Its fragments are those that unbroken bonds join to `lowest`.
    struct LiveIsland {
        Index id = 0;
        Index parent = no_index;
        Index lowest = 0;
    };

    struct Held {
        Index fragment = 0;
        Index hold = 0;
    };

    struct Posed {
        Index island = 0;
        Index pose = 0;
    };

    std::uint64_t asset_digest = 0;
    /// A release that cuts otherwise must still cut an older snapshot's fragments as its own release did.
    std::uint32_t cut_version = 0;
    Index frontier_size = 0;
    Index budget = 0;
    Index edit_count = 0;

    Array<std::uint8_t> is_live;  ///< For each fragment id.
    Array<BspTree> trees;
    Array<Replaced> replaced;  ///< By ascending parent: only the ancestors of live fragments.

    Array<std::uint8_t> is_broken;          ///< For each bond id.
    Array<std::uint8_t> is_made_bond_live;  ///< For each past the frontier's.
    Array<Bond> made_bonds;                 ///< The live ones. A surface bond has only its ends and its kind.
    Array<Worn> worn;

    Index island_id_count = 0;
    Array<LiveIsland> islands;
    Array<AnchorLink> holds;
    Array<Held> held;

    Array<Array<Matrix>> poses;  ///< In the order of the first island to have each.
    Array<Posed> posed;          ///< By ascending island.
};

Snapshot take_snapshot(const BodyData& body, Memory* scratch);

/// Cuts a new body of the snapshot's frontier again, and gives it the snapshot's bonds and islands.
/// False if the snapshot contradicts itself or the asset.
bool rebuild(BodyData& body, const Snapshot& snapshot, Memory* scratch);

}  // namespace sunder::detail
