#include "geometry/aabb_list.hpp"

#include "base/buffer.hpp"
#include "math/wide_vec.hpp"

#include <algorithm>

namespace sunder::detail {

AabbList::AabbList(std::span<const Aabb> boxes, Memory* memory)
    : groups_(memory), lowest_group_count_((count_of(boxes) + Group::size - 1) / Group::size) {
    groups_.reserve(boxes.size() / (Group::size - 1) + max_levels);
    // Each level's boxes overwrite those of the level below, which are read first.
    Buffer<Aabb> upper(lowest_group_count_, memory);
    Index first_below = 0;
    for (std::span<const Aabb> level = boxes; !level.empty();) {
        const Index first_here = count_of(groups_);
        for (Index first = 0; first < level.size(); first += Group::size) {
            const Index count = std::min(Group::size, count_of(level) - first);
            Group& group = groups_.emplace_back();
            group.first = first_below + first;
            group.in_use = (1U << count) - 1;
            WideVec low = wide(level[first].low);
            WideVec high = wide(level[first].high);
            for (Index i = 0; i < Group::size; ++i) {
                const Aabb& box = level[first + std::min(i, count - 1)];
                group.lows[0][i] = box.low.x;
                group.lows[1][i] = box.low.y;
                group.lows[2][i] = box.low.z;
                group.highs[0][i] = box.high.x;
                group.highs[1][i] = box.high.y;
                group.highs[2][i] = box.high.z;
                low = min(low, wide(box.low));
                high = max(high, wide(box.high));
            }
            store(upper[first / Group::size].low, low);
            store(upper[first / Group::size].high, high);
        }
        const Index made = count_of(groups_) - first_here;
        level = upper.first(made > 1 ? made : 0);
        first_below = first_here;
    }
}

}  // namespace sunder::detail
