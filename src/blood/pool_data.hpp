// The private state of `Pools`.
#pragma once

#include <sunder/pools.hpp>

#include "base/guarded_memory.hpp"

namespace sunder::detail {

/// Far more than stains can add up to.
inline constexpr double max_pool_area = 1e100;

struct PoolData {
    explicit PoolData(const BloodOptions& options)
        : up(options.up), capacity(options.max_pools), memory(options.memory), pools(&memory), areas(&memory) {}

    static PoolData& of(Pools& owner) { return *owner.data_; }
    static const PoolData& of(const Pools& owner) { return *owner.data_; }

    void pour(std::size_t into, double area);
    /// Merges a pool with those whose centres it covers. The wider of each two survives, so that no pool shrinks. The
    /// other is left with a radius of 0, for `step` to erase.
    void merge_covered(std::size_t pool);

    Vec3 up;
    std::uint32_t capacity;
    GuardedMemory memory;
    Array<Pool> pools;
    Array<double> areas;  ///< Each pool's area. In a float, a small drop would add nothing to a large pool.
};

}  // namespace sunder::detail
