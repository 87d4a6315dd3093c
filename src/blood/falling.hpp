// A queue of the stains whose drops are still in the air, by the tick at which they land.
#pragma once

#include <sunder/spatter.hpp>

#include "base/memory.hpp"

#include <map>
#include <optional>
#include <span>

namespace sunder::detail {

/// The stains of drops wait in a timing wheel, which has a slot for each tick of the longest flight. Stains that the
/// game adds may be due at any time, so they wait in a sorted map.
class FallingStains {
public:
    /// `horizon` is the longest flight, in ticks.
    FallingStains(std::uint32_t horizon, Memory* memory) : wheel_(horizon + 1, memory), others_(memory) {}

    /// A drop must land within this many ticks of the next one that will be taken.
    std::size_t horizon() const { return wheel_.size() - 1; }

    /// No stain given to this or to `add_other` may be due before the next tick that will be taken.
    void add_drops(std::span<const Stain> stains) {
        const auto size = static_cast<std::uint32_t>(wheel_.size());
        for (const Stain& stain : stains) {
            wheel_[stain.tick % size].push_back(stain);
        }
        count_in_wheel_ += stains.size();
    }
    void add_other(const Stain& stain) { others_.emplace(stain.tick, stain); }

    /// The first tick from `now` at which anything may land.
    std::optional<std::uint64_t> next_landing(std::uint64_t now) const {
        if (count_in_wheel_ > 0) return now;
        if (others_.empty()) return std::nullopt;
        return others_.begin()->first;
    }

    /// Calls `land(stain)` for each stain that is due at this tick, and removes it. The caller may skip ticks only up
    /// to `next_landing`.
    template <class Land>
    void take(std::uint32_t tick, Land land) {
        for (; !others_.empty() && others_.begin()->first == tick; others_.erase(others_.begin())) {
            land(others_.begin()->second);
        }
        Array<Stain>& due = wheel_[tick % wheel_.size()];
        for (const Stain& stain : due) {
            land(stain);
        }
        count_in_wheel_ -= due.size();
        due.clear();
    }

    template <class Visit>
    void for_each_drop(Visit visit) const {
        for (const Array<Stain>& stains : wheel_) {
            for (const Stain& stain : stains) {
                visit(stain);
            }
        }
    }

    template <class Visit>
    void for_each_other(Visit visit) const {
        for (const auto& [tick, stain] : others_) {
            visit(stain);
        }
    }

private:
    Array<Array<Stain>> wheel_;
    std::size_t count_in_wheel_ = 0;
    std::pmr::multimap<std::uint32_t, Stain> others_;
};

}  // namespace sunder::detail
