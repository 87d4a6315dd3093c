// The cells that a blast may free, as a BSP tree. Seen along the axis they are a spider's web of columns, and each
// column is cut into layers. The columns' walls all lie along the axis, so a cell can slide out once those before it
// have gone.
#pragma once

#include "piece/bsp_tree.hpp"

namespace sunder::detail {

/// In work space.
struct BlastPattern {
    Vec3 center;
    Vec3 axis;
    Vec3 grain;                ///< Cells are long in this direction. Its length is from 0 to 1.
    double sharpness = 0;      ///< 0 to 1. How pointed the columns are.
    bool is_fine = false;      ///< The outer columns are half as wide.
    double surface_depth = 0;  ///< How far along the axis the matter begins.
    double core_radius = 0;    ///< Of the innermost cells. They grow outward.
    double radius = 0;         ///< Cells are made out to about here. A larger one only adds cells.
    std::uint32_t seed = 0;
};

struct BlastCell {
    Index leaf = 0;             ///< As `BspTree::leaf_at` gives it.
    Index previous = no_index;  ///< The cell of its column that is between it and the blast.
    double area = 0;            ///< Of its column's section.
    bool is_core = false;       ///< It is the first of an innermost column, on the way into the surface.
};

struct BlastCells {
    explicit BlastCells(Memory* memory) : tree(memory), cells(memory) {}

    BspTree tree;            ///< Every leaf is bonded.
    Array<BlastCell> cells;  ///< Each comes after its `previous`.
    double extent = 0;       ///< No cell goes farther than about this from the centre.
};

BlastCells build_blast_pattern(const BlastPattern& pattern, Memory* scratch);

/// Leaves out the planes that bound no chunk. `pruned` must be empty, and stays so if there is no chunk.
void prune_to_chunks(const BspTree& tree, BspTree& pruned, Memory* scratch);

}  // namespace sunder::detail
