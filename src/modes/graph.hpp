// The weighted graph that the mode solver works on: cells with masses, joined by faces with areas.
#pragma once

#include <sunder/modes.hpp>

#include "base/memory.hpp"

namespace sunder::detail {

struct GraphFace {
    Index a = 0;  ///< The lower of the two cells.
    Index b = 0;
    double area = 0;
};

/// A connected graph of at least two cells.
struct Graph {
    explicit Graph(Memory* memory) : cells(memory), masses(memory), faces(memory) {}

    Index size() const { return count_of(masses); }

    Array<Index> cells;  ///< The caller's index of each cell, ascending.
    Array<double> masses;
    Array<GraphFace> faces;  ///< Sorted by `a` and then `b`, with at most one for each pair.
};

Status validate_graph(std::span<const float> masses, std::span<const CellFace> faces);

/// The connected components of a valid graph, in the order of their lowest cells. A cell with no face is left out.
Array<Graph> connected_components(std::span<const float> masses, std::span<const CellFace> faces, Memory* memory);

}  // namespace sunder::detail
