// A body's bonds, as a graph over its live fragments, with the health that each has left.
#pragma once

#include "base/id_table.hpp"
#include "bonds/frontier_index.hpp"

#include <array>
#include <cassert>

namespace sunder::detail {

/// The first ids are the bonds of the frontier, whose shapes and adjacency lists are shared with other bodies. The
/// bonds that the body makes take the ids after those, and are in a linked list at each of their ends.
///
/// A broken bond stays in the graph, since its fragments still touch. A bond is removed only with one of its ends.
class BondGraph {
public:
    /// The frontier's bonds start at full health. The index must outlive the graph.
    BondGraph(const FrontierIndex& frontier, Memory* memory);

    Index next_id() const { return next_id_; }
    /// The ids below this are the frontier's.
    Index frontier_count() const { return count_of(frontier_health_); }
    bool contains(Index id) const { return health(id) != removed; }
    /// Ascending.
    Array<Index> ids(Memory* scratch) const;

    const Bond& operator[](Index id) const {
        assert(contains(id));
        return id < frontier_count() ? frontier_->frontier().bonds[id] : own_[id].bond;
    }

    /// A fraction of its full health: 1 when it is whole, and 0 when it is broken.
    float health(Index id) const { return id < frontier_count() ? frontier_health_[id] : own_[id].health; }
    bool is_unbroken(Index id) const { return health(id) > 0; }

    /// Calls `visit(bond, other end)` for each of a live fragment's bonds, broken or not. No result may depend on their
    /// order, which a snapshot does not keep. `visit` may change health, but must not add or remove a bond.
    template <class Visit>
    void for_each_at(Index fragment, Visit visit) const {
        walk(fragment, [&](Index id, Index other, float left) {
            if (left != removed) visit(id, other);
        });
    }

    /// The same for those that are not broken.
    template <class Visit>
    void for_each_unbroken_at(Index fragment, Visit visit) const {
        walk(fragment, [&](Index id, Index other, float left) {
            if (left > 0) visit(id, other);
        });
    }

    void set_health(Index id, float health);
    /// Returns its id.
    Index add(const Bond& bond, float health);
    void remove(Index id);
    /// For loading a snapshot: passes over ids that have been used already.
    void skip_to(Index id);
    void trim();

private:
    /// Stored as the health of a bond that is not in the graph.
    static constexpr float removed = -1;

    struct OwnBond {
        Bond bond;
        float health = removed;
        std::array<Index, 2> next{no_index, no_index};  ///< In the list of its end `a`, and of its end `b`.

        std::size_t side_of(Index fragment) const { return bond.a == FragmentId{fragment} ? 0 : 1; }
    };

    template <class Visit>
    SUNDER_FORCE_INLINE void walk(Index fragment, Visit visit) const {
        for (const FrontierIndex::Link& link : frontier_->links_of(fragment)) {
            visit(link.bond, link.other, frontier_health_[link.bond]);
        }
        for (Index id = first_own_[fragment].value; id != no_index;) {
            const OwnBond& own = own_[id];
            const std::size_t side = own.side_of(fragment);
            visit(id, static_cast<Index>(side == 0 ? own.bond.b : own.bond.a), own.health);
            id = own.next[side];
        }
    }

    void unlink(Index id, Index fragment);

    const FrontierIndex* frontier_;
    Array<float> frontier_health_;
    IdTable<OwnBond> own_;
    IdTable<OptionalIndex> first_own_;  ///< By fragment: the head of its list.
    Index next_id_;
};

}  // namespace sunder::detail
