#include "geometry/box_tree.hpp"

#include <utility>

namespace sunder::detail {

BoxTree::BoxTree(std::span<const Box> boxes, Memory* memory) : items_(memory), nodes_(1, memory) {
    items_.reserve(boxes.size());
    for (const Box& box : boxes) {
        items_.push_back({box, count_of(items_)});
    }
    nodes_.reserve(boxes.size() / 2 + 1);
    build(0, 0, count_of(items_), 0);
}

void BoxTree::build(Index node, Index first, Index count, std::size_t depth) {
    constexpr Index leaf_size = 8;
    const std::span<Item> items = std::span(items_).subspan(first, count);
    Box box;
    Box centers;
    for (const Item& item : items) {
        box.add(item.box);
        centers.add(item.box.center());
    }
    nodes_[node] = {box, first, count};
    if (count <= leaf_size) return;

    const int axis = major_axis(centers.size());
    const float middle = component(centers.center(), axis);
    Index lower = 0;
    for (Item& item : items) {
        if (component(item.box.center(), axis) < middle) std::swap(item, items[lower++]);
    }
    // Halving by count bounds the depth, however the boxes are heaped.
    if (lower == 0 || lower == count || depth >= most_depth / 2) lower = count / 2;

    const Index children = count_of(nodes_);
    nodes_.resize(nodes_.size() + 2);
    nodes_[node] = {box, children, 0};
    build(children, first, lower, depth + 1);
    build(children + 1, first + lower, count - lower, depth + 1);
}

}  // namespace sunder::detail
