// One step of the fracture hierarchy: cutting a piece by a plane into its children.
#pragma once

#include "base/workers.hpp"
#include "fracture/decompose.hpp"

namespace sunder::detail {

// Both functions return the children in the asset's memory, in the order of their ids: the front half, the back half,
// and then any further components that the cut freed. They return none if the piece could not be cut.

/// Cuts by exactly this plane. The piece's supplied cell is cut by it too.
Array<Piece> split_exactly(const Piece& piece, const Plane& plane, Index max_children, const CutContext& context,
                           Memory* scratch);

struct SplitRequest {
    Index max_children = 2;
    /// If set, the planes are chosen for concavity. Otherwise the cut policy chooses them.
    const Decomposer* decomposer = nullptr;
    /// If set, the children are built in parallel on these. It must be null when the caller is itself a task.
    const Workers* workers = nullptr;
};

/// Tries several planes, and takes the first that chips off no tiny crumb and leaves no colliders overlapping. If none
/// is that good, it takes the one with the lowest penalty. The result depends only on the piece and the request.
Array<Piece> split_well(const Piece& piece, const SplitRequest& request, const CutContext& context, Memory* scratch);

}  // namespace sunder::detail
