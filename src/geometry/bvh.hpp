// A bounding volume hierarchy (BVH) of AABBs, for overlap, ray and nearest-neighbour queries.
#pragma once

#include "base/memory.hpp"
#include "math/aabb.hpp"

#include <array>
#include <cassert>
#include <span>

namespace sunder::detail {

/// A static binary BVH. An item is the index of its box. Searches visit items in the same order on every platform.
class Bvh {
public:
    Bvh(std::span<const Aabb> boxes, Memory* memory);

    /// Calls `visit(item)` for each item whose box passes `enters(box)`, until a visit returns false. `enters` is also
    /// called on the boxes of inner nodes, and may grow stricter as the search goes on.
    template <class Enters, class Visit>
    void search(Enters enters, Visit visit) const {
        std::array<Index, depth_limit + 1> stack;
        std::size_t stack_size = 0;
        if (!items_.empty()) stack[stack_size++] = 0;
        while (stack_size > 0) {
            const Node& node = nodes_[stack[--stack_size]];
            if (!enters(node.box)) continue;
            if (node.count == 0) {
                assert(stack_size + 2 <= stack.size());
                stack[stack_size++] = node.first + 1;
                stack[stack_size++] = node.first;
            }
            for (Index i = node.first; i < node.first + node.count; ++i) {
                if (enters(items_[i].box) && !visit(items_[i].id)) return;
            }
        }
    }

    template <class Visit>
    void for_each_overlap(const Aabb& query, Visit visit) const {
        search([&](const Aabb& box) { return box.overlaps(query); },
               [&](Index item) {
                   visit(item);
                   return true;
               });
    }

    /// The item with the minimum `measure(item)`. The lowest item wins a tie. A measure must never be less than the gap
    /// between that item's box and `from`, since the search prunes by that gap. A measure of `Aabb::far` rules an item
    /// out, and the result is `no_index` if all are ruled out.
    template <class Measure>
    Index nearest(const Aabb& from, Measure measure) const {
        Index best = no_index;
        float min_value = Aabb::far;
        if (items_.empty()) return best;
        // Start with a small radius and widen it, so that few nodes are visited when something is near.
        const float whole = nodes_[0].box.diagonal() + gap_between(from, nodes_[0].box) + from.diagonal();
        for (float radius = whole / 256;; radius *= 4) {
            const bool last = radius >= whole;
            const auto enters = [&](const Aabb& box) {
                return gap_between(box, from) <= (last ? min_value : std::min(radius, min_value));
            };
            search(enters, [&](Index item) {
                const float value = measure(item);
                if (value < min_value || (value == min_value && value < Aabb::far && item < best)) {
                    min_value = value;
                    best = item;
                }
                return true;
            });
            if (last || min_value <= radius) return best;
        }
    }

private:
    static constexpr std::size_t depth_limit = 64;

    struct Item {
        Aabb box;
        Index id = 0;
    };

    /// A leaf has `count` items from `first` on. An inner node has a count of 0, and its children are nodes `first` and
    /// `first` + 1.
    struct Node {
        Aabb box;
        Index first = 0;
        Index count = 0;
    };

    void build(Index node, Index first, Index count, std::size_t depth);

    Array<Item> items_;
    Array<Node> nodes_;
};

}  // namespace sunder::detail
