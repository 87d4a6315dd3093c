#include "body/state/anchor_set.hpp"

#include <cassert>

namespace sunder::detail {

Index AnchorSet::extended(Index chain, const Aabb& box) {
    const auto is_same = [&](const Aabb& other) { return other.low == box.low && other.high == box.high; };
    if (any_box(chain, is_same)) return chain;

    Index found = no_index;
    links_.for_each([&](Index id, const CountedLink& counted) {
        if (counted.link.earlier == chain && is_same(counted.link.box)) found = id;
    });
    return found != no_index ? found : add_link({box, chain});
}

Index AnchorSet::add_link(const AnchorLink& link) {
    if (link.earlier != no_index) ++links_.at(link.earlier).users;
    links_.at(next_link_).link = link;
    return next_link_++;
}

void AnchorSet::set_chain(Index fragment, Index chain) {
    Index old = chain_of(fragment);
    if (chain == no_index) {
        chains_.erase(fragment);
    } else {
        chains_.at(fragment).value = chain;
        ++links_.at(chain).users;
    }
    while (old != no_index) {
        assert(links_[old].users > 0);
        if (--links_.at(old).users > 0) return;
        const Index earlier = link(old).earlier;
        links_.erase(old);
        old = earlier;
    }
}

void AnchorSet::trim() {
    chains_.trim();
    links_.trim();
}

}  // namespace sunder::detail
