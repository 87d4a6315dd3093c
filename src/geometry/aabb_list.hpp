// A 4-wide BVH that is built without sorting, for AABBs that are already in a spatially coherent order.
#pragma once

#include "base/plain_array.hpp"
#include "math/aabb.hpp"
#include "math/simd.hpp"

#include <array>
#include <bit>
#include <cassert>
#include <span>

namespace sunder::detail {

/// Keeps AABBs in their given order, with one parent box for every four, one for every four parents, and so on. It is
/// far quicker to build than a `Bvh`. It is as quick to search if consecutive boxes lie near each other, as a mesh's
/// faces usually do.
class AabbList {
public:
    AabbList(std::span<const Aabb> boxes, Memory* memory);

    /// Calls `visit(item)` for each box that overlaps `query`, in ascending order. If a call returns false, the search
    /// stops and returns false.
    template <class Visit>
    bool search(const Aabb& query, Visit visit) {
        std::array<Index, 3 * max_levels + 1> stack;
        std::size_t stack_size = 0;
        if (!groups_.empty()) stack[stack_size++] = count_of(groups_) - 1;
        while (stack_size > 0) {
            const Index id = stack[--stack_size];
            const Group& group = groups_[id];
            ++effort_;
            assert(stack_size + Group::size <= stack.size());
            const unsigned hits = group.overlaps(query);
            if (id >= lowest_group_count_) {
                for (Index place = Group::size; place-- > 0;) {
                    stack[stack_size] = group.first + place;
                    stack_size += (hits >> place) & 1U;
                }
                continue;
            }
            for (unsigned left = hits; left != 0; left &= left - 1) {
                if (!visit(group.first + static_cast<Index>(std::countr_zero(left)))) return false;
            }
        }
        return true;
    }

    /// How many nodes all searches so far have visited, which tells the caller whether sorting the boxes would pay.
    std::size_t effort() const { return effort_; }

private:
    static constexpr std::size_t max_levels = 17;

    /// A node: four boxes as a structure of arrays. They bound the items, or the child groups, from index `first` on.
    struct Group {
        static constexpr Index size = 4;

        /// A mask with one bit for each box that overlaps.
        unsigned overlaps(const Aabb& query) const;

        std::array<std::array<float, size>, 3> lows;
        std::array<std::array<float, size>, 3> highs;
        Index first;
        unsigned in_use;
    };

    PlainArray<Group> groups_;  ///< Level by level, from the leaves up to the root.
    Index lowest_group_count_;
    std::size_t effort_ = 0;
};

inline unsigned AabbList::Group::overlaps(const Aabb& query) const {
#ifdef SUNDER_HAS_LANES
    const auto along = [this](std::size_t axis, float low, float high) {
        return (load_four(&lows[axis]) <= high) & (load_four(&highs[axis]) >= low);
    };
    const FourLanes::Ints bits = along(0, query.low.x, query.high.x) & along(1, query.low.y, query.high.y) &
                                 along(2, query.low.z, query.high.z) & FourLanes::Ints{1, 2, 4, 8};
    const FourLanes::Ints pairs = bits | shuffled<2, 3, 0, 1>(bits, bits);
    return static_cast<unsigned>(pairs[0] | pairs[1]) & in_use;
#else
    unsigned bits = 0;
    for (Index i = 0; i < size; ++i) {
        const Aabb box{{lows[0][i], lows[1][i], lows[2][i]}, {highs[0][i], highs[1][i], highs[2][i]}};
        bits |= box.overlaps(query) ? 1U << i : 0;
    }
    return bits & in_use;
#endif
}

}  // namespace sunder::detail
