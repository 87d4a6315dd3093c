#include "rigid/delta.hpp"

#include "rigid/arithmetic.hpp"
#include "rigid/checks.hpp"
#include "rigid/principal_axes.hpp"

#include <algorithm>
#include <string>

namespace sunder::rigid {
namespace {

std::string name_of(IslandId island) {
    return "island " + std::to_string(static_cast<std::uint32_t>(island));
}

IslandDelta& continued(Delta& delta, const Island& island) {
    IslandDelta& own = delta.islands.try_emplace(island.id, IslandDelta{.source = island.id}).first->second;
    own.island = island;
    return own;
}

void add_islands(const Outcome& outcome, const Throw* thrown, Delta& delta) {
    for (const Island& island : outcome.islands.created) {
        const auto parent = delta.islands.find(island.parent);
        IslandDelta own = parent == delta.islands.end() ? IslandDelta{.source = island.parent} : parent->second;
        own.island = island;
        own.is_new = true;
        delta.islands.insert_or_assign(island.id, std::move(own));
    }
    for (const Island& island : outcome.islands.changed) {
        continued(delta, island);
    }
    for (const Island& island : outcome.islands.retired) {
        if (!continued(delta, island).is_new) delta.retired.push_back(island.id);
        delta.islands.erase(island.id);
    }
    for (const IslandId island : outcome.detached) {
        const auto found = delta.islands.find(island);
        if (thrown != nullptr && found != delta.islands.end()) found->second.throws.push_back(*thrown);
    }
    for (const auto& [island, velocity] : outcome.thrown) {
        const auto found = delta.islands.find(island);
        if (found != delta.islands.end()) found->second.rest_velocity = found->second.rest_velocity + widen(velocity);
    }
}

void add_fragments(const Changes<FragmentChange>& changes, std::map<FragmentId, FragmentChange>& added,
                   std::vector<FragmentId>& removed) {
    for (const FragmentChange& fragment : changes.created) {
        added.insert_or_assign(fragment.id, fragment);
    }
    for (const FragmentChange& fragment : changes.changed) {
        if (added.insert_or_assign(fragment.id, fragment).second) removed.push_back(fragment.id);
    }
    for (const FragmentChange& fragment : changes.retired) {
        if (added.erase(fragment.id) == 0) removed.push_back(fragment.id);
    }
}

}  // namespace

Result<Delta> delta_of_outcomes(const Body& body, std::span<const Outcome> outcomes, std::span<const Throw> throws) {
    if (const Status status = check_throws(throws, outcomes.size()); !status) return status.error();
    Delta delta;
    std::map<FragmentId, FragmentChange> added;
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
        add_islands(outcomes[i], throws.empty() ? nullptr : &throws[i], delta);
        add_fragments(outcomes[i].fragments, added, delta.removed);
    }
    for (const auto& [id, fragment] : added) {
        delta.added.push_back(fragment);
    }
    for (const auto& [id, own] : delta.islands) {
        const Result<Island> live = body.island(id);
        if (!live || live->fragment_count != own.island.fragment_count) {
            return out_of_step(id, "is not in the body as the outcome left it");
        }
    }
    return delta;
}

Delta delta_from_nothing(const Body& body) {
    Delta delta;
    delta.is_other_state = true;
    std::vector<Island> islands;
    body.islands(islands);
    std::vector<FragmentId> fragments;
    Hull hull;
    for (const Island& island : islands) {
        delta.islands.emplace(island.id, IslandDelta{.island = island, .is_new = true});
        if (!body.fragments(island.id, fragments)) continue;
        for (const FragmentId id : fragments) {
            // The body keeps the hull that it fits for a collider, but not one that it fits only to describe a shard.
            if (!body.collider(id, hull)) continue;
            delta.added.push_back({.id = id, .island = island.id, .collider_of = body.fragment(id)->collider_of});
        }
    }
    return delta;
}

Result<Delta> delta_of_island(const Body& body, IslandId island) {
    const Result<Island> live = body.island(island);
    if (!live) return live.error();
    Delta delta;
    continued(delta, *live);
    return delta;
}

bool is_same_piece(const Island& a, const MassProperties& a_mass, const Island& b, const MassProperties& b_mass) {
    if (a.parent != b.parent) return false;
    // Twice the radius of gyration reaches the ends of a rod, so any part of a piece is about this near its centre.
    const double reach = 2 * std::max(gyration_radius(a_mass), gyration_radius(b_mass));
    return a.parent == IslandId::none || length(widen(a_mass.center) - widen(b_mass.center)) <= reach;
}

Error out_of_step(IslandId island, const char* fault) {
    return {ErrorCode::mismatch, name_of(island) + " " + fault + "; follow each outcome of one body once, in order"};
}

Error no_rigid_body(IslandId island) {
    return {ErrorCode::unknown_id, name_of(island) + " has no rigid body"};
}

}  // namespace sunder::rigid
