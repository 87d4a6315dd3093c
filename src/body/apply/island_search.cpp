#include "body/apply/island_search.hpp"

#include <algorithm>
#include <tuple>

namespace sunder::detail {
namespace {

using FoundIsland = Workspace::FoundIsland;
using Seed = std::pair<Index, Index>;

/// Masses that only rounding tells apart are equal.
bool outranks(const FoundIsland& a, const FoundIsland& b) {
    const auto standing = [](const FoundIsland& group) {
        return std::pair{group.anchored_count > 0, group.has_keeper};
    };
    if (standing(a) != standing(b)) return standing(a) > standing(b);
    return a.weight > b.weight + (b.weight >> 18U);
}

/// The part that keeps the island's id.
FoundIsland& choose_keeper(std::span<FoundIsland> groups) {
    const auto claim = [](const FoundIsland& group) {
        return std::tuple{group.anchored_count > 0, group.has_keeper, group.weight};
    };
    FoundIsland& best = *std::max_element(
        groups.begin(), groups.end(), [&](const FoundIsland& a, const FoundIsland& b) { return claim(a) < claim(b); });
    FoundIsland* chosen = &best;
    for (FoundIsland& group : groups) {
        if (!outranks(best, group) && group.lowest < chosen->lowest) chosen = &group;
    }
    return *chosen;
}

class IslandSplitter {
public:
    IslandSplitter(BodyData& body, Index island, Index keeper)
        : body_(body), workspace_(body.workspace), island_(island), keeper_(keeper) {}

    void split(std::span<const Seed> seeds, Journal& journal) {
        search_from(seeds);
        if (!workspace_.groups.empty()) {
            measure_groups();
            give_ids(journal);
            move_fragments(journal);
        }
        for (const Workspace::Visit& visit : workspace_.visits) {
            workspace_.marks[visit.fragment] = no_index;
        }
    }

private:
    Index leader_of(Index search) {
        while (workspace_.searches[search].leader != search) {
            search = workspace_.searches[search].leader =
                workspace_.searches[workspace_.searches[search].leader].leader;
        }
        return search;
    }

    /// `no_index` for the rest of the island, where the search did not run out.
    Index group_of(Index fragment) {
        const Index visit = workspace_.marks[fragment];
        return visit == no_index ? no_index : workspace_.searches[leader_of(workspace_.visits[visit].search)].group;
    }

    void queue(Index search, Index head, Index tail) {
        Workspace::Search& own = workspace_.searches[search];
        (own.head == no_index ? own.head : workspace_.visits[own.tail].next) = head;
        own.tail = tail;
    }

    void visit(Index fragment, Index search) {
        const Index place = count_of(workspace_.visits);
        workspace_.marks[fragment] = place;
        workspace_.visits.push_back({fragment, search});
        queue(search, place, place);
    }

    void take_turn(Index search) {
        const Workspace::Visit next = workspace_.visits[workspace_.searches[search].head];
        workspace_.searches[search].head = next.next;
        body_.for_each_bond(next.fragment, [&](Index bond, Index other) {
            if (!body_.is_unbroken(bond)) return;
            if (workspace_.marks[other] == no_index) return visit(other, search);
            const Index met = leader_of(workspace_.visits[workspace_.marks[other]].search);
            if (met == search) return;
            workspace_.searches[met].leader = search;
            queue(search, workspace_.searches[met].head, workspace_.searches[met].tail);
            --open_count_;
        });
        if (workspace_.searches[search].head != no_index) return;
        workspace_.searches[search].group = count_of(workspace_.groups);
        workspace_.groups.emplace_back();
        --open_count_;
    }

    void search_from(std::span<const Seed> seeds) {
        workspace_.visits.clear();
        workspace_.searches.clear();
        workspace_.turns.clear();
        workspace_.groups.clear();
        open_count_ = count_of(seeds);
        for (Index search = 0; search < seeds.size(); ++search) {
            workspace_.searches.push_back({search});
            workspace_.turns.push_back(search);
            visit(seeds[search].second, search);
        }
        const auto is_over = [&](Index search) {
            return workspace_.searches[search].leader != search || workspace_.searches[search].group != no_index;
        };
        while (open_count_ > 1) {
            for (const Index search : workspace_.turns) {
                if (open_count_ > 1 && !is_over(search)) take_turn(search);
            }
            std::erase_if(workspace_.turns, is_over);
        }
    }

    void count_into(FoundIsland& group, Index fragment) const {
        group.lowest = std::min(group.lowest, fragment);
        ++group.count;
        group.anchored_count += body_.fragments[fragment].hold != no_index ? 1 : 0;
        group.weight += body_.weight_of(fragment);
        group.has_keeper = group.has_keeper || fragment == keeper_;
    }

    void measure_groups() {
        for (const Workspace::Visit& visit : workspace_.visits) {
            const Index group = group_of(visit.fragment);
            if (group != no_index) count_into(workspace_.groups[group], visit.fragment);
        }

        const IslandState& whole = body_.islands[island_];
        FoundIsland rest{.count = whole.count, .anchored_count = whole.anchored_count, .weight = whole.weight};
        rest.has_keeper = keeper_ != no_index && body_.fragments[keeper_].island == island_;
        for (const FoundIsland& group : workspace_.groups) {
            rest.count -= group.count;
            rest.anchored_count -= group.anchored_count;
            rest.weight -= group.weight;
            rest.has_keeper = rest.has_keeper && !group.has_keeper;
        }
        if (rest.count == 0) return;
        rest_stays_ = std::all_of(workspace_.groups.begin(), workspace_.groups.end(),
                                  [&](const FoundIsland& group) { return outranks(rest, group); });
        if (!rest_stays_) make_the_rest_a_group();
    }

    void make_the_rest_a_group() {
        const Index search = workspace_.turns[0];
        FoundIsland rest;
        for (Index id = body_.islands[island_].first; id != no_index; id = body_.fragments[id].next) {
            if (group_of(id) != no_index) continue;
            if (workspace_.marks[id] == no_index) visit(id, search);
            count_into(rest, id);
        }
        workspace_.searches[search].group = count_of(workspace_.groups);
        workspace_.groups.push_back(rest);
    }

    void give_ids(Journal& journal) {
        Array<FoundIsland>& groups = workspace_.groups;
        if (!rest_stays_) choose_keeper(groups).island = island_;

        Array<Index>& order = workspace_.turns;
        order.clear();
        for (Index group = 0; group < groups.size(); ++group) {
            if (groups[group].island == no_index) order.push_back(group);
        }
        std::sort(order.begin(), order.end(), [&](Index a, Index b) { return groups[a].lowest < groups[b].lowest; });
        for (const Index group : order) {
            groups[group].island = count_of(body_.islands);
            body_.islands.push_back({.parent = island_});
            journal.island_created(groups[group].island);
        }
    }

    void move_fragments(Journal& journal) {
        bool any_moved = false;
        for (const Workspace::Visit& visit : workspace_.visits) {
            const Index group = group_of(visit.fragment);
            if (group == no_index || workspace_.groups[group].island == island_) continue;
            body_.leave_island(visit.fragment);
            body_.join_island(visit.fragment, workspace_.groups[group].island);
            journal.fragment_changed(visit.fragment);
            any_moved = true;
        }
        if (any_moved) journal.island_reshaped(island_);
    }

    BodyData& body_;
    Workspace& workspace_;
    Index island_;
    Index keeper_;
    Index open_count_ = 0;  ///< Searches that have neither run out nor been taken over.
    bool rest_stays_ = false;
};

}  // namespace

void split_islands(BodyData& body, Index keeper, Journal& journal) {
    Array<Seed>& seeds = body.workspace.seeds;
    std::sort(seeds.begin(), seeds.end());
    seeds.erase(std::unique(seeds.begin(), seeds.end()), seeds.end());
    for (auto first = seeds.begin(); first != seeds.end();) {
        const Index island = first->first;
        const auto end = std::lower_bound(first, seeds.end(), Seed{island + 1, 0});
        IslandSplitter(body, island, keeper).split({first, end}, journal);
        first = end;
    }
    seeds.clear();
}

}  // namespace sunder::detail
