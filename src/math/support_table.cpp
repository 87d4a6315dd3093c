#include "math/support_table.hpp"

#include "math/vec.hpp"
#include "math/widest_lanes.hpp"

#include <cassert>

namespace sunder::detail {
namespace {

constexpr auto index_range = static_cast<std::int32_t>(SupportTable::max_points);
constexpr float max_table_steps = 1U << 20U;

struct FillRows {
    template <class Lanes>
    SUNDER_FORCE_INLINE void run() const {
        typename Lanes::Ints index = typename Lanes::Ints{} + static_cast<std::int32_t>(first);
        SupportTable::Row* row = rows + first;
        for (const Vec3 point : points) {
            const Vec3 in_steps = point * (max_table_steps / SupportTable::max_length);
            for (std::size_t place = 0; place < SupportTable::direction_count; place += Lanes::count) {
                Vec3Lanes<Lanes> lanes;
                load_lanes(&directions->x[place], lanes.x);
                load_lanes(&directions->y[place], lanes.y);
                load_lanes(&directions->z[place], lanes.z);
                const auto extent = clamped<Lanes>(dot(lanes, in_steps), -max_table_steps, max_table_steps);
                store_lanes(&(*row)[place], truncated<Lanes>(extent) * index_range + index);
            }
            ++row;
            index += 1;
        }
    }

    const SupportTable::Directions* directions;
    std::span<const Vec3> points;
    SupportTable::Row* rows;
    Index first;
};

struct FindMaxima {
    template <class Lanes>
    SUNDER_FORCE_INLINE SupportTable::Supports run() const {
        std::array<typename Lanes::Ints, SupportTable::direction_count / Lanes::count> maxima;
        for (std::size_t group = 0; group < maxima.size(); ++group) {
            load_lanes(&rows[chosen[0]][group * Lanes::count], maxima[group]);
        }
        for (const Index point : chosen) {
            for (std::size_t group = 0; group < maxima.size(); ++group) {
                typename Lanes::Ints extent;
                load_lanes(&rows[point][group * Lanes::count], extent);
                maxima[group] = greater_of(maxima[group], extent);
            }
        }
        SupportTable::Supports supports;
        for (std::size_t group = 0; group < maxima.size(); ++group) {
            store_lanes(&supports[group * Lanes::count], maxima[group] & (index_range - 1));
        }
        return supports;
    }

    const SupportTable::Row* rows;
    std::span<const Index> chosen;
};

}  // namespace

void SupportTable::set_points(Index first, std::span<const Vec3> points) {
    assert(first + points.size() <= std::min<std::size_t>(rows_.size(), max_points));
    run_in_widest_lanes(FillRows{&directions_, points, rows_.data(), first});
}

SupportTable::Supports SupportTable::supports_among(std::span<const Index> chosen) const {
    assert(!chosen.empty());
    return run_in_widest_lanes(FindMaxima{rows_.data(), chosen});
}

}  // namespace sunder::detail
