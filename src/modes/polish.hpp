// From where the searches ended to a mode that is exactly constant over its regions.
#pragma once

#include "modes/admm.hpp"

namespace sunder::detail {

/// E(u).
double energy_of(const Graph& graph, std::span<const double> values);

/// The best of the searches, as a unit vector of the complement. `fallback` is one too, and is taken if it is better.
Array<double> best_mode(const Complement& space, const Descent& descent, Array<double> fallback, Memory* memory);

}  // namespace sunder::detail
