// The working arrays of one call on a body. They keep their memory from call to call, so that a warmed-up blow
// allocates nothing. Nothing in them means anything between calls.
#pragma once

#include <sunder/blow.hpp>

#include "body/state/edit_record.hpp"
#include "body/state/island_set.hpp"

#include <cstdint>
#include <utility>

namespace sunder::detail {

/// A number for each fragment that a graph search has visited. A search must unmark them all before it returns, which
/// takes time for what it visited and not for the whole body.
class FragmentMarks {
public:
    explicit FragmentMarks(Memory* memory) : marks_(0, memory) {}
    /// With an array for the asset's fragments, which is quicker than hashing, but takes time and memory to make.
    FragmentMarks(Index baked_count, Memory* memory) : marks_(baked_count, memory) { marks_.fill_dense(); }

    /// `no_index` unless it is marked.
    Index operator[](Index fragment) const { return marks_[fragment].value; }
    void mark(Index fragment, Index number) { marks_.add(fragment).value = number; }
    void unmark(Index fragment) { marks_.erase(fragment); }

    void reserve_for(Index shard_count) { marks_.reserve(shard_count); }
    void trim(Index shard_count) { marks_.trim(shard_count); }

private:
    IdTable<OptionalIndex> marks_;
};

/// For `find_reach`.
struct ReachScratch {
    explicit ReachScratch(Memory* memory) : reached(memory), paths(memory), waiting(memory) {}

    /// The length of the shortest path along bonds from the fragment that a projectile struck to this one.
    struct Path {
        Index fragment = 0;
        double length = 0;
    };

    Array<Reached> reached;  ///< The result.
    Array<Path> paths;
    Array<std::pair<double, Index>> waiting;  ///< The heap of Dijkstra's search.
};

/// A fragment that has lost a bond or is new, so that its island may have come apart there.
struct IslandSeed {
    Index island = 0;
    Index fragment = 0;

    friend auto operator<=>(const IslandSeed&, const IslandSeed&) = default;
};

/// For `split_islands`.
struct IslandScratch {
    explicit IslandScratch(Memory* memory)
        : watched(memory), seeds(memory), visits(memory), searches(memory), turns(memory), groups(memory) {}

    /// A fragment that a search has found. Each search's queue is a linked list of these.
    struct Visit {
        Index fragment = 0;
        Index search = 0;
        Index next = no_index;  ///< In its search's queue.
    };

    /// A breadth-first search from one seed.
    struct Search {
        Index leader = 0;  ///< Its parent in a union-find: itself, until another search takes it over.
        Index head = no_index;
        Index tail = no_index;
        Index group = no_index;  ///< In `groups`, once its queue is empty.
    };

    /// A connected component of the unbroken bonds, which will be an island.
    struct Group {
        IslandTotals totals;
        Index lowest = no_index;  ///< Of its fragments' ids.
        bool has_keeper = false;
        Index island = no_index;
        Aabb surroundings{};  ///< Where the batches of its old island may change if it leaves.
    };

    Array<Index> watched;  ///< See `Journal::watch_anchor_of`.
    Array<IslandSeed> seeds;
    Array<Visit> visits;
    Array<Search> searches;
    Array<Index> turns;  ///< The searches that are still running, which take one step each in turn.
    Array<Group> groups;
};

/// A body has one for its changes, and a pool of them for const calls, which may run on several threads at once.
struct BodyScratch {
    explicit BodyScratch(Memory* memory) : BodyScratch(FragmentMarks(memory), memory) {}
    BodyScratch(FragmentMarks its_marks, Memory* memory)
        : edit(memory), marks(std::move(its_marks)), reach(memory), islands(memory) {}

    EditRecord edit;
    FragmentMarks marks;
    ReachScratch reach;
    IslandScratch islands;
};

}  // namespace sunder::detail
