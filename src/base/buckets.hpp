// Grouping indices by an integer key with a counting sort, stored as compressed rows: one array of items, one of
// offsets.
#pragma once

#include "base/plain_array.hpp"

#include <cassert>
#include <numeric>
#include <span>

namespace sunder::detail {

/// The items 0 to `item_count` - 1, grouped by key in linear time. Every key must be less than `key_count`. Each bucket
/// lists its items in ascending order.
class Buckets {
public:
    template <class KeyOf>
    Buckets(Index item_count, Index key_count, KeyOf key_of, Memory* memory)
        : starts_(key_count + 2, 0, memory), items_(item_count, memory) {
        for_each_run(item_count, key_of, [&](Index key, Index first, Index end) {
            assert(key < key_count);
            starts_[key + 2] += end - first;
        });
        for (Index key = 2; key < starts_.size(); ++key) {
            starts_[key] += starts_[key - 1];
        }
        // A bucket's start is stored one slot late, and serves as its write cursor. Filling advances it to the start of
        // the next bucket, which is what `operator[]` expects in that slot.
        for_each_run(item_count, key_of, [&](Index key, Index first, Index end) {
            std::iota(items_.begin() + starts_[key + 1], items_.begin() + starts_[key + 1] + (end - first), first);
            starts_[key + 1] += end - first;
        });
    }

    Buckets(std::span<const Index> keys, Index key_count, Memory* memory)
        : Buckets(
              count_of(keys), key_count, [keys](Index item) { return keys[item]; }, memory) {}

    std::span<const Index> operator[](Index key) const {
        assert(key < starts_.size() - 2);
        return {items_.data() + starts_[key], items_.data() + starts_[key + 1]};
    }

private:
    /// Calls `visit(key, first, end)` for each run of consecutive items with one key. Runs are usually long, and
    /// handling a whole run is far quicker than handling each item.
    template <class KeyOf, class Visit>
    static void for_each_run(Index item_count, KeyOf key_of, Visit visit) {
        for (Index first = 0, end = 0; first < item_count; first = end) {
            const Index key = key_of(first);
            while (end < item_count && key_of(end) == key) {
                ++end;
            }
            visit(key, first, end);
        }
    }

    Array<Index> starts_;
    PlainArray<Index> items_;
};

}  // namespace sunder::detail
