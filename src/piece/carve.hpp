// Cuts one piece by a BSP tree of planes, into shards and, for a bore, the plugs that were inside its channel.
#pragma once

#include "piece/bsp_tree.hpp"
#include "piece/piece.hpp"

#include <optional>

namespace sunder::detail {

/// The leaf of the BSP tree that a component lies in.
struct Leaf {
    Zone zone = Zone::bonded;
    Index id = 0;  ///< Equal for the components, of any piece, that lie in the same leaf.
    /// Set if the component is everything that one plane of a bore took off a connected piece. It is that plane, facing
    /// out of the component. The component's cap there covers every cap that the piece's other components have in the
    /// plane, so their bonds can be measured without computing overlaps.
    std::optional<Plane> covered_wall{};
};

/// Three parallel arrays: each component, its portion of the piece's exact cell, and its leaf. The cell is empty for a
/// component that needs a fitted hull instead.
struct CarvedComponents {
    explicit CarvedComponents(Memory* memory) : components(memory), cells(memory), leaves(memory) {}

    Piece make_piece(Index i, const CutContext& context, Memory* scratch) const {
        return detail::make_piece(components[i], cells[i].empty() ? nullptr : &cells[i], false, context, scratch);
    }

    void add(Component&& component, Solid&& cell) {
        components.push_back(std::move(component));
        cells.push_back(std::move(cell));
        leaves.emplace_back();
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

/// The result of `carve`.
struct Carving {
    /// If the planes leave the piece whole, it has no shards and no plugs.
    bool is_whole() const { return shards.components.empty() && plugs.components.empty(); }

    CarvedComponents shards;  ///< At each plane, those in front come first.
    CarvedComponents plugs;
    Zone whole_zone = Zone::bonded;  ///< If the piece is left whole, the zone that it lies in.
};

/// A kept piece is left whole, and so is one that a bore's prism misses. The result is in scratch memory.
Carving carve(const Piece& piece, const BspTree& tree, const CutContext& context, Memory* scratch);

/// All that carving needs of a piece, for matter that is not one yet.
struct CarveInput {
    const Solid& solid;
    const Solid* exact_cell = nullptr;
    bool connected = false;
    float lost = 0;
    Surplus surplus{};
};

Carving carve(const CarveInput& piece, const BspTree& tree, const CutContext& context, Memory* scratch);

}  // namespace sunder::detail
