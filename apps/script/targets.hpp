// Which of several standing islands an event acts on.
#pragma once

#include <sunder/blow.hpp>
#include <sunder/body.hpp>
#include <sunder/harm.hpp>
#include <sunder/result.hpp>

#include <set>
#include <vector>

namespace sunder::script {

/// The one with the cell centre nearest `point`; the lowest id wins a tie. There must be at least one.
Result<IslandId> nearest_island(const Body& body, const std::set<IslandId>& islands, Vec3 point);

/// A projectile or an impact enters at one place, and the whole graph is the same from any island.
Result<std::set<IslandId>> islands_to_strike(const Body& body, const std::set<IslandId>& standing, const Blow& blow,
                                             Scope scope);

/// In the order in which the bullet first meets them. A lone island is given untraced, though it may be missed.
Result<std::vector<IslandId>> islands_in_the_way(const Body& body, const std::set<IslandId>& islands,
                                                 const Bullet& bullet);

}  // namespace sunder::script
