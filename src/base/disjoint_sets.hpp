#pragma once

#include "base/plain_array.hpp"

#include <algorithm>
#include <numeric>

namespace sunder::detail {

/// Union-find. A set is named by its lowest member, so the order of joins changes nothing.
class DisjointSets {
public:
    DisjointSets(Index count, Memory* memory) : parents_(count, memory) {
        std::iota(parents_.begin(), parents_.end(), Index{0});
    }

    Index find(Index member) {
        while (parents_[member] != member) {
            parents_[member] = parents_[parents_[member]];
            member = parents_[member];
        }
        return member;
    }

    /// False if the two were in one set already.
    bool join(Index a, Index b) {
        a = find(a);
        b = find(b);
        parents_[a < b ? b : a] = a < b ? a : b;
        return a != b;
    }

    /// For the corners of a mesh's faces, which are nearly always within two steps of their sets' names. That case
    /// takes no branch.
    void join(Index a, Index b, Index c) {
        Index* parents = parents_.data();
        const Index first = parents[parents[a]];
        const Index second = parents[parents[b]];
        const Index third = parents[parents[c]];
        if (((parents[first] ^ first) | (parents[second] ^ second) | (parents[third] ^ third)) != 0) {
            join(a, b);
            join(a, c);
            return;
        }
        const Index lowest = std::min({first, second, third});
        parents[first] = parents[second] = parents[third] = lowest;
        parents[a] = parents[b] = parents[c] = lowest;
    }

    /// For a member that is still alone, and not below `other`.
    void add_to(Index member, Index other) { parents_[member] = parents_[other]; }

    /// A lower member of its set, or itself if it is the lowest.
    Index parent_of(Index member) const { return parents_[member]; }

    /// Numbers the sets from 0, by lowest member, and returns how many there are.
    Index label(Array<Index>& labels) const {
        labels.resize(parents_.size());
        Index count = 0;
        for (Index member = 0; member < parents_.size(); ++member) {
            labels[member] = parents_[member] == member ? count++ : labels[parents_[member]];
        }
        return count;
    }

private:
    PlainArray<Index> parents_;
};

}  // namespace sunder::detail
