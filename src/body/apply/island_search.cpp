#include "body/apply/island_search.hpp"

#include "body/apply/mark_batches.hpp"

#include <algorithm>
#include <cassert>
#include <tuple>
#include <utility>

namespace sunder::detail {
namespace {

using IslandGroup = IslandScratch::Group;

/// Whether `a` has a clearly better claim than `b` to keep the island's id. Masses within about four parts in a million
/// count as equal, so that rounding does not decide between symmetric halves.
bool outranks(const IslandGroup& a, const IslandGroup& b) {
    const auto claim = [](const IslandGroup& group) {
        return std::pair{group.totals.anchored_count > 0, group.has_keeper};
    };
    if (claim(a) != claim(b)) return claim(a) > claim(b);
    return a.totals.weight > b.totals.weight + (b.totals.weight >> 18U);
}

/// The group that keeps the island's id.
IslandGroup& group_that_keeps_id(std::span<IslandGroup> groups) {
    const auto claim = [](const IslandGroup& group) {
        return std::tuple{group.totals.anchored_count > 0, group.has_keeper, group.totals.weight};
    };
    IslandGroup& best = *std::max_element(groups.begin(), groups.end(),
                                          [&](const auto& a, const auto& b) { return claim(a) < claim(b); });
    IslandGroup* chosen = &best;
    for (IslandGroup& group : groups) {
        if (!outranks(best, group) && group.lowest < chosen->lowest) chosen = &group;
    }
    return *chosen;
}

/// Splits one island. A search that finishes has found a whole group. "The rest" is the group of the one search that
/// was left unfinished, which is usually the largest and is never listed unless it has to move.
class IslandSplitter {
public:
    IslandSplitter(BodyData& body, Index island, Index keeper, BodyScratch& scratch)
        : body_(body),
          marks_(scratch.marks),
          visits_(scratch.islands.visits),
          searches_(scratch.islands.searches),
          turns_(scratch.islands.turns),
          groups_(scratch.islands.groups),
          island_(island),
          keeper_(keeper) {}

    void split(std::span<const IslandSeed> seeds, Journal& journal) {
        search_from(seeds);
        if (!groups_.empty()) {
            measure_groups();
            give_ids(journal);
            move_fragments(journal);
        }
        for (const IslandScratch::Visit& visit : visits_) {
            marks_.unmark(visit.fragment);
        }
    }

private:
    /// Union-find, with path halving.
    Index leader_of(Index search) {
        while (searches_[search].leader != search) {
            search = searches_[search].leader = searches_[searches_[search].leader].leader;
        }
        return search;
    }

    /// The group that a visited fragment is in, or `no_index` if it is in the rest.
    Index group_of(const IslandScratch::Visit& visit) { return searches_[leader_of(visit.search)].group; }

    /// Appends a linked run of visits to a search's queue.
    void enqueue(Index search, Index head, Index tail) {
        IslandScratch::Search& own = searches_[search];
        (own.head == no_index ? own.head : visits_[own.tail].next) = head;
        own.tail = tail;
    }

    /// A fragment's mark is its place in `visits_`.
    void visit(Index fragment, Index search) {
        assert(marks_[fragment] == no_index && body_.islands.of(fragment) == island_);
        const Index place = count_of(visits_);
        marks_.mark(fragment, place);
        visits_.push_back({fragment, search});
        enqueue(search, place, place);
    }

    /// Expands one fragment from the search's queue. It takes over any other search that it meets.
    void take_turn(Index search) {
        const IslandScratch::Visit next = visits_[searches_[search].head];
        searches_[search].head = next.next;
        body_.bonds.for_each_unbroken_at(next.fragment, [&](Index /*bond*/, Index other) {
            const Index mark = marks_[other];
            if (mark == no_index) return visit(other, search);
            const Index met = leader_of(visits_[mark].search);
            if (met == search) return;
            assert(searches_[met].group == no_index);
            searches_[met].leader = search;
            enqueue(search, searches_[met].head, searches_[met].tail);
            --open_count_;
        });
        if (searches_[search].head != no_index) return;
        searches_[search].group = count_of(groups_);
        groups_.emplace_back();
        --open_count_;
    }

    void search_from(std::span<const IslandSeed> seeds) {
        visits_.clear();
        searches_.clear();
        turns_.clear();
        groups_.clear();
        open_count_ = count_of(seeds);
        for (Index search = 0; search < seeds.size(); ++search) {
            searches_.push_back({search});
            turns_.push_back(search);
            visit(seeds[search].fragment, search);
        }
        const auto is_over = [&](Index search) {
            return searches_[search].leader != search || searches_[search].group != no_index;
        };
        while (open_count_ > 1) {
            for (const Index search : turns_) {
                if (open_count_ > 1 && !is_over(search)) take_turn(search);
            }
            std::erase_if(turns_, is_over);
        }
    }

    void count_into(IslandGroup& group, Index fragment) const {
        group.totals.add(body_.islands.totals_of_fragment(fragment));
        group.lowest = std::min(group.lowest, fragment);
        group.has_keeper = group.has_keeper || fragment == keeper_;
    }

    /// The rest's totals are the island's minus those of the groups. Its fragments are listed only if it might not keep
    /// the island's id.
    void measure_groups() {
        for (const IslandScratch::Visit& visit : visits_) {
            const Index group = group_of(visit);
            if (group != no_index) count_into(groups_[group], visit.fragment);
        }
        IslandGroup rest{.totals = body_.islands.totals(island_)};
        rest.has_keeper = keeper_ != no_index && body_.islands.of(keeper_) == island_;
        for (const IslandGroup& group : groups_) {
            rest.totals.subtract(group.totals);
            rest.has_keeper = rest.has_keeper && !group.has_keeper;
        }
        if (rest.totals.count == 0) return;
        const auto is_outranked = [&](const IslandGroup& group) { return outranks(rest, group); };
        rest_stays_ = std::all_of(groups_.begin(), groups_.end(), is_outranked);
        if (!rest_stays_) make_the_rest_a_group();
    }

    void make_the_rest_a_group() {
        assert(turns_.size() == 1);
        const Index search = turns_[0];
        IslandGroup rest;
        body_.islands.for_each_member(island_, [&](Index id) {
            if (marks_[id] == no_index) visit(id, search);
            if (group_of(visits_[marks_[id]]) == no_index) count_into(rest, id);
        });
        searches_[search].group = count_of(groups_);
        groups_.push_back(rest);
    }

    void give_ids(Journal& journal) {
        if (!rest_stays_) group_that_keeps_id(groups_).island = island_;
        Array<Index>& order = turns_;  // The searches are over, so this is free.
        order.clear();
        for (Index group = 0; group < groups_.size(); ++group) {
            if (groups_[group].island == no_index) order.push_back(group);
        }
        std::sort(order.begin(), order.end(), [&](Index a, Index b) { return groups_[a].lowest < groups_[b].lowest; });
        for (const Index group : order) {
            groups_[group].island = body_.islands.add(island_);
            journal.island_created(groups_[group].island);
        }
    }

    void move_fragments(Journal& journal) {
        const bool is_divided = body_.batches.is_divided(island_);
        bool any_moved = false;
        for (const IslandScratch::Visit& visit : visits_) {
            const Index group = group_of(visit);
            if (group == no_index || groups_[group].island == island_) continue;
            if (is_divided) add_neighbourhood(body_, visit.fragment, groups_[group].surroundings);
            body_.move_to_island(visit.fragment, groups_[group].island);
            journal.fragment_changed(visit.fragment);
            any_moved = true;
        }
        if (any_moved) journal.island_reshaped(island_);
        if (is_divided) mark_surroundings();
    }

    /// What one blow frees is usually close together, and is then marked at once.
    void mark_surroundings() {
        Aabb all;
        float widest = 0;
        for (const IslandGroup& group : groups_) {
            if (group.island == island_) continue;
            all.add(group.surroundings);
            widest = std::max(widest, group.surroundings.diagonal());
        }
        if (widest > 0 && all.diagonal() <= 2 * widest) return body_.batches.mark_widely(island_, all);
        for (const IslandGroup& group : groups_) {
            body_.batches.mark_widely(island_, group.surroundings);
        }
    }

    BodyData& body_;
    FragmentMarks& marks_;
    Array<IslandScratch::Visit>& visits_;
    Array<IslandScratch::Search>& searches_;
    Array<Index>& turns_;
    Array<IslandGroup>& groups_;
    Index island_;
    Index keeper_;
    Index open_count_ = 0;  ///< Searches that have neither finished nor been taken over.
    bool rest_stays_ = false;
};

}  // namespace

void split_islands(BodyData& body, Index keeper, Journal& journal, BodyScratch& scratch) {
    const ProfileScope profiled(body.profiler, "sunder.islands");
    Array<IslandSeed>& seeds = scratch.islands.seeds;
    const auto key = [](IslandSeed seed) { return (std::uint64_t{seed.island} << 32U) | seed.fragment; };
    std::sort(seeds.begin(), seeds.end(), [&](IslandSeed a, IslandSeed b) { return key(a) < key(b); });
    seeds.erase(std::unique(seeds.begin(), seeds.end()), seeds.end());
    for (auto first = seeds.begin(); first != seeds.end();) {
        const Index island = first->island;
        const auto end = std::lower_bound(first, seeds.end(), IslandSeed{island + 1, 0});
        IslandSplitter(body, island, keeper, scratch).split({first, end}, journal);
        first = end;
    }
    seeds.clear();
}

}  // namespace sunder::detail
