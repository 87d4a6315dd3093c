// What a live bore hands back: its ejecta, its openings and the area of its wall.
#pragma once

#include "body/state/body_data.hpp"
#include "piece/carve.hpp"

namespace sunder::detail {

/// There is a carving for each of the record's fragments, which must not have been replaced yet.
void describe_channel(const BodyData& body, const EditRecord& bore, std::span<const Carving> carvings, Outcome& out,
                      Memory* scratch);

/// Once the shards exist, puts each opening on the nearest of them.
void place_openings(const BodyData& body, Index first_shard, Outcome& out);

}  // namespace sunder::detail
