// What the outcome of a live bore reports: its ejecta, its entry and exit holes, and the area of the channel's wall.
#pragma once

#include "body/state/body_data.hpp"
#include "piece/carve.hpp"

namespace sunder::detail {

/// Fills those in. There is one carving for each of the edit's fragments, which must not have been replaced yet.
void describe_channel(const BodyData& body, const EditRecord& bore, std::span<const Carving> carvings, Outcome& out,
                      Memory* scratch);

/// Once the shards exist, assigns the entry and the exit each to the shard that has the nearest vertex. The shards are
/// the ids from `first_shard` on.
void place_openings(const BodyData& body, Index first_shard, Outcome& out);

}  // namespace sunder::detail
