#include "body/apply/journal.hpp"

#include "body/apply/bounds.hpp"
#include "body/apply/wounds.hpp"

#include <algorithm>
#include <type_traits>

namespace sunder::detail {
namespace {

template <class T>
Index id_of(const T& entry) {
    if constexpr (std::is_enum_v<T>) {
        return static_cast<Index>(entry);
    } else {
        return static_cast<Index>(entry.id);
    }
}

constexpr auto has_lower_id = [](const auto& a, const auto& b) { return id_of(a) < id_of(b); };

/// Sorts by id and removes duplicates. Entries with the same id are equal, so it does not matter which one stays.
template <class T>
void sort_unique(std::vector<T>& list) {
    std::sort(list.begin(), list.end(), has_lower_id);
    const auto has_same_id = [](const T& a, const T& b) { return id_of(a) == id_of(b); };
    list.erase(std::unique(list.begin(), list.end(), has_same_id), list.end());
}

/// The same for all three lists. What was created is not also listed as changed.
template <class T>
void sort_unique(Changes<T>& changes) {
    sort_unique(changes.created);
    sort_unique(changes.changed);
    sort_unique(changes.retired);
    if (changes.created.empty()) return;
    std::erase_if(changes.changed, [&](const T& entry) {
        return std::binary_search(changes.created.begin(), changes.created.end(), entry, has_lower_id);
    });
}

template <class T>
void clear(Changes<T>& changes) {
    changes.created.clear();
    changes.changed.clear();
    changes.retired.clear();
}

template <class T>
bool is_empty(const Changes<T>& changes) {
    return changes.created.empty() && changes.changed.empty() && changes.retired.empty();
}

}  // namespace

void clear(Outcome& outcome) {
    outcome.reached = 0;
    outcome.gave_way = 0;
    outcome.broken.clear();
    clear(outcome.fragments);
    clear(outcome.bonds);
    clear(outcome.islands);
    clear(outcome.batches);
    outcome.ejecta.clear();
    outcome.channels.clear();
    outcome.detached.clear();
    outcome.entry.reset();
    outcome.exit.reset();
    outcome.wall_area = 0;
    outcome.wounds.clear();
    outcome.detail_bounds.clear();
    outcome.detail_cavities.clear();
    outcome.detail_cavity_planes.clear();
    outcome.detail_kept.clear();
    outcome.energy_spent = 0;
    outcome.energy_left = 0;
    outcome.depth = 0;
    outcome.passages.clear();
    outcome.thrown.clear();
    outcome.is_settled = false;
    outcome.solves = 0;
    outcome.work = 0;
    outcome.strained.clear();
    outcome.edit.bytes.clear();
}

void Journal::bond_worn(Index id) {
    out_.bonds.changed.push_back(BondId{id});
    if (!body_.bonds.is_unbroken(id)) out_.broken.push_back({body_.bonds[id], BondId{id}, 0});
}

void Journal::island_reshaped(Index id) {
    out_.islands.changed.push_back({IslandId{id}});
    // A fragment that is left alone in its island changes from seated to loose.
    if (body_.islands.totals(id).count != 1) return;
    body_.islands.for_each_member(id, [&](Index fragment) {
        fragment_changed(fragment);
        // In an assembly, what left may all have been in other batches.
        body_.batches.mark(id, body_.batches.box_of(fragment));
    });
}

void Journal::watch_anchor_of(Index island) {
    if (body_.islands.totals(island).anchored_count > 0) watched_.push_back(island);
}

FragmentChange Journal::describe(Index id) const {
    return {FragmentId{id}, body_.fragments[id].parent, IslandId{body_.islands.of(id)}, body_.form_of(id),
            FragmentId{body_.fragments.collider_of(id)}};
}

void Journal::finish_islands() {
    Changes<Island>& islands = out_.islands;
    sort_unique(islands);
    for (Island& island : islands.changed) {
        island = body_.islands.describe(id_of(island));
        if (island.fragment_count == 0) {
            islands.retired.push_back(island);
        } else if (!island.anchored && std::ranges::count(watched_, id_of(island)) > 0) {
            out_.detached.push_back(island.id);
        }
    }
    std::erase_if(islands.changed, [](const Island& island) { return island.fragment_count == 0; });
    for (Island& island : islands.created) {
        island = body_.islands.describe(id_of(island));
        if (!island.anchored) out_.detached.push_back(island.id);
    }
}

void Journal::finish_batches() {
    for (const std::vector<Island>* list : {&out_.islands.retired, &out_.islands.changed, &out_.islands.created}) {
        for (const Island& island : *list) {
            body_.settle_island(id_of(island), &out_.batches);
        }
    }
    // Which list a batch is in is down to chance. Each gets room for all, so that no smaller blow has to allocate.
    const std::size_t count = out_.batches.created.size() + out_.batches.changed.size() + out_.batches.retired.size();
    for (std::vector<BatchId>* list : {&out_.batches.created, &out_.batches.changed, &out_.batches.retired}) {
        std::sort(list->begin(), list->end());
        list->reserve(count);
    }
}

bool Journal::finish() {
    sort_unique(out_.broken);
    sort_unique(out_.bonds);
    sort_unique(out_.fragments);
    for (std::vector<FragmentChange>* list : {&out_.fragments.created, &out_.fragments.changed}) {
        for (FragmentChange& change : *list) {
            change = describe(id_of(change));
        }
    }
    finish_islands();
    finish_batches();
    list_wounds(body_, out_);
    list_bounds(body_, out_);
    return !is_empty(out_.fragments) || !is_empty(out_.bonds) || !is_empty(out_.islands);
}

}  // namespace sunder::detail
