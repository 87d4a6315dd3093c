// Cutting one piece into its children.
#pragma once

#include "base/workers.hpp"
#include "fracture/decompose.hpp"

namespace sunder::detail {

// Both return the children in the asset's memory, in the order of their ids: the front half, the back half, then any
// parts that the cut freed. They return none if the piece could not be cut.

/// By exactly this plane, which cuts a supplied cell too.
Array<Piece> split_exactly(const Piece& piece, const Plane& plane, Index max_children, const CutContext& context,
                           Memory* scratch);

struct SplitRequest {
    Index max_children = 2;
    /// If set, the planes are chosen for concavity. Otherwise the cut policy chooses them.
    const Decomposer* decomposer = nullptr;
    /// If set, the children are finished on these. Null inside a task.
    const Workers* workers = nullptr;
};

/// By the first of several planes that chips off no crumb and leaves no colliders overlapping, or else the least bad.
/// The result depends on the piece and the request alone.
Array<Piece> split_well(const Piece& piece, const SplitRequest& request, const CutContext& context, Memory* scratch);

}  // namespace sunder::detail
