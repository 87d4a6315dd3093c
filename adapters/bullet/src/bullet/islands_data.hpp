#pragma once

#include "bullet/actor.hpp"
#include "bullet/siblings.hpp"
#include "bullet/step_hook.hpp"

#include <map>
#include <vector>

namespace sunder::bullet::detail {

struct IslandActor {
    std::unique_ptr<Actor> actor;
    std::vector<FragmentId> fragments;  ///< One for each of the collider's hulls.
    bool posed = false;                 ///< Its hulls fit a pose, and pass to no other island.
};

struct IslandsData {
    IslandsData(btDynamicsWorld& dynamics_world, const Options& chosen);
    ~IslandsData();

    /// Null if there is none.
    Actor* find(IslandId island) const;

    btDynamicsWorld& world;
    Options options;
    std::map<IslandId, IslandActor> islands;
    std::map<const btCollisionObject*, IslandId> ids;  ///< For look-up alone: its order differs from run to run.
    Siblings siblings;
    StepHook hook;
};

/// The data has no islands yet.
Status add_all_islands(IslandsData& data, const Body& body, const btTransform& rest_to_world);

Status follow_outcome(IslandsData& data, const Body& body, const Outcome& outcome, const Throw& thrown);

}  // namespace sunder::bullet::detail
