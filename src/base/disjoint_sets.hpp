// Union-find over the indices 0 to n - 1, for finding connected components.
#pragma once

#include "base/plain_array.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>

namespace sunder::detail {

/// Union-find with path halving. The root of a set is always its lowest member, so results do not depend on the order
/// of the joins. It follows that no member's parent is higher than the member.
class DisjointSets {
public:
    DisjointSets(Index count, Memory* memory) : parents_(count, memory) {
        std::iota(parents_.begin(), parents_.end(), Index{0});
    }

    Index find(Index member) {
        assert(member < parents_.size());
        while (parents_[member] != member) {
            parents_[member] = parents_[parents_[member]];
            member = parents_[member];
        }
        return member;
    }

    /// Merges the sets of `a` and `b`. Returns false if they were one set already.
    bool join(Index a, Index b) {
        a = find(a);
        b = find(b);
        parents_[a < b ? b : a] = a < b ? a : b;
        return a != b;
    }

    /// Merges three sets at once, as for the corners of a triangle. In a mesh, corners are nearly always within two
    /// steps of their roots, and that case needs no loop.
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

    /// A quicker join, for a `member` that is still alone in its set and is not lower than `other`.
    void add_to(Index member, Index other) {
        assert(other <= member && parents_[member] == member);
        parents_[member] = parents_[other];
    }

    /// A lower member of the same set, or the member itself if it is the root.
    Index parent_of(Index member) const { return parents_[member]; }

    /// Gives each member the number of its set, and returns how many sets there are. Sets are numbered from 0, in the
    /// order of their lowest members.
    Index label(Array<Index>& labels) const {
        labels.resize(parents_.size());
        Index count = 0;
        for (Index member = 0; member < parents_.size(); ++member) {
            assert(parents_[member] <= member);
            labels[member] = parents_[member] == member ? count++ : labels[parents_[member]];
        }
        return count;
    }

private:
    PlainArray<Index> parents_;
};

}  // namespace sunder::detail
