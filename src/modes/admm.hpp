// The search for one mode: the least strain / 2 u' L u + omega E(u) of length 1 in the complement.
#pragma once

#include "modes/complement.hpp"

namespace sunder::detail {

inline constexpr double strain = 1e-3;
inline constexpr double omega = 1;

/// Four searches, where they have ended.
struct Descent {
    Array<Quad> values;  ///< For each cell.
    Array<Quad> jumps;   ///< For each face. They are exactly zero where a search holds the face shut.
};

/// A fixed number of steps of the alternating direction method of multipliers, from each start.
Descent descend(const Complement& space, Array<Quad> starts, Memory* memory);

}  // namespace sunder::detail
