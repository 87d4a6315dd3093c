#pragma once

#include <sunder/blow.hpp>

#include "base/memory.hpp"

#include <cstdint>
#include <utility>

namespace sunder::detail {

/// A body's working arrays for blows. They keep their memory, so that a warmed-up blow allocates nothing.
struct Workspace {
    explicit Workspace(Memory* memory)
        : marks(memory),
          reached(memory),
          paths(memory),
          waiting(memory),
          seeds(memory),
          visits(memory),
          searches(memory),
          turns(memory),
          groups(memory) {}

    /// For each fragment, its place in `paths` or `visits`. Each search leaves them all `no_index` again.
    Array<Index> marks;

    // For a reach query.
    struct Path {
        Index fragment = 0;
        double length = 0;
    };

    Array<Reached> reached;
    Array<Path> paths;
    Array<std::pair<double, Index>> waiting;

    // For the search for islands.
    struct Visit {
        Index fragment = 0;
        Index search = 0;
        Index next = no_index;  ///< In its search's queue.
    };

    struct Search {
        Index leader = 0;  ///< Itself, until it meets another.
        Index head = no_index;
        Index tail = no_index;
        Index group = no_index;  ///< In `groups`, once it has run out.
    };

    struct FoundIsland {
        Index lowest = no_index;
        Index count = 0;
        Index anchored_count = 0;
        std::uint64_t weight = 0;
        bool has_keeper = false;
        Index island = no_index;
    };

    Array<std::pair<Index, Index>> seeds;  ///< An island, and a fragment of it that has lost a bond or is new.
    Array<Visit> visits;
    Array<Search> searches;
    Array<Index> turns;
    Array<FoundIsland> groups;
};

}  // namespace sunder::detail
