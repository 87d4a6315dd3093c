// The optimiser for one fracture mode. A mode gives each cell a value u, and minimises
//
// strain / 2 * u' L u + omega * E(u)
//
// among the vectors of unit length in the `Complement`. L is the graph's Laplacian, and E(u) is the sum over faces of
// sqrt(area) times the absolute jump in u. Being an L1 norm, E favours a few sharp cracks over smooth bending.
#pragma once

#include "modes/complement.hpp"

namespace sunder::detail {

inline constexpr double strain = 1e-3;
inline constexpr double omega = 1;

/// The results of four searches, one in each lane.
struct Descent {
    Array<Quad> values;  ///< For each cell.
    Array<Quad> jumps;   ///< For each face. A jump is exactly zero where that search leaves the face uncracked.
};

/// Runs a fixed number of steps of ADMM, the alternating direction method of multipliers, from each of four starts.
Descent descend(const Complement& space, Array<Quad> starts, Memory* memory);

}  // namespace sunder::detail
