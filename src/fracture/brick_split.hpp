// One step of the fracture hierarchy in brickwork: a crack that steps along the joints.
#pragma once

#include "fracture/split.hpp"

namespace sunder::detail {

/// As `split_well`, for a piece that `is_brickwork`. There are no children if it is only one brick.
Array<Piece> split_at_joints(const Piece& piece, const SplitRequest& request, const CutContext& context,
                             Memory* scratch);

}  // namespace sunder::detail
