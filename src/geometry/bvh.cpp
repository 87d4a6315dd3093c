// The BVH is built top down. Each node is split at the midpoint of its items' centres, along their longest axis.
#include "geometry/bvh.hpp"

#include "math/wide_vec.hpp"

#include <cassert>
#include <utility>

namespace sunder::detail {

Bvh::Bvh(std::span<const Aabb> boxes, Memory* memory) : items_(memory), nodes_(1, memory) {
    items_.reserve(boxes.size());
    for (const Aabb& box : boxes) {
        items_.push_back({box, count_of(items_)});
    }
    nodes_.reserve(boxes.size() / 2 + 1);
    build(0, 0, count_of(items_), 0);
}

void Bvh::build(Index node, Index first, Index count, std::size_t depth) {
    assert(depth < depth_limit);
    constexpr Index leaf_size = 8;
    const std::span<Item> items = std::span(items_).subspan(first, count);
    WideVec low = wide(Aabb{}.low);
    WideVec high = wide(Aabb{}.high);
    WideVec lowest_center = low;
    WideVec highest_center = high;
    for (const Item& item : items) {
        const WideVec center = (wide(item.box.low) + wide(item.box.high)) * 0.5F;
        low = min(low, wide(item.box.low));
        high = max(high, wide(item.box.high));
        lowest_center = min(lowest_center, center);
        highest_center = max(highest_center, center);
    }
    const Aabb box{plain(low), plain(high)};
    nodes_[node] = {box, first, count};
    if (count <= leaf_size) return;

    const Aabb centers{plain(lowest_center), plain(highest_center)};
    constexpr std::array coordinates{&Vec3::x, &Vec3::y, &Vec3::z};
    const auto along = coordinates[major_axis(centers.size())];
    const float middle = centers.center().*along;
    Index lower = 0;
    for (Item& item : items) {
        if ((item.box.low.*along + item.box.high.*along) * 0.5F < middle) std::swap(item, items[lower++]);
    }
    // Fall back to splitting by count. That keeps the depth within the limit, however the boxes are clustered.
    if (lower == 0 || lower == count || depth >= depth_limit / 2) lower = count / 2;

    const Index children = count_of(nodes_);
    nodes_.resize(nodes_.size() + 2);
    nodes_[node] = {box, children, 0};
    build(children, first, lower, depth + 1);
    build(children + 1, first + lower, count - lower, depth + 1);
}

}  // namespace sunder::detail
