// Glass has no cracks until it is hit, so a shock must not open those of its bake. The crater's own run on instead.
#pragma once

#include "body/state/body_data.hpp"
#include "fracture/blast_pattern.hpp"

namespace sunder::detail {

/// Call it once the edit has its crater and its losses. In any piece of glass where those would open baked cracks, it
/// drops them, and runs the crater's cracks out to the edges, if that takes no more than `energy` joules. The cells
/// that this adds are `Zone::freed`, which in a blast counts for glass alone.
void radiate_glass_cracks(const BodyData& body, const BlastPattern& pattern, double energy, EditRecord& edit,
                          Memory* scratch);

}  // namespace sunder::detail
