#include "blood/blood_data.hpp"

#include <sunder/bleeding.hpp>
#include <sunder/pose.hpp>

#include "blood/ballistics.hpp"
#include "blood/checked_options.hpp"
#include "blood/moved_wound.hpp"
#include "blood/spatter.hpp"
#include "math/affine.hpp"

#include <cassert>

namespace sunder::detail {

BloodData::BloodData(Level its_level, const BloodOptions& its_options)
    : level(std::move(its_level)),
      options(in_range(its_options)),
      memory(options.memory),
      placements(&memory),
      wounds(&memory),
      sprays(&memory),
      last_landings(&memory),
      falling(ticks_in(options.longest_flight, options) + 1, &memory),
      stains(&memory),
      pools(options),
      landings_(max_drops, &memory) {}

void BloodData::run_through(std::uint32_t last) {
    assert(now <= last);
    while (now < last) {
        // Ticks in which nothing can happen are skipped, so that a game may start its clock anywhere.
        const bool is_busy = pools_are_spreading || (!wounds.empty() && wounds.front().opened);
        if (!is_busy) now = std::min<std::uint64_t>(falling.next_landing(now).value_or(last), last);
        if (now < last) run_tick(static_cast<std::uint32_t>(now));
    }

    if (wounds.size() > options.max_wounds) wounds.erase(wounds.begin(), wounds.end() - options.max_wounds);
    for (CarriedWound& carried : wounds) {
        if (!carried.opened) carried.opened = last;
    }
    run_tick(last);
    drop_landed_sprays(last);
}

void BloodData::run_tick(std::uint32_t tick) {
    assert(tick == now);
    bleed(tick);
    falling.take(tick, [&](const Stain& stain) { keep(stain); });
    if (pools_are_spreading) pools_are_spreading = pools.step();
    ++now;
}

void BloodData::bleed(std::uint32_t tick) {
    // Wounds that opened on the same tick pulse together, so each such run is handled at once.
    for (auto first = wounds.begin(); first != wounds.end() && first->opened;) {
        const auto is_as_old = [&](const CarriedWound& other) { return other.opened == first->opened; };
        const auto end = std::partition_point(first, wounds.end(), is_as_old);
        const Bleeding bleeding = bleeding_at(tick - *first->opened, options);
        for (auto carried = first; carried != end && bleeding.pulse; ++carried) {
            Wound beat = in_world(*carried);
            beat.severity *= bleeding.flow;
            spray(spray_from(beat, tick, *bleeding.pulse, options));
        }
        first = bleeding.flow == 0 ? wounds.erase(first, end) : end;
    }
}

void BloodData::spray(const Spray& sprayed) {
    if (sprayed.count == 0) return;
    const std::size_t landed = land_spray(sprayed, level, options, landings_);
    const bool some_miss = landed < sprayed.count;
    std::uint32_t last_landing = some_miss ? Nozzle(sprayed, options).tick_after(options.longest_flight) : 0;
    for (const Stain& stain : std::span(landings_).first(landed)) {
        last_landing = std::max(last_landing, stain.tick);
    }
    falling.add_drops(std::span(landings_).first(landed));
    totals.drops += sprayed.count;
    sprays.push_back(sprayed);
    last_landings.push_back(last_landing);
}

void BloodData::keep(const Stain& stain) {
    if (stains.size() < options.max_stains) {
        stains.push_back(stain);
    } else {
        stains[oldest_stain] = stain;
        oldest_stain = (oldest_stain + 1) % options.max_stains;
    }
    ++totals.stains;
    if (pools.add(stain)) pools_are_spreading = true;
}

void BloodData::drop_landed_sprays(std::uint32_t tick) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < sprays.size(); ++i) {
        if (last_landings[i] <= tick) continue;
        sprays[kept] = sprays[i];
        last_landings[kept] = last_landings[i];
        ++kept;
    }
    sprays.resize(kept);
    last_landings.resize(kept);
}

Wound BloodData::in_world(const CarriedWound& carried) const {
    const Wound wound = posed_wound(carried.wound, placements.pose_of(carried.body, carried.wound.island));
    const Matrix* transform = placements.find(carried.body, wound.island);
    return transform == nullptr ? wound : moved_wound(wound, Affine(*transform), options.up);
}

}  // namespace sunder::detail
