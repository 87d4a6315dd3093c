// The runs of the town: a minute that is timed, the same with its worst ticks taken apart, and a long one that is
// watched.
#pragma once

#include "bench/town/town.hpp"

#include <cstdint>
#include <string>

namespace sunder::bench {

/// Of one tick, in milliseconds.
struct TownFigures {
    TickTimes mean;
    double sunder_p99 = 0;
    double sunder_max = 0;
    TownTally tally;
};

/// 3,600 ticks.
TownFigures time_town(const TownAssets& assets, const TownOptions& options);

/// Throws unless three houses fell and most bullets struck.
void check_fight(const TownTally& tally);

/// Lines of text: the mean tick of that minute and its `count` worst, each with the time in the profiler's zones.
std::string profile_town(const TownAssets& assets, TownOptions options, std::size_t count);

/// Renews and streams the town for so many minutes of game time, and prints its state after every five. Returns how
/// many pieces floated, tunnelled or flew off.
std::size_t soak_town(const TownAssets& assets, TownOptions options, std::uint32_t minutes);

}  // namespace sunder::bench
