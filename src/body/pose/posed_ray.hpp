// The ray cast behind `Body::cast_ray`, for an island at rest or in a pose.
#pragma once

#include "body/state/body_data.hpp"

#include <optional>

namespace sunder::detail {

/// As `cast_ray`, but in the island's pose if it has one, and with the joints of the point that is hit.
std::optional<Hit> cast_posed_ray(const BodyData& body, Index island, Vec3 from, Vec3 to);

}  // namespace sunder::detail
