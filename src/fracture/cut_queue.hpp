// The priority queue of the pieces that a hierarchy may still cut.
#pragma once

#include "base/memory.hpp"

#include <set>
#include <tuple>

namespace sunder::detail {

/// A piece of a higher urgency is cut before any piece of a lower one, whatever their priorities.
enum class Urgency : std::uint8_t {
    usual,
    hides_opening,  ///< Its hull fills a doorway, a handle or the like, which a collider must leave open.
    oversize,       ///< It is far larger than a fragment should be.
};

struct CutRank {
    Urgency urgency = Urgency::usual;
    double priority = 0;  ///< The greatest goes first.
};

/// Unlike a heap, it can be read in order, which is how threads find the cuts that are coming.
class CutQueue {
public:
    struct Entry {
        CutRank rank;
        /// Among equal ranks the lowest goes first. A piece's first child inherits it, and the others get new ones.
        Index tie_break = 0;
        Index id = 0;  ///< Of the piece.

        bool operator<(const Entry& other) const {
            return std::tie(other.rank.urgency, other.rank.priority, tie_break) <
                   std::tie(rank.urgency, rank.priority, other.tie_break);
        }
    };

    explicit CutQueue(Memory* scratch) : entries_(scratch) {}

    bool empty() const { return entries_.empty(); }
    const Entry& front() const { return *entries_.begin(); }
    auto begin() const { return entries_.begin(); }
    auto end() const { return entries_.end(); }

    void push(const Entry& entry) { entries_.insert(entry); }
    void pop() { entries_.erase(entries_.begin()); }

    /// Gives every piece the rank `rank_of(id)`, which sorts the whole queue again.
    template <class RankOf>
    void rank_again(RankOf rank_of) {
        const Array<Entry> waiting(entries_.begin(), entries_.end(), entries_.get_allocator());
        entries_.clear();
        for (const Entry& entry : waiting) {
            push({rank_of(entry.id), entry.tie_break, entry.id});
        }
    }

private:
    std::pmr::set<Entry> entries_;
};

}  // namespace sunder::detail
