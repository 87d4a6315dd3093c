// What a blast or a burst does to a fragment that has joints: brickwork, or several bricks, planks or stones that were
// modelled. Each of those goes whole to the cell of the cut that holds its centre.
#pragma once

#include "body/state/body_data.hpp"
#include "piece/carve.hpp"

#include <optional>

namespace sunder::detail {

struct JointedCarving {
    Carving carving;
    /// For each shard, or for the fragment if that stays whole: the leaf of the cut's tree that it comes free with, as
    /// `BspTree::leaf_at` numbers them. It is `no_index` for one that comes free alone.
    Array<Index> leaves;
};

/// Empty if the fragment has no joints that the cut could follow. It must then be carved by the cut's own planes.
std::optional<JointedCarving> carve_at_joints(const BodyData& body, Index fragment, const EditRecord& cut,
                                              Memory* scratch);

}  // namespace sunder::detail
