// The pieces of the town that have gone where none should. Each is printed when it is first found.
#pragma once

#include "bench/town/town.hpp"

#include <set>

namespace sunder::bench {

struct Strays {
    /// For each tick.
    void watch_moving(const Town& town);
    /// It makes a collision query for each sleeping piece.
    void watch_sleeping(const Town& town);

    std::set<SceneIsland> floated;    ///< Asleep, and held up by nothing, not even by way of other sleeping pieces.
    std::set<SceneIsland> tunnelled;  ///< Wholly more than 5 cm under the ground.
    std::set<SceneIsland> flew_off;   ///< Faster than 100 m/s, or 190 m from the middle of the fight.
};

}  // namespace sunder::bench
