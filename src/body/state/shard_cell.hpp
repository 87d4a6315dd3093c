// A shard's hull is fitted when it is first needed, since many shards are cut again, or never collide, before that.
// It depends on the shard alone, so no result depends on when.
#pragma once

#include "body/state/body_data.hpp"

namespace sunder::detail {

// These two keep only the hull's measures, so that a blow can use them. Each fragment must be live.

/// The mean of its cell's corners, in model space.
Vec3 cell_center_of(const BodyData& body, Index id);
/// Its public view, complete.
Fragment described_with_cell(const BodyData& body, Index id);

/// The hull of a fragment whose piece `awaits_hull`, which is both its cell and its collider. The body keeps it.
const Polytope& awaited_hull(const BodyData& body, Index id);

}  // namespace sunder::detail
