// A small hash map keyed by a pair of indices, such as the two ends of an edge.
#pragma once

#include "base/compiler.hpp"
#include "base/memory.hpp"
#include "math/hash.hpp"

#include <bit>
#include <cstddef>
#include <cstdint>

namespace sunder::detail {

/// Maps ordered pairs of indices to an index, by open addressing with linear probing. It cannot be iterated, so the
/// layout of the table never affects a result.
class PairMap {
public:
    PairMap(std::size_t expected, Memory* memory)
        : slots_(std::bit_ceil(2 * expected + 8), memory), mask_(slots_.size() - 1), room_(slots_.size() / 2) {}

    /// The pair's value, which is `no_index` until it is set. The reference is valid until the next call.
    SUNDER_FORCE_INLINE Index& at(Index first, Index second) {
        if (room_ == 0) grow(2 * slots_.size());
        const std::uint64_t key = (std::uint64_t{first} << 32U) | second;
        Slot& slot = slot_for(key);
        room_ -= slot.key == no_key ? 1 : 0;
        slot.key = key;
        return slot.value;
    }

    /// The pair's value, or `no_index`.
    Index find(Index first, Index second) const {
        return slots_[place_of((std::uint64_t{first} << 32U) | second)].value;
    }

    /// Makes room for this many pairs in all.
    void reserve(std::size_t count) {
        if (2 * count > slots_.size()) grow(std::bit_ceil(2 * count));
    }

private:
    static constexpr std::uint64_t no_key = ~std::uint64_t{0};

    struct Slot {
        std::uint64_t key = no_key;
        Index value = no_index;
    };

    std::size_t place_of(std::uint64_t key) const {
        for (auto place = static_cast<std::size_t>((key * wide_golden) >> 36U);; ++place) {
            const std::uint64_t found = slots_[place & mask_].key;
            if (found == key || found == no_key) return place & mask_;
        }
    }

    Slot& slot_for(std::uint64_t key) { return slots_[place_of(key)]; }

    void grow(std::size_t size) {
        Array<Slot> old(size, slots_.get_allocator());
        old.swap(slots_);
        mask_ = slots_.size() - 1;
        room_ += (slots_.size() - old.size()) / 2;
        for (const Slot& slot : old) {
            if (slot.key != no_key) slot_for(slot.key) = slot;
        }
    }

    Array<Slot> slots_;
    std::size_t mask_;
    std::size_t room_;  ///< How many more pairs fit before the table is half full and must grow.
};

}  // namespace sunder::detail
