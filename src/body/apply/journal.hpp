// Records what changes while an edit is applied, and turns that into the `Outcome`. It also collects the seeds from
// which `split_islands` searches.
#pragma once

#include "body/state/body_data.hpp"

namespace sunder::detail {

/// Empties every list but keeps its capacity.
void clear(Outcome& outcome);

/// Changes may be recorded in any order, and more than once. `finish` sorts them and removes duplicates.
class Journal {
public:
    Journal(BodyData& body, Outcome& outcome, IslandScratch& scratch)
        : body_(body), out_(outcome), seeds_(scratch.seeds), watched_(scratch.watched) {
        watched_.clear();
    }

    Outcome& outcome() { return out_; }

    void fragment_created(Index id) { out_.fragments.created.push_back({FragmentId{id}}); }
    void fragment_changed(Index id) { out_.fragments.changed.push_back({FragmentId{id}}); }
    /// Call it before this fragment or any other leaves its island, since it records the form that it had.
    void fragment_retiring(Index id) { out_.fragments.retired.push_back(describe(id)); }

    void bond_created(Index id) { out_.bonds.created.push_back(BondId{id}); }
    /// It has lost health, and may be broken.
    void bond_worn(Index id);
    void bond_retired(Index id) { out_.bonds.retired.push_back(BondId{id}); }

    void island_created(Index id) { out_.islands.created.push_back({IslandId{id}}); }
    /// It has other fragments than before, or none.
    void island_reshaped(Index id);
    /// It has gained or lost its anchor.
    void island_anchoring_changed(Index id) { out_.islands.changed.push_back({IslandId{id}}); }
    /// Call it before an edit that may take an island's anchor away. If that happens, the island counts as detached.
    void watch_anchor_of(Index island);

    /// The fragment is new or has lost a bond, so `split_islands` must search from it.
    void may_split_at(Index fragment) { seeds_.push_back({body_.islands.of(fragment), fragment}); }

    /// Settles the islands that changed, and fills in and sorts the outcome's lists. False if nothing changed.
    bool finish();

private:
    FragmentChange describe(Index id) const;
    void finish_islands();
    void finish_batches();

    BodyData& body_;
    Outcome& out_;
    Array<IslandSeed>& seeds_;
    Array<Index>& watched_;
};

}  // namespace sunder::detail
