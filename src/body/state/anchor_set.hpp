// The boxes that anchor a body's fragments. They are remembered so that a fragment's children can be tested against
// them: only a child that one of the boxes still touches stays anchored.
#pragma once

#include "base/id_table.hpp"
#include "math/aabb.hpp"

namespace sunder::detail {

/// A node of a singly linked list: one anchor's box, in work space, and the link for the anchor before it.
struct AnchorLink {
    Aabb box;
    Index earlier = no_index;
};

/// Each anchored fragment has a chain of links, the latest first. Equal chains are stored once, and a link is freed
/// with its last user.
class AnchorSet {
public:
    AnchorSet(Index baked_count, Memory* memory) : chains_(baked_count, memory), links_(0, memory) {}

    /// The first link of the fragment's chain, or `no_index` if it is not anchored.
    Index chain_of(Index fragment) const { return chains_[fragment].value; }
    const AnchorLink& link(Index id) const { return links_[id].link; }

    /// Whether `accepts(box)` for any box of the chain.
    template <class Accepts>
    bool any_box(Index chain, Accepts accepts) const {
        for (; chain != no_index; chain = link(chain).earlier) {
            if (accepts(link(chain).box)) return true;
        }
        return false;
    }

    /// The chain with this box added at its front, or the same chain if it has the box already. Give the result to a
    /// fragment with `set_chain`, since a link that never had a user is never freed.
    Index extended(Index chain, const Aabb& box);
    /// The same for a link that is known to be new, with no search.
    Index add_link(const AnchorLink& link);
    void set_chain(Index fragment, Index chain);
    void trim();

private:
    struct CountedLink {
        AnchorLink link;
        Index users = 0;  ///< A reference count, of fragments and of later links.
    };

    IdTable<OptionalIndex> chains_;  ///< By fragment.
    IdTable<CountedLink> links_;
    Index next_link_ = 0;
};

}  // namespace sunder::detail
