// Decides from an outcome which rigid bodies to make, reshape and drop.
#pragma once

#include <sunder/body.hpp>

#include <functional>
#include <map>
#include <vector>

namespace sunder::rigid {

/// An island as it is to be.
struct Successor {
    IslandId id = IslandId::none;
    std::vector<FragmentId> fragments;
    MassProperties mass{};
    bool held = false;
    bool posed = false;  ///< Its hulls fit a pose, and pass to no other island.
    bool thrown = false;
};

/// What becomes of each island that has a rigid body now. One that is not among its own successors is retired.
using Successions = std::map<IslandId, std::vector<Successor>>;

Result<std::vector<Successor>> all_islands_of(const Body& body, bool hold_standing);

/// Fails with `ErrorCode::mismatch` if the outcome is not the next for the islands that have rigid bodies.
Result<Successions> successions_of(const Body& body, const Outcome& outcome, bool hold_standing,
                                   const std::function<bool(IslandId)>& has_rigid_body);

/// For an id that the game gave.
Error no_rigid_body(IslandId island);

}  // namespace sunder::rigid
