#include "math/support_table.hpp"

#include "math/vec.hpp"
#include "math/widest_lanes.hpp"

namespace sunder::detail {
namespace {

constexpr auto point_room = static_cast<std::int32_t>(ReachTable::most_points);
constexpr float most_steps = 1U << 20U;

struct FillRows {
    template <class Lanes>
    SUNDER_LANE_CODE void run() const {
        typename Lanes::Ints name = typename Lanes::Ints{} + static_cast<std::int32_t>(first);
        ReachTable::Row* row = rows + first;
        for (const Vec3 point : points) {
            const Vec3 in_steps = point * (most_steps / ReachTable::longest_reach);
            for (std::size_t place = 0; place < ReachTable::direction_count; place += Lanes::count) {
                Vec3Lanes<Lanes> lanes;
                load_lanes(&directions->x[place], lanes.x);
                load_lanes(&directions->y[place], lanes.y);
                load_lanes(&directions->z[place], lanes.z);
                const auto reach = clamped<Lanes>(dot(lanes, in_steps), -most_steps, most_steps);
                store_lanes(&(*row)[place], truncated<Lanes>(reach) * point_room + name);
            }
            ++row;
            name += 1;
        }
    }

    const ReachTable::Directions* directions;
    std::span<const Vec3> points;
    ReachTable::Row* rows;
    Index first;
};

struct FindGreatest {
    template <class Lanes>
    SUNDER_LANE_CODE ReachTable::Supports run() const {
        std::array<typename Lanes::Ints, ReachTable::direction_count / Lanes::count> greatest;
        for (std::size_t group = 0; group < greatest.size(); ++group) {
            load_lanes(&rows[chosen[0]][group * Lanes::count], greatest[group]);
        }
        for (const Index point : chosen) {
            for (std::size_t group = 0; group < greatest.size(); ++group) {
                typename Lanes::Ints reach;
                load_lanes(&rows[point][group * Lanes::count], reach);
                greatest[group] = greater_of(greatest[group], reach);
            }
        }
        ReachTable::Supports supports;
        for (std::size_t group = 0; group < greatest.size(); ++group) {
            store_lanes(&supports[group * Lanes::count], greatest[group] & (point_room - 1));
        }
        return supports;
    }

    const ReachTable::Row* rows;
    std::span<const Index> chosen;
};

}  // namespace

void ReachTable::set_points(Index first, std::span<const Vec3> points) {
    assert(first + points.size() <= std::min<std::size_t>(rows_.size(), most_points));
    run_in_widest_lanes(FillRows{&directions_, points, rows_.data(), first});
}

ReachTable::Supports ReachTable::supports_among(std::span<const Index> chosen) const {
    return run_in_widest_lanes(FindGreatest{rows_.data(), chosen});
}

}  // namespace sunder::detail
