// Read-only acceleration structures for one frontier, which all bodies that start from it share.
#pragma once

#include <sunder/bond.hpp>
#include <sunder/fragment.hpp>

#include "geometry/bvh.hpp"
#include "piece/piece.hpp"

#include <cassert>

namespace sunder::detail {

/// A box of work space, in model space.
inline Aabb model_box(const Aabb& box, const WorkSpace& space) {
    return {space.to_model(box.low), space.to_model(box.high)};
}

/// A model-space AABB that holds the piece's solid and its cell's centre, with a margin for rounding and for contacts.
Aabb locating_box(const Piece& piece, const WorkSpace& space);

/// A frontier, with an adjacency list of its bonds and a BVH of its fragments.
class FrontierIndex {
public:
    /// `own_boxes` has the `locating_box` of each of the asset's `fragments` that is in the frontier, and is empty for
    /// any other.
    FrontierIndex(Frontier frontier, std::span<const Fragment> fragments, Array<Aabb> own_boxes, Memory* memory);

    const Frontier& frontier() const { return frontier_; }

    struct Link {
        Index bond = 0;
        Index other = 0;  ///< The fragment at its other end.
    };

    /// Empty for any fragment that is not of the frontier.
    SUNDER_FORCE_INLINE std::span<const Link> links_of(Index fragment) const {
        if (fragment >= link_starts_.size() - 1) return {};
        return {links_.data() + link_starts_[fragment], links_.data() + link_starts_[fragment + 1]};
    }

    /// Indexed like the frontier's list of fragments. Each is the fragment's `locating_box`, grown to hold its bonds'
    /// centroids.
    std::span<const Aabb> boxes() const { return boxes_; }
    bool contains(Index fragment) const { return fragment < own_boxes_.size() && own_box(fragment).low.x != Aabb::far; }
    /// The `locating_box` of a fragment that it contains.
    const Aabb& own_box(Index fragment) const { return own_boxes_[fragment]; }
    const Bvh& tree() const { return tree_; }
    /// The index in the frontier's list of a fragment that is in it.
    Index place_of(Index fragment) const;

    /// The maximum distance between the centres of two bonded cells, in model units.
    float longest_bond() const { return longest_bond_; }

private:
    Array<Link> find_links(Memory* memory);
    Array<Aabb> find_boxes(Memory* memory) const;

    Frontier frontier_;
    Array<Index> link_starts_;
    Array<Link> links_;
    Array<Aabb> own_boxes_;  ///< By fragment. It is empty for one that is not of the frontier.
    Array<Aabb> boxes_;
    Bvh tree_;
    float longest_bond_ = 0;
};

}  // namespace sunder::detail
