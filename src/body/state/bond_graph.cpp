#include "body/state/bond_graph.hpp"

#include <utility>

namespace sunder::detail {

BondGraph::BondGraph(const FrontierIndex& frontier, Memory* memory)
    : frontier_(&frontier),
      frontier_health_(frontier.frontier().bonds.size(), 1, memory),
      own_(0, memory),
      first_own_(0, memory),
      next_id_(count_of(frontier_health_)) {}

Array<Index> BondGraph::ids(Memory* scratch) const {
    Array<Index> all(scratch);
    for (Index id = 0; id < frontier_count(); ++id) {
        if (contains(id)) all.push_back(id);
    }
    append(all, own_.ids_where([](const OwnBond& /*own*/) { return true; }, scratch));
    return all;
}

void BondGraph::set_health(Index id, float health) {
    assert(contains(id) && health >= 0 && health <= 1);
    (id < frontier_count() ? frontier_health_[id] : own_.at(id).health) = health;
}

Index BondGraph::add(const Bond& bond, float health) {
    assert(bond.a < bond.b && health >= 0 && health <= 1);
    const Index after_a = std::exchange(first_own_.at(static_cast<Index>(bond.a)).value, next_id_);
    const Index after_b = std::exchange(first_own_.at(static_cast<Index>(bond.b)).value, next_id_);
    own_.add(next_id_) = {bond, health, {after_a, after_b}};
    return next_id_++;
}

void BondGraph::remove(Index id) {
    assert(contains(id));
    if (id < frontier_count()) {
        frontier_health_[id] = removed;
        return;
    }
    const Bond& bond = own_[id].bond;
    unlink(id, static_cast<Index>(bond.a));
    unlink(id, static_cast<Index>(bond.b));
    own_.erase(id);
}

void BondGraph::unlink(Index id, Index fragment) {
    const auto link_after = [&](Index earlier) -> Index& {
        OwnBond& own = own_.at(earlier);
        return own.next[own.side_of(fragment)];
    };
    Index& head = first_own_.at(fragment).value;
    Index* link = &head;
    while (*link != id) {
        assert(*link != no_index);
        link = &link_after(*link);
    }
    *link = link_after(id);
    if (head == no_index) first_own_.erase(fragment);
}

void BondGraph::skip_to(Index id) {
    assert(id >= next_id_);
    next_id_ = id;
}

void BondGraph::trim() {
    own_.trim();
    first_own_.trim();
}

}  // namespace sunder::detail
