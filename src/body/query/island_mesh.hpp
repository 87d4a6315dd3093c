// One render mesh for a whole island. It leaves out the cut faces that fragments hide from each other, and fixes the
// T-junctions between fragments so that no cracks show.
#pragma once

#include "body/state/body_data.hpp"

namespace sunder::detail {

/// `members` must be all of one island's fragments, ascending. Vertices are relative to `origin`, which is in model
/// space.
void write_island_mesh(const BodyData& body, std::span<const Index> members, Vec3 origin, bool with_sources, Mesh& out,
                       Memory* scratch);

}  // namespace sunder::detail
