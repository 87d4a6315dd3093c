#pragma once

#include "math/memory.hpp"

#include <span>

namespace sunder::detail {

/// The items 0 to `item_count` - 1, grouped by a small key in linear time. Each bucket is in rising order.
class Buckets {
public:
    template <class KeyOf>
    Buckets(Index item_count, Index key_count, KeyOf key_of, Memory* memory)
        : starts_(key_count + 2, 0, memory), items_(item_count, memory) {
        for (Index item = 0; item < item_count; ++item) {
            ++starts_[key_of(item) + 2];
        }
        for (Index key = 2; key < starts_.size(); ++key) {
            starts_[key] += starts_[key - 1];
        }
        // Filling moves each start up by one place, to where `operator[]` looks for it.
        for (Index item = 0; item < item_count; ++item) {
            items_[starts_[key_of(item) + 1]++] = item;
        }
    }

    Buckets(std::span<const Index> keys, Index key_count, Memory* memory)
        : Buckets(
              count_of(keys), key_count, [keys](Index item) { return keys[item]; }, memory) {}

    std::span<const Index> operator[](Index key) const {
        return {items_.data() + starts_[key], items_.data() + starts_[key + 1]};
    }

private:
    Array<Index> starts_;
    Array<Index> items_;
};

}  // namespace sunder::detail
