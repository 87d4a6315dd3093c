#include "bench/town/runs.hpp"

#include "bench/town/strays.hpp"
#include "script/stopwatch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <map>
#include <stdexcept>
#include <string_view>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace sunder::bench {
namespace {

constexpr std::uint32_t minute_ticks = 60 * town_tick_rate;

/// Milliseconds, less those of the zones within each.
using ZoneTimes = std::map<std::string_view, double>;

class ZoneClock {
public:
    Profiler profiler() {
        return {[this](const char* zone) {
                    charge();
                    open_.emplace_back(zone);
                },
                [this](const char* /*zone*/) {
                    charge();
                    open_.pop_back();
                }};
    }

    ZoneTimes take() { return std::exchange(times_, {}); }

private:
    void charge() {
        if (!open_.empty()) times_[open_.back()] += stopwatch_.milliseconds();
        stopwatch_ = {};
    }

    std::vector<std::string_view> open_;
    ZoneTimes times_;
    script::Stopwatch stopwatch_;
};

void add_share(TickTimes& sum, const TickTimes& times, double share) {
    sum.calls += share * times.calls;
    sum.step += share * times.step;
    sum.meshes += share * times.meshes;
    sum.jolt += share * times.jolt;
}

std::string text_of(const TickTimes& times) {
    return fmt::format("{:.3f} ms = calls {:.3f} + step {:.3f} + meshes {:.3f}; Jolt {:.3f}", times.sunder(),
                       times.calls, times.step, times.meshes, times.jolt);
}

/// The longest first.
std::string text_of(const ZoneTimes& zones, std::size_t count) {
    std::vector<std::pair<std::string_view, double>> sorted(zones.begin(), zones.end());
    std::stable_sort(sorted.begin(), sorted.end(), [](const auto& a, const auto& b) { return a.second > b.second; });
    sorted.resize(std::min(count, sorted.size()));
    std::string text = "   ";
    for (const auto& [zone, milliseconds] : sorted) {
        text += fmt::format(" {} {:.3f}", zone.substr(zone.find('.') + 1), milliseconds);
    }
    return text;
}

std::string text_of(const TownTally& tally) {
    return fmt::format("{} of {} bullets struck, {} explosions, {} houses fell, {} deaths, {} meshes",
                       tally.bullets_that_struck, tally.bullets, tally.explosions, tally.fallen_houses, tally.deaths,
                       tally.meshes);
}

std::string heap_in_use() {
#ifdef __GLIBC__
    const struct mallinfo2 heap = mallinfo2();
    return fmt::format("{:.1f}", static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6);
#else
    return "unknown";
#endif
}

struct StreamRate {
    void end_second() {
        total += this_second;
        worst = std::max(worst, std::exchange(this_second, 0));
        ++seconds;
    }

    std::size_t this_second = 0;
    std::size_t worst = 0;
    std::size_t total = 0;
    std::size_t seconds = 0;
};

}  // namespace

TownFigures time_town(const TownAssets& assets, const TownOptions& options) {
    Town town(assets, options);
    TownFigures figures;
    std::vector<double> ticks(minute_ticks);
    for (double& tick : ticks) {
        const TickTimes times = town.tick();
        add_share(figures.mean, times, 1.0 / minute_ticks);
        tick = times.sunder();
    }
    std::sort(ticks.begin(), ticks.end());
    figures.sunder_p99 = ticks[ticks.size() * 99 / 100];
    figures.sunder_max = ticks.back();
    figures.tally = town.tally();
    return figures;
}

void check_fight(const TownTally& tally) {
    if (tally.fallen_houses < 3 || 3 * tally.bullets_that_struck < 2 * tally.bullets) {
        throw std::runtime_error("too little happened in the town: " + text_of(tally));
    }
}

std::string profile_town(const TownAssets& assets, TownOptions options, std::size_t count) {
    ZoneClock clock;
    options.profiler = clock.profiler();
    Town town(assets, options);
    clock.take();

    TickTimes mean;
    ZoneTimes mean_zones;
    std::vector<std::pair<double, std::string>> ticks;
    for (std::uint32_t tick = 1; tick <= minute_ticks; ++tick) {
        const TickTimes times = town.tick();
        const ZoneTimes zones = clock.take();
        add_share(mean, times, 1.0 / minute_ticks);
        for (const auto& [zone, milliseconds] : zones) {
            mean_zones[zone] += milliseconds / minute_ticks;
        }
        const SceneChanges& changes = town.scene().changes();
        ticks.emplace_back(times.sunder(),
                           fmt::format("tick {}: {}; work {}, waiting {}, outcomes {}, batches {}, shapes {}\n{}\n",
                                       tick, text_of(times), changes.work, changes.waiting, changes.outcomes.size(),
                                       changes.batches.created.size() + changes.batches.changed.size(),
                                       changes.physics.new_shapes.size(), text_of(zones, 6)));
    }
    std::sort(ticks.rbegin(), ticks.rend());

    std::string text = fmt::format("{}\nanchored: {:.2f}\nmean: {}\n{}\n99th percentile: {:.3f} ms\n",
                                   text_of(town.tally()), fmt::join(town.standing_shares(), " "), text_of(mean),
                                   text_of(mean_zones, 16), ticks[ticks.size() / 100].first);
    for (std::size_t i = 0; i < std::min(count, ticks.size()); ++i) {
        text += ticks[i].second;
    }
    return text;
}

std::size_t soak_town(const TownAssets& assets, TownOptions options, std::uint32_t minutes) {
    constexpr std::string_view columns = "{:>6} {:>8} {:>7} {:>7} {:>9} {:>8} {:>9} {:>9}\n";
    options.renews = true;
    options.streams = true;
    Town town(assets, options);
    Strays strays;
    StreamRate stream;
    fmt::print(columns, "minute", "heap, MB", "rubble", "floated", "tunnelled", "flew off", "mean B/s", "worst B/s");
    for (std::uint32_t tick = 1; tick <= minutes * minute_ticks; ++tick) {
        town.tick();
        stream.this_second += town.scene().changes().message.size();
        strays.watch_moving(town);
        if (tick % town_tick_rate != 0) continue;
        stream.end_second();
        strays.watch_sleeping(town);
        if (tick % (5 * minute_ticks) != 0 && tick != minutes * minute_ticks) continue;
        fmt::print(columns, tick / minute_ticks, heap_in_use(), town.scene().rubble_count(), strays.floated.size(),
                   strays.tunnelled.size(), strays.flew_off.size(), stream.total / stream.seconds, stream.worst);
        std::fflush(stdout);
    }
    fmt::print("{}\n", text_of(town.tally()));
    return strays.floated.size() + strays.tunnelled.size() + strays.flew_off.size();
}

}  // namespace sunder::bench
