// Which island each of a body's fragments is in, with each island's running totals and its pose.
#pragma once

#include <sunder/island.hpp>

#include "base/id_table.hpp"
#include "body/state/poses.hpp"

namespace sunder::detail {

/// What is summed over an island's fragments.
struct IslandTotals {
    Index count = 0;
    Index anchored_count = 0;
    std::uint64_t weight = 0;  ///< See `FragmentStore::weight_of`.

    void add(const IslandTotals& other) {
        count += other.count;
        anchored_count += other.anchored_count;
        weight += other.weight;
    }

    void subtract(const IslandTotals& other) {
        count -= other.count;
        anchored_count -= other.anchored_count;
        weight -= other.weight;
    }

    friend bool operator==(const IslandTotals&, const IslandTotals&) = default;
};

/// It only records membership. Deciding which fragments belong together is the job of `split_islands`.
///
/// An island is live while it has a fragment. Ids are consecutive, and none is used twice.
class IslandSet {
public:
    /// It starts with no island. `baked_count` is how many fragments the asset has.
    IslandSet(Index baked_count, Memory* memory);

    Index count() const { return count_; }
    Index next_id() const { return next_id_; }
    bool is_live(Index id) const { return islands_[id].totals.count > 0; }
    /// Of the live islands, ascending.
    Array<Index> ids(Memory* scratch) const;

    /// The island that the fragment is in, or `no_index`.
    Index of(Index fragment) const { return members_[fragment].island; }
    const IslandTotals& totals(Index id) const { return islands_[id].totals; }
    /// The island that it came off. It is `no_index` for the first, and for one that has been forgotten.
    Index parent_of(Index id) const { return islands_[id].parent; }
    /// What one fragment adds to its island's totals.
    IslandTotals totals_of_fragment(Index fragment) const { return members_[fragment].totals(); }
    /// Its public view.
    Island describe(Index id) const;

    /// Calls `visit(fragment)` for each of its fragments. No result may depend on their order.
    template <class Visit>
    void for_each_member(Index id, Visit visit) const {
        for (Index fragment = islands_[id].first; fragment != no_index; fragment = members_[fragment].next) {
            visit(fragment);
        }
    }

    /// Its fragments, ascending.
    Array<Index> members(Index id, Memory* scratch) const;

    /// Returns the id of a new, empty island, which has its parent's pose.
    Index add(Index parent);
    /// Erases the record of an island that has lost its last fragment.
    void forget(Index id);
    /// For loading a snapshot: passes over ids that have been used already.
    void skip_to(Index id);

    void add_fragment(Index fragment, Index id, std::uint64_t weight, bool is_anchored);
    void remove_fragment(Index fragment);
    void move_fragment(Index fragment, Index id);
    void set_anchored(Index fragment, bool is_anchored);

    /// Empty at rest.
    Pose pose(Index id) const { return poses_[islands_[id].pose]; }
    /// Equal for islands that share one pose.
    Index pose_slot(Index id) const { return islands_[id].pose; }
    void set_pose(Index id, Pose pose) { poses_.set(islands_.at(id).pose, pose); }
    void share_pose(Index id, Index other) { poses_.share(islands_.at(id).pose, pose_slot(other)); }

    /// How many islands past the asset's ids there could be, if every one of so many fragments became one.
    std::size_t max_sparse_islands(Index fragment_count) const;
    /// Makes room for every one of so many fragments to become an island, so that no blow has to allocate.
    void reserve_for(Index fragment_count) { islands_.reserve(max_sparse_islands(fragment_count)); }
    void trim(Index fragment_count);

private:
    struct Record {
        Index parent = no_index;
        Index first = no_index;  ///< The head of its list of fragments.
        Index pose = no_index;   ///< A slot of `poses_`.
        IslandTotals totals;
    };

    /// A fragment's place in its island's doubly linked list.
    struct Member {
        Index island = no_index;
        Index previous = no_index;
        Index next = no_index;
        bool is_anchored = false;
        std::uint64_t weight = 0;

        IslandTotals totals() const { return {1, is_anchored ? 1U : 0U, weight}; }
    };

    void link(Index fragment, Index id);
    void unlink(Index fragment);

    IdTable<Record> islands_;
    IdTable<Member> members_;  ///< By fragment.
    Poses poses_;
    Index count_ = 0;
    Index next_id_ = 0;
};

}  // namespace sunder::detail
