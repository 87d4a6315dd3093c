#pragma once

#include "math/memory.hpp"

#include <bit>
#include <cstddef>
#include <cstdint>

namespace sunder::detail {

/// Maps ordered pairs of indices to an index. It cannot be iterated, so its layout never reaches a result.
class PairMap {
public:
    PairMap(std::size_t expected, Memory* memory) : slots_(std::bit_ceil(2 * expected + 8), memory) {}

    /// The pair's value, which is `no_index` until it is set. Valid until the next call.
    Index& at(Index first, Index second) {
        if (2 * used_ >= slots_.size()) grow();
        Slot& slot = slot_for(first, second);
        if (slot.first == no_index) {
            slot = {first, second, no_index};
            ++used_;
        }
        return slot.value;
    }

private:
    struct Slot {
        Index first = no_index;
        Index second = no_index;
        Index value = no_index;
    };

    Slot& slot_for(Index first, Index second) {
        const std::uint64_t mixed = ((std::uint64_t{first} << 32U) | second) * 0x9E3779B97F4A7C15;
        for (auto place = static_cast<std::size_t>(mixed >> 36U);; ++place) {
            Slot& slot = slots_[place & (slots_.size() - 1)];
            if (slot.first == no_index || (slot.first == first && slot.second == second)) return slot;
        }
    }

    void grow() {
        Array<Slot> old(2 * slots_.size(), slots_.get_allocator());
        old.swap(slots_);
        for (const Slot& slot : old) {
            if (slot.first != no_index) slot_for(slot.first, slot.second) = slot;
        }
    }

    Array<Slot> slots_;
    std::size_t used_ = 0;
};

}  // namespace sunder::detail
