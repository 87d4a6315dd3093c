// Places a burst's radial pattern on the matter that it strikes: its centre, axis, radius and depth.
#pragma once

#include "body/state/body_data.hpp"
#include "fracture/radial_pattern.hpp"

namespace sunder::detail {

/// In work units. A cut that is farther away or larger than this is taken to cover all of the subject or none, since
/// floats are too coarse there to tell more.
inline constexpr double max_cut_distance = 1e4;

/// `fragments` are those within the burst's radius. If it has no direction, the axis is normal to the nearest skin.
RadialPattern aim_burst(const BodyData& body, std::span<const Index> fragments, const Burst& burst, Memory* scratch);

}  // namespace sunder::detail
