#pragma once

#include <sunder/bond.hpp>

#include "bake/piece.hpp"
#include "geometry/box_tree.hpp"
#include "math/buckets.hpp"

namespace sunder::detail {

/// In model space: it holds the piece's solid and its cell's centre, with room for rounding and for contacts.
Box locating_box(const Piece& piece, const WorkSpace& space);

/// A frontier, with what every body that starts from it needs to find its way about.
class FrontierIndex {
public:
    FrontierIndex(Frontier frontier, std::span<const Piece> pieces, const WorkSpace& space, Memory* memory);

    const Frontier& frontier() const { return frontier_; }

    /// Twice the number of each of the fragment's bonds, plus 1 where it is the end `b`.
    std::span<const Index> bond_ends_of(Index fragment) const { return bond_ends_[fragment]; }

    /// By place in the frontier. Each is the fragment's `locating_box`, grown to hold its bonds' centroids.
    std::span<const Box> boxes() const { return boxes_; }
    const BoxTree& tree() const { return tree_; }
    Index place_of(Index fragment) const;

    /// The greatest distance between the centres of two bonded cells.
    float longest_span() const { return longest_span_; }

private:
    Array<Box> find_boxes(std::span<const Piece> pieces, const WorkSpace& space, Memory* memory) const;

    Frontier frontier_;
    Buckets bond_ends_;
    Array<Box> boxes_;
    BoxTree tree_;
    float longest_span_ = 0;
};

}  // namespace sunder::detail
