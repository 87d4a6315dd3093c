#include "math/order.hpp"

#include "base/buffer.hpp"
#include "math/sort_key.hpp"
#include "math/widest_lanes.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <limits>

namespace sunder::detail {
namespace {

#ifdef SUNDER_HAS_LANES

/// A rank sort: a value's position is the count of those that come before it. That is quadratic, but branchless.
struct RankSort {
    static constexpr std::size_t max_values = 160;

    template <class Lanes>
    SUNDER_FORCE_INLINE void run() const {
        const auto count = static_cast<std::int32_t>(values.size());
        std::array<std::int32_t, max_values + Lanes::count> keys;
        std::array<std::int32_t, max_values + Lanes::count> ranks;
        std::transform(values.begin(), values.end(), keys.begin(), [](float value) {
            // The loop below may subtract 1 from a key, which must not overflow even for the bits of a NaN.
            return std::max(ordered_bits(value), -std::numeric_limits<std::int32_t>::max());
        });
        store_lanes(&keys[values.size()], typename Lanes::Ints{});

        for (std::size_t first = 0; first < values.size(); first += Lanes::count) {
            typename Lanes::Ints own;
            load_lanes(&keys[first], own);
            const typename Lanes::Ints places = lane_numbers<Lanes>() + static_cast<std::int32_t>(first);
            typename Lanes::Ints rank{};
            for (std::int32_t other = 0; other < count; ++other) {
                // A SIMD comparison gives -1 where it holds. That lowers an earlier value's key by one, to break ties.
                rank -= keys[static_cast<std::size_t>(other)] + (other < places) < own;
            }
            store_lanes(&ranks[first], rank);
        }
        for (Index place = 0; place < values.size(); ++place) {
            order[static_cast<std::size_t>(ranks[place])] = place;
        }
    }

    std::span<const float> values;
    std::span<Index> order;
};

#endif

}  // namespace

void find_order(std::span<const float> values, std::span<Index> order, Memory* scratch) {
    assert(order.size() >= values.size());
#ifdef SUNDER_HAS_LANES
    if (values.size() <= RankSort::max_values) return run_in_widest_lanes(RankSort{values, order});
#endif
    Buffer<std::uint64_t> keys(values.size(), scratch);
    for (Index place = 0; place < values.size(); ++place) {
        keys[place] = sort_key(values[place], place);
    }
    std::sort(keys.begin(), keys.end());
    std::transform(keys.begin(), keys.end(), order.begin(), place_of);
}

}  // namespace sunder::detail
