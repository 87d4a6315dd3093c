// The private state of a `Blood`, and its fixed-tick simulation.
#pragma once

#include <sunder/blood.hpp>

#include "base/guarded_memory.hpp"
#include "blood/falling.hpp"
#include "blood/placements.hpp"

namespace sunder::detail {

/// A wound that moves with a body. It is stored in its island's rest frame.
struct CarriedWound {
    std::uint64_t body = 0;
    Wound wound;
    std::optional<std::uint32_t> opened{};  ///< The tick at which it opened. Empty until the next step.
};

struct BloodData {
    BloodData(Level its_level, const BloodOptions& its_options);

    static BloodData& of(Blood& blood) { return *blood.data_; }
    static const BloodData& of(const Blood& blood) { return *blood.data_; }

    /// Runs every tick from `now` to `last`. Wounds that have not opened yet do so at `last`.
    void run_through(std::uint32_t last);
    Wound in_world(const CarriedWound& carried) const;

    Level level;
    BloodOptions options;   ///< In range.
    std::uint64_t now = 0;  ///< The next tick to be run.
    BloodTotals totals;

    GuardedMemory memory;
    Placements placements;
    Array<CarriedWound> wounds;  ///< Oldest first.

    Array<Spray> sprays;
    Array<std::uint32_t> last_landings;  ///< For each spray, the tick by which all its drops are down.
    FallingStains falling;
    Array<Stain> stains;
    Index oldest_stain = 0;  ///< The one to be overwritten next. It is 0 until the ring is full.
    Pools pools;
    bool pools_are_spreading = false;

private:
    void run_tick(std::uint32_t tick);
    void bleed(std::uint32_t tick);
    void spray(const Spray& sprayed);
    void keep(const Stain& stain);
    void drop_landed_sprays(std::uint32_t tick);

    Array<Stain> landings_;  ///< A reused buffer for the stains of one spray.
};

}  // namespace sunder::detail
