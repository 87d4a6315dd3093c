// Graphs of cells, in the one form that the solver takes.
#pragma once

#include <sunder/modes.hpp>

#include "base/memory.hpp"

namespace sunder::detail {

struct GraphFace {
    Index a = 0;  ///< The lower.
    Index b = 0;
    double area = 0;
};

/// Connected, and of two cells or more.
struct Graph {
    explicit Graph(Memory* memory) : cells(memory), masses(memory), faces(memory) {}

    Index size() const { return count_of(masses); }

    Array<Index> cells;  ///< The caller's number for each, ascending.
    Array<double> masses;
    Array<GraphFace> faces;  ///< By ascending `a`, then `b`; one for a pair.
};

Status validate_graph(std::span<const float> masses, std::span<const CellFace> faces);

/// The parts of a valid graph, by lowest cell. A cell with no face is in none.
Array<Graph> parts_of(std::span<const float> masses, std::span<const CellFace> faces, Memory* memory);

}  // namespace sunder::detail
