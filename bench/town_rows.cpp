// A tick of a whole level.
#include "bench/row.hpp"

#ifdef SUNDER_BENCH_JOLT
#include "bench/timing.hpp"
#include "bench/town/runs.hpp"
#endif

namespace sunder::bench {
namespace {

#ifdef SUNDER_BENCH_JOLT
/// It is about 2 ms.
constexpr std::uint64_t town_budget = 2000;

const TownAssets& town_assets() {
    static const TownAssets assets = TownAssets::bake();
    return assets;
}

TownFigures checked_town(const TownOptions& options) {
    const TownFigures figures = time_town(town_assets(), options);
    check_fight(figures.tally);
    return figures;
}

Figures town_tick() {
    const TickTimes mean = checked_town({}).mean;
    return {mean.sunder(), mean.jolt};
}

Figures town_tenfold() {
    return best_of_turns([] { return checked_town({.blocks = 10}).mean.sunder(); },
                         [] { return checked_town({}).mean.sunder(); });
}

Figures town_in_budget() {
    return {checked_town({.work = town_budget}).sunder_p99, 2};
}

std::string town_profile() {
    return profile_town(town_assets(), {.work = town_budget}, 40);
}

std::string town_hour() {
    if (soak_town(town_assets(), {}, 60) > 0) throw std::runtime_error("pieces went astray");
    return "no piece floated, tunnelled or flew off";
}
#else
template <class T>
T without_jolt() {
    throw Skipped("Jolt was not found");
}

constexpr auto town_tick = without_jolt<Figures>;
constexpr auto town_tenfold = without_jolt<Figures>;
constexpr auto town_in_budget = without_jolt<Figures>;
constexpr auto town_profile = without_jolt<std::string>;
constexpr auto town_hour = without_jolt<std::string>;
#endif

}  // namespace

std::vector<Row> town_rows() {
    return {
        {"town/tick", "the mean tick of the town", "Jolt's update", "ms", Ratio::cost, 1, 0.25, town_tick},
        {"town/tenfold", "in ten times the town", "in the first", "ms", Ratio::cost, 1.3, 1, town_tenfold},
        {"town/budget", "the 99th percentile tick", "its budget", "ms", Ratio::cost, 1.5, 1.1, town_in_budget},
        {.name = "town/profile", .describe = town_profile, .must_be_named = true},
        {.name = "town/hour", .describe = town_hour, .must_be_named = true},
    };
}

}  // namespace sunder::bench
