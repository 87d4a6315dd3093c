#include "body/apply/island_search.hpp"

#include <algorithm>
#include <tuple>

namespace sunder::detail {
namespace {

using Part = Workbench::Part;
using Seed = std::pair<Index, Index>;

/// Masses that only rounding tells apart are equal.
bool outranks(const Part& a, const Part& b) {
    const auto standing = [](const Part& part) { return std::pair{part.anchored_count > 0, part.has_keeper}; };
    if (standing(a) != standing(b)) return standing(a) > standing(b);
    return a.weight > b.weight + (b.weight >> 18U);
}

/// The part that keeps the island's id.
Part& choose_keeper(std::span<Part> parts) {
    const auto claim = [](const Part& part) {
        return std::tuple{part.anchored_count > 0, part.has_keeper, part.weight};
    };
    Part& best = *std::max_element(parts.begin(), parts.end(),
                                   [&](const Part& a, const Part& b) { return claim(a) < claim(b); });
    Part* chosen = &best;
    for (Part& part : parts) {
        if (!outranks(best, part) && part.lowest < chosen->lowest) chosen = &part;
    }
    return *chosen;
}

class IslandSplitter {
public:
    IslandSplitter(BodyData& body, Index island, Index keeper)
        : body_(body), bench_(body.bench), island_(island), keeper_(keeper) {}

    void split(std::span<const Seed> seeds, Journal& journal) {
        search_from(seeds);
        if (!bench_.parts.empty()) {
            measure_parts();
            give_ids(journal);
            move_fragments(journal);
        }
        for (const Workbench::Visit& visit : bench_.visits) {
            bench_.marks[visit.fragment] = no_index;
        }
    }

private:
    Index leader_of(Index search) {
        while (bench_.searches[search].leader != search) {
            search = bench_.searches[search].leader = bench_.searches[bench_.searches[search].leader].leader;
        }
        return search;
    }

    /// `no_index` for the rest of the island, where the search did not run out.
    Index part_of(Index fragment) {
        const Index visit = bench_.marks[fragment];
        return visit == no_index ? no_index : bench_.searches[leader_of(bench_.visits[visit].search)].part;
    }

    void queue(Index search, Index head, Index tail) {
        Workbench::Search& own = bench_.searches[search];
        (own.head == no_index ? own.head : bench_.visits[own.tail].next) = head;
        own.tail = tail;
    }

    void visit(Index fragment, Index search) {
        const Index place = count_of(bench_.visits);
        bench_.marks[fragment] = place;
        bench_.visits.push_back({fragment, search});
        queue(search, place, place);
    }

    void take_turn(Index search) {
        const Workbench::Visit next = bench_.visits[bench_.searches[search].head];
        bench_.searches[search].head = next.next;
        body_.for_each_bond(next.fragment, [&](Index bond, Index other) {
            if (!body_.is_unbroken(bond)) return;
            if (bench_.marks[other] == no_index) return visit(other, search);
            const Index met = leader_of(bench_.visits[bench_.marks[other]].search);
            if (met == search) return;
            bench_.searches[met].leader = search;
            queue(search, bench_.searches[met].head, bench_.searches[met].tail);
            --open_count_;
        });
        if (bench_.searches[search].head != no_index) return;
        bench_.searches[search].part = count_of(bench_.parts);
        bench_.parts.emplace_back();
        --open_count_;
    }

    void search_from(std::span<const Seed> seeds) {
        bench_.visits.clear();
        bench_.searches.clear();
        bench_.turns.clear();
        bench_.parts.clear();
        open_count_ = count_of(seeds);
        for (Index search = 0; search < seeds.size(); ++search) {
            bench_.searches.push_back({search});
            bench_.turns.push_back(search);
            visit(seeds[search].second, search);
        }
        const auto is_over = [&](Index search) {
            return bench_.searches[search].leader != search || bench_.searches[search].part != no_index;
        };
        while (open_count_ > 1) {
            for (const Index search : bench_.turns) {
                if (open_count_ > 1 && !is_over(search)) take_turn(search);
            }
            std::erase_if(bench_.turns, is_over);
        }
    }

    void count_into(Part& part, Index fragment) const {
        part.lowest = std::min(part.lowest, fragment);
        ++part.count;
        part.anchored_count += body_.fragments[fragment].hold != no_index ? 1 : 0;
        part.weight += body_.weight_of(fragment);
        part.has_keeper = part.has_keeper || fragment == keeper_;
    }

    void measure_parts() {
        for (const Workbench::Visit& visit : bench_.visits) {
            const Index part = part_of(visit.fragment);
            if (part != no_index) count_into(bench_.parts[part], visit.fragment);
        }

        const IslandState& whole = body_.islands[island_];
        Part rest{.count = whole.count, .anchored_count = whole.anchored_count, .weight = whole.weight};
        rest.has_keeper = keeper_ != no_index && body_.fragments[keeper_].island == island_;
        for (const Part& part : bench_.parts) {
            rest.count -= part.count;
            rest.anchored_count -= part.anchored_count;
            rest.weight -= part.weight;
            rest.has_keeper = rest.has_keeper && !part.has_keeper;
        }
        if (rest.count == 0) return;
        rest_stays_ = std::all_of(bench_.parts.begin(), bench_.parts.end(),
                                  [&](const Part& part) { return outranks(rest, part); });
        if (!rest_stays_) make_the_rest_a_part();
    }

    void make_the_rest_a_part() {
        const Index search = bench_.turns[0];
        Part rest;
        for (Index id = body_.islands[island_].first; id != no_index; id = body_.fragments[id].next) {
            if (part_of(id) != no_index) continue;
            if (bench_.marks[id] == no_index) visit(id, search);
            count_into(rest, id);
        }
        bench_.searches[search].part = count_of(bench_.parts);
        bench_.parts.push_back(rest);
    }

    void give_ids(Journal& journal) {
        Array<Part>& parts = bench_.parts;
        if (!rest_stays_) choose_keeper(parts).island = island_;

        Array<Index>& order = bench_.turns;
        order.clear();
        for (Index part = 0; part < parts.size(); ++part) {
            if (parts[part].island == no_index) order.push_back(part);
        }
        std::sort(order.begin(), order.end(), [&](Index a, Index b) { return parts[a].lowest < parts[b].lowest; });
        for (const Index part : order) {
            parts[part].island = count_of(body_.islands);
            body_.islands.push_back({.parent = island_});
            journal.island_created(parts[part].island);
        }
    }

    void move_fragments(Journal& journal) {
        bool any_moved = false;
        for (const Workbench::Visit& visit : bench_.visits) {
            const Index part = part_of(visit.fragment);
            if (part == no_index || bench_.parts[part].island == island_) continue;
            body_.leave_island(visit.fragment);
            body_.join_island(visit.fragment, bench_.parts[part].island);
            journal.fragment_changed(visit.fragment);
            any_moved = true;
        }
        if (any_moved) journal.island_reshaped(island_);
    }

    BodyData& body_;
    Workbench& bench_;
    Index island_;
    Index keeper_;
    Index open_count_ = 0;  ///< Searches that have neither run out nor been taken over.
    bool rest_stays_ = false;
};

}  // namespace

void split_islands(BodyData& body, Index keeper, Journal& journal) {
    Array<Seed>& seeds = body.bench.seeds;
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
