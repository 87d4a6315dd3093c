// Midpoint (one-to-four) subdivision of a draft. It moves no points: smoothing is a separate step.
#pragma once

#include "mesh/draft.hpp"

namespace sunder::detail {

/// How a draft's triangles were split, in terms of the coarser mesh.
struct Subdivision {
    struct SplitEdge {
        Index from = 0;
        Index middle = 0;
        Index to = 0;
    };

    struct SplitTriangle {
        IndexTriple corners{};
        IndexTriple middles{};  ///< Of the edge that starts at each corner.
    };

    PlainArray<SplitEdge> edges;  ///< Each once, in the order of their midpoints, which are the draft's last points.
    PlainArray<SplitTriangle> triangles;  ///< Each is now four consecutive triangles of the draft: skin, then caps.
};

/// Splits each triangle into four at the midpoints of its edges. Afterwards `Draft::whole` is empty.
Subdivision subdivide(Draft& draft, Memory* scratch);

}  // namespace sunder::detail
