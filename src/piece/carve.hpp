// Cutting one piece by a tree of planes.
#pragma once

#include "piece/bsp_tree.hpp"
#include "piece/piece.hpp"

namespace sunder::detail {

/// Where in the tree a component ended.
struct Leaf {
    Zone zone = Zone::bonded;
    Index id = 0;  ///< Equal for the components, of any piece, that lie in the same leaf.
    /// Set if the component is all that a side of a bore took off a connected piece: that plane, facing out of it. Its
    /// cap there then covers all that the piece's other components have in the plane.
    std::optional<Plane> covered_wall{};
};

/// Components, each with its share of the piece's exact cell, which is empty if its hull must be fitted.
struct CarvedComponents {
    explicit CarvedComponents(Memory* memory) : components(memory), cells(memory), leaves(memory) {}

    Piece make_piece(Index i, const CutContext& context, Memory* scratch) const {
        return detail::make_piece(components[i], cells[i].empty() ? nullptr : &cells[i], false, context, scratch);
    }

    void reserve(std::size_t count) {
        components.reserve(count);
        cells.reserve(count);
        leaves.reserve(count);
    }

    Array<Component> components;
    Array<Solid> cells;
    Array<Leaf> leaves;
};

struct Carving {
    /// If the planes leave the piece whole, it has no shards and no plugs.
    bool is_whole() const { return shards.components.empty() && plugs.components.empty(); }

    CarvedComponents shards;  ///< At each plane, those in front come first.
    CarvedComponents plugs;
    Zone whole_zone = Zone::bonded;
};

/// A kept piece is left whole, and so is one that a bore's prism misses. The result is in scratch memory.
Carving carve(const Piece& piece, const BspTree& tree, const CutContext& context, Memory* scratch);

}  // namespace sunder::detail
