#include "body/state/cut_tree.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace sunder::detail {
namespace {

/// A fragment with more children than this, as after a burst or a load, gets a subtree built by median splits.
constexpr std::size_t max_branch_size = 16;

Aabb box_around(std::span<const CutTree::Leaf> leaves) {
    Aabb box;
    for (const CutTree::Leaf& leaf : leaves) {
        box.add(leaf.box);
    }
    return box;
}

void sort_along_longest_axis(std::span<CutTree::Leaf> leaves, Vec3 size) {
    const float longest = std::max({size.x, size.y, size.z});
    const auto key = [&](const CutTree::Leaf& leaf) {
        const Vec3 center = leaf.box.center();
        if (size.x == longest) return std::pair{center.x, leaf.fragment};
        return std::pair{size.y == longest ? center.y : center.z, leaf.fragment};
    };
    std::sort(leaves.begin(), leaves.end(), [&](const auto& a, const auto& b) { return key(a) < key(b); });
}

}  // namespace

CutTree::CutTree(const FrontierIndex& frontier, Memory* memory)
    : frontier_(&frontier),
      nodes_(memory),
      root_of_(0, memory),
      leaf_of_(0, memory),
      longest_bond_(frontier.longest_bond()) {}

void CutTree::replace(Index parent, std::span<Leaf> children) {
    if (children.empty()) return remove(parent);
    Index branch = leaf_of_[parent].value;
    if (branch == no_index) {
        assert(root_of_[parent].value == no_index);
        branch = root_of_.at(parent).value = add_node(no_index);
        nodes_[branch].fragment = parent;
    } else {
        leaf_of_.erase(parent);
        nodes_[branch].fragment = no_index;
    }
    grow_boxes(branch, box_around(children));

    const bool is_root = nodes_[branch].parent == no_index;
    if (is_root || children.size() > 1) return add_subtree(branch, children);
    nodes_[branch].fragment = children[0].fragment;
    leaf_of_.at(children[0].fragment).value = branch;
}

void CutTree::add_subtree(Index parent, std::span<Leaf> leaves) {
    if (leaves.size() <= max_branch_size) {
        for (const Leaf& leaf : leaves) {
            const Index id = leaf_of_.add(leaf.fragment).value = add_node(parent);
            nodes_[id].box = leaf.box;
            nodes_[id].fragment = leaf.fragment;
        }
        return;
    }
    sort_along_longest_axis(leaves, nodes_[parent].box.size());
    for (const std::span<Leaf> half : {leaves.first(leaves.size() / 2), leaves.subspan(leaves.size() / 2)}) {
        const Index id = add_node(parent);
        nodes_[id].box = box_around(half);
        add_subtree(id, half);
    }
}

void CutTree::remove(Index fragment) {
    const Index leaf = leaf_of_[fragment].value;
    if (leaf == no_index) return;
    leaf_of_.erase(fragment);
    const Index branch = nodes_[leaf].parent;
    unlink(leaf);
    free_node(leaf);

    const Index child = nodes_[branch].first_child;
    const Index above = nodes_[branch].parent;
    if (above == no_index) {
        if (child != no_index) return;
        root_of_.erase(nodes_[branch].fragment);
        free_node(branch);
    } else if (nodes_[child].next == no_index) {
        // The only child that is left takes the branch's place.
        unlink(branch);
        free_node(branch);
        link(child, above);
    }
}

void CutTree::cover_bond(const Bond& bond, std::span<const Fragment> baked) {
    const auto a = static_cast<Index>(bond.a);
    const auto b = static_cast<Index>(bond.b);
    const Index leaf_of_a = leaf_of_[a].value;
    // A leaf's box holds the centre of its cell, so no deferred hull has to be fitted for this.
    const auto box_of_center = [&](Index fragment, Index leaf) {
        return leaf != no_index ? nodes_[leaf].box : Aabb{baked[fragment].cell_center, baked[fragment].cell_center};
    };
    Aabb centers = box_of_center(a, leaf_of_a);
    centers.add(box_of_center(b, leaf_of_[b].value));
    longest_bond_ = std::max(longest_bond_, centers.diagonal());

    const Aabb centroid{bond.centroid, bond.centroid};
    leaf_of_a == no_index ? widen_slack(a, centroid) : grow_boxes(leaf_of_a, centroid);
}

void CutTree::grow_boxes(Index id, const Aabb& box) {
    for (; !nodes_[id].box.contains(box); id = nodes_[id].parent) {
        nodes_[id].box.add(box);
        if (nodes_[id].parent == no_index) return widen_slack(nodes_[id].fragment, box);
    }
}

/// The frontier's AABBs are shared with other bodies, so they cannot grow. Searches enlarge them all by `slack_`
/// instead. Doubling the excess leaves room for rounding.
void CutTree::widen_slack(Index frontier_fragment, const Aabb& box) {
    const Aabb& shared = frontier_->boxes()[frontier_->place_of(frontier_fragment)];
    const Vec3 excess = max(shared.low - box.low, box.high - shared.high);
    slack_ = std::max({slack_, 2 * excess.x, 2 * excess.y, 2 * excess.z});
}

Index CutTree::add_node(Index parent) {
    if (first_free_ == no_index) {
        first_free_ = count_of(nodes_);
        nodes_.emplace_back();
    }
    const Index id = std::exchange(first_free_, nodes_[first_free_].next);
    nodes_[id] = {};
    ++used_count_;
    if (parent != no_index) link(id, parent);
    return id;
}

void CutTree::free_node(Index id) {
    nodes_[id] = {};
    nodes_[id].next = std::exchange(first_free_, id);
    --used_count_;
}

void CutTree::link(Index id, Index parent) {
    Node& node = nodes_[id];
    node.parent = parent;
    node.previous = no_index;
    node.next = std::exchange(nodes_[parent].first_child, id);
    if (node.next != no_index) nodes_[node.next].previous = id;
}

void CutTree::unlink(Index id) {
    const Node& node = nodes_[id];
    (node.previous == no_index ? nodes_[node.parent].first_child : nodes_[node.previous].next) = node.next;
    if (node.next != no_index) nodes_[node.next].previous = node.previous;
}

/// Once most nodes are free, the rest are copied to a smaller array.
void CutTree::trim() {
    root_of_.trim();
    leaf_of_.trim();
    if (4 * std::size_t{used_count_} >= nodes_.capacity()) return;

    Array<Node> packed(nodes_.get_allocator());
    Array<Index> new_ids(nodes_.size(), no_index, nodes_.get_allocator());
    packed.reserve(used_count_);
    for (Index id = 0; id < nodes_.size(); ++id) {
        if (nodes_[id].is_free()) continue;
        new_ids[id] = count_of(packed);
        packed.push_back(nodes_[id]);
    }
    for (Index id = 0; id < packed.size(); ++id) {
        Node& node = packed[id];
        for (Index* other : {&node.parent, &node.first_child, &node.previous, &node.next}) {
            if (*other != no_index) *other = new_ids[*other];
        }
        if (node.fragment != no_index) (node.parent == no_index ? root_of_ : leaf_of_).at(node.fragment).value = id;
    }
    nodes_.swap(packed);
    first_free_ = no_index;
}

void CutTree::assert_invariants([[maybe_unused]] Index leaf_count) const {
    assert(leaf_of_.sparse_count() == leaf_count);
    for (const Node& node : nodes_) {
        if (node.is_free()) continue;
        [[maybe_unused]] const auto id = static_cast<Index>(&node - nodes_.data());
        if (node.parent == no_index) {
            assert(root_of_[node.fragment].value == id && node.first_child != no_index);
            continue;
        }
        assert(nodes_[node.parent].box.contains(node.box));
        assert(node.first_child == no_index ? leaf_of_[node.fragment].value == id
                                            : nodes_[node.first_child].next != no_index);
    }
}

}  // namespace sunder::detail
