// Turns ADMM's approximate results into a mode that is exactly constant over each uncracked region.
#pragma once

#include "modes/admm.hpp"

namespace sunder::detail {

/// The crack energy E(u): the sum over faces of sqrt(area) times the absolute jump in the values.
double energy_of(const Graph& graph, std::span<const double> values);

/// The polished search result of lowest cost, as a unit vector in the complement. `fallback` must be such a vector too,
/// and is returned if none is better.
Array<double> best_mode(const Complement& space, const Descent& descent, Array<double> fallback, Memory* memory);

}  // namespace sunder::detail
