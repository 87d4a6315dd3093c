#include "rigid/succession.hpp"

#include "rigid/checks.hpp"

#include <algorithm>
#include <string>

namespace sunder::rigid {
namespace {

std::string name_of(IslandId island) {
    return "island " + std::to_string(static_cast<std::uint32_t>(island));
}

Error out_of_step(IslandId island, const char* fault) {
    return {ErrorCode::mismatch, name_of(island) + " " + fault + "; follow each outcome of one body once, in order"};
}

Result<Successor> successor_of(const Body& body, const Island& island, bool hold_standing) {
    std::vector<FragmentId> fragments;
    if (!body.fragments(island.id, fragments) || fragments.size() != island.fragment_count) {
        return out_of_step(island.id, "is not in the body as the outcome left it");
    }
    const Result<MassProperties> mass = body.mass(island.id);
    if (!mass) return mass.error();
    if (const Status status = check_mass(*mass); !status) return status.error();
    return Successor{.id = island.id,
                     .fragments = std::move(fragments),
                     .mass = *mass,
                     .held = island.anchored || (hold_standing && island.id == body.standing()),
                     .posed = !body.pose_of(island.id)->empty()};
}

/// With an empty list for each island that the outcome takes from.
Result<Successions> predecessors_in(const Changes<Island>& changes,
                                    const std::function<bool(IslandId)>& has_rigid_body) {
    Successions successions;
    for (const Island& island : changes.created) {
        if (has_rigid_body(island.id)) return out_of_step(island.id, "has a rigid body already");
        successions.try_emplace(island.parent);
    }
    for (const auto* list : {&changes.changed, &changes.retired}) {
        for (const Island& island : *list) {
            successions.try_emplace(island.id);
        }
    }
    for (const auto& [id, successors] : successions) {
        if (!has_rigid_body(id)) return out_of_step(id, "has no rigid body");
    }
    return successions;
}

}  // namespace

Result<std::vector<Successor>> all_islands_of(const Body& body, bool hold_standing) {
    std::vector<Island> islands;
    body.islands(islands);
    std::vector<Successor> successors;
    for (const Island& island : islands) {
        Result<Successor> successor = successor_of(body, island, hold_standing);
        if (!successor) return successor.error();
        successors.push_back(*std::move(successor));
    }
    return successors;
}

Result<Successions> successions_of(const Body& body, const Outcome& outcome, bool hold_standing,
                                   const std::function<bool(IslandId)>& has_rigid_body) {
    Result<Successions> successions = predecessors_in(outcome.islands, has_rigid_body);
    if (!successions) return successions;
    for (const auto* list : {&outcome.islands.changed, &outcome.islands.created}) {
        for (const Island& island : *list) {
            Result<Successor> successor = successor_of(body, island, hold_standing);
            if (!successor) return successor.error();
            const bool is_detached = std::binary_search(outcome.detached.begin(), outcome.detached.end(), island.id);
            successor->thrown = is_detached && !successor->held;
            const IslandId predecessor = list == &outcome.islands.created ? island.parent : island.id;
            (*successions)[predecessor].push_back(*std::move(successor));
        }
    }
    return successions;
}

Error no_rigid_body(IslandId island) {
    return {ErrorCode::unknown_id, name_of(island) + " has no rigid body"};
}

}  // namespace sunder::rigid
