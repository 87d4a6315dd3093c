// The spatial index of a body's live fragments, in model space.
//
// The asset's BVH leads to a fragment of the frontier. If that has been cut, the history of its cuts goes on from
// there as a BVH of the body's own, since children lie within their parent. Only what leads to a live fragment is
// kept, so a released shard, and the cuts that made it, leave nothing behind.
#pragma once

#include <sunder/fragment.hpp>

#include "base/id_table.hpp"
#include "bonds/frontier_index.hpp"

#include <algorithm>

namespace sunder::detail {

/// The tree's shape and boxes depend on the body's history, and a snapshot keeps neither. So no result may depend on
/// the order in which a search finds fragments, or on the ones that it finds needlessly.
class CutTree {
public:
    struct Leaf {
        Index fragment = 0;
        Aabb box;
    };

    /// The index must outlive the tree.
    CutTree(const FrontierIndex& frontier, Memory* memory);

    /// Calls `visit(fragment)` for each fragment whose AABB passes `enters`. A fragment of the frontier that has no
    /// live descendant is visited even if it is not live itself, so the caller must check.
    template <class Enters, class Visit>
    void search(Enters enters, Visit visit) const {
        frontier_->tree().search([&](const Aabb& box) { return enters(box.grown(slack_)); },
                                 [&](Index place) {
                                     const auto frontier_fragment =
                                         static_cast<Index>(frontier_->frontier().fragments[place]);
                                     const Index root = root_of_[frontier_fragment].value;
                                     root == no_index ? visit(frontier_fragment) : search_below(root, enters, visit);
                                     return true;
                                 });
    }

    /// For a live fragment that is not of the frontier.
    const Aabb& box_of(Index fragment) const { return nodes_[leaf_of_[fragment].value].box; }
    bool has_leaf(Index fragment) const { return leaf_of_[fragment].value != no_index; }

    /// An upper bound on the distance between the cell centres of two bonded fragments.
    float longest_bond() const { return longest_bond_; }

    /// Replaces a fragment with its children, so that searches find them and not it. It reorders the span.
    void replace(Index parent, std::span<Leaf> children);
    /// The fragment is no longer found, unless it is of the frontier.
    void remove(Index fragment);
    /// Makes room for a new bond: a blow finds one by its centroid, through the box of its end `a`. `baked` are the
    /// asset's fragments.
    void cover_bond(const Bond& bond, std::span<const Fragment> baked);
    void trim();

    /// Asserts that each AABB contains those below it, and that there are so many leaves. It looks at every node.
    void assert_invariants(Index leaf_count) const;

private:
    /// A root stands for a fragment of the frontier, and has one child or more. Any other branch has two or more.
    struct Node {
        Aabb box;
        Index fragment = no_index;  ///< Of a leaf or a root.
        Index parent = no_index;
        Index first_child = no_index;
        Index previous = no_index;  ///< Among its siblings.
        Index next = no_index;      ///< Among its siblings, or among the free nodes.

        bool is_free() const { return fragment == no_index && first_child == no_index; }
    };

    /// Cuts can go very deep, so it walks without a stack.
    template <class Enters, class Visit>
    void search_below(Index root, Enters& enters, Visit& visit) const {
        Index id = nodes_[root].first_child;
        while (true) {
            const Node& node = nodes_[id];
            if (enters(node.box)) {
                if (node.first_child != no_index) {
                    id = node.first_child;
                    continue;
                }
                visit(node.fragment);
            }
            while (nodes_[id].next == no_index) {
                id = nodes_[id].parent;
                if (id == root) return;
            }
            id = nodes_[id].next;
        }
    }

    Index add_node(Index parent);
    void free_node(Index id);
    void link(Index id, Index parent);
    void unlink(Index id);
    void add_subtree(Index parent, std::span<Leaf> leaves);
    void grow_boxes(Index id, const Aabb& box);
    void widen_slack(Index frontier_fragment, const Aabb& box);

    const FrontierIndex* frontier_;
    Array<Node> nodes_;
    Index first_free_ = no_index;
    Index used_count_ = 0;
    IdTable<OptionalIndex> root_of_;  ///< By fragment of the frontier.
    IdTable<OptionalIndex> leaf_of_;  ///< By live fragment.
    float slack_ = 0;                 ///< Added around the frontier's shared AABBs, to contain what lies below.
    float longest_bond_;
};

}  // namespace sunder::detail
