#include "body/state/island_set.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace sunder::detail {

IslandSet::IslandSet(Index baked_count, Memory* memory)
    : islands_(baked_count, memory), members_(baked_count, memory), poses_(memory) {
    members_.fill_dense();
}

Array<Index> IslandSet::ids(Memory* scratch) const {
    Array<Index> live = islands_.ids_where([](const Record& island) { return island.totals.count > 0; }, scratch);
    assert(live.size() == count_);
    return live;
}

Island IslandSet::describe(Index id) const {
    const Record& island = islands_[id];
    return {IslandId{id}, IslandId{island.parent}, island.totals.count, island.totals.anchored_count > 0};
}

Array<Index> IslandSet::members(Index id, Memory* scratch) const {
    Array<Index> fragments(scratch);
    fragments.reserve(totals(id).count);
    for_each_member(id, [&](Index fragment) { fragments.push_back(fragment); });
    assert(fragments.size() == totals(id).count);
    std::sort(fragments.begin(), fragments.end());
    return fragments;
}

Index IslandSet::add(Index parent) {
    islands_.add(next_id_).parent = parent;
    if (parent != no_index) share_pose(next_id_, parent);
    return next_id_++;
}

void IslandSet::forget(Index id) {
    assert(!is_live(id));
    poses_.discard(islands_.at(id).pose);
    islands_.erase(id);
}

void IslandSet::skip_to(Index id) {
    assert(id >= next_id_);
    next_id_ = id;
}

void IslandSet::add_fragment(Index fragment, Index id, std::uint64_t weight, bool is_anchored) {
    assert(of(fragment) == no_index);
    members_.add(fragment) = {.is_anchored = is_anchored, .weight = weight};
    link(fragment, id);
}

void IslandSet::remove_fragment(Index fragment) {
    unlink(fragment);
    members_.erase(fragment);
}

void IslandSet::move_fragment(Index fragment, Index id) {
    unlink(fragment);
    link(fragment, id);
}

void IslandSet::set_anchored(Index fragment, bool is_anchored) {
    assert(of(fragment) != no_index);
    Member& member = members_.at(fragment);
    IslandTotals& sums = islands_.at(member.island).totals;
    sums.subtract(member.totals());
    member.is_anchored = is_anchored;
    sums.add(member.totals());
}

void IslandSet::link(Index fragment, Index id) {
    assert(id < next_id_);
    Member& member = members_.at(fragment);
    Record& island = islands_.at(id);
    member.island = id;
    member.previous = no_index;
    member.next = std::exchange(island.first, fragment);
    if (member.next != no_index) members_.at(member.next).previous = fragment;
    if (island.totals.count == 0) ++count_;
    island.totals.add(member.totals());
}

void IslandSet::unlink(Index fragment) {
    assert(of(fragment) != no_index);
    const Member& member = members_[fragment];
    Record& island = islands_.at(member.island);
    (member.previous == no_index ? island.first : members_.at(member.previous).next) = member.next;
    if (member.next != no_index) members_.at(member.next).previous = member.previous;
    island.totals.subtract(member.totals());
    if (island.totals.count == 0) --count_;
}

std::size_t IslandSet::max_sparse_islands(Index fragment_count) const {
    const std::size_t end_id = std::size_t{next_id_} + (fragment_count - count_);
    const std::size_t first_sparse_id = std::max(next_id_, islands_.dense_count());
    return islands_.sparse_count() + (std::max(end_id, first_sparse_id) - first_sparse_id);
}

void IslandSet::trim(Index fragment_count) {
    members_.trim();
    islands_.trim(max_sparse_islands(fragment_count));
}

}  // namespace sunder::detail
