#include "math/order.hpp"

#include "base/buffer.hpp"
#include "math/sort_key.hpp"
#include "math/widest_lanes.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <limits>
#include <numeric>
#include <utility>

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

/// Sorts keys by their values, a byte at a time. Equal values keep their order.
void radix_sort(std::span<std::uint64_t> keys, Memory* scratch) {
    constexpr std::size_t digit_count = 4;
    const auto digit_of = [](std::uint64_t key, std::size_t digit) { return (key >> (32 + 8 * digit)) & 0xFFU; };
    std::array<std::array<Index, 256>, digit_count> places{};
    for (const std::uint64_t key : keys) {
        for (std::size_t digit = 0; digit < digit_count; ++digit) {
            ++places[digit][digit_of(key, digit)];
        }
    }
    Buffer<std::uint64_t> spare(keys.size(), scratch);
    std::span<std::uint64_t> sorted = spare;
    // After an even number of passes, the keys are back where they began.
    for (std::size_t digit = 0; digit < digit_count; ++digit) {
        std::exclusive_scan(places[digit].begin(), places[digit].end(), places[digit].begin(), Index{0});
        for (const std::uint64_t key : keys) {
            sorted[places[digit][digit_of(key, digit)]++] = key;
        }
        std::swap(keys, sorted);
    }
}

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
    radix_sort(keys, scratch);
    std::transform(keys.begin(), keys.end(), order.begin(), place_of);
}

}  // namespace sunder::detail
