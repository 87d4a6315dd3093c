// Fitting a burst's web to the matter that it strikes.
#pragma once

#include "body/state/body_data.hpp"
#include "fracture/radial_pattern.hpp"

namespace sunder::detail {

/// In work units. From farther off than this, a cut reaches all of the subject or none.
inline constexpr double max_cut_distance = 1e4;

/// `fragments` are those within its radius.
RadialPattern aim_burst(const BodyData& body, std::span<const Index> fragments, const Burst& burst, Memory* scratch);

}  // namespace sunder::detail
