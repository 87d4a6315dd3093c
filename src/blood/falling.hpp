// Stains that are known, but have not landed yet.
#pragma once

#include <sunder/spatter.hpp>

#include "base/memory.hpp"

#include <map>
#include <optional>
#include <span>

namespace sunder::detail {

/// Those of drops wait in a wheel, with a list for each tick of the longest flight. A game's own may be due at any
/// time.
class FallingStains {
public:
    /// `horizon` is that flight, in ticks.
    FallingStains(std::uint32_t horizon, Memory* memory) : wheel_(horizon + 1, memory), others_(memory) {}

    /// Neither may be due before the next tick to be taken.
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

    /// Calls `land(stain)` for each of this tick's. No tick up to the next landing may be left out.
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
    void for_each(Visit visit) const {
        for (const Array<Stain>& stains : wheel_) {
            for (const Stain& stain : stains) {
                visit(stain);
            }
        }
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
