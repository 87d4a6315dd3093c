// Whether a polygon has any part that others cover, or leave open, however small. Areas cannot tell that: the area of a
// corner shrinks with the square of its size, and is lost in the rounding of the whole while it can still be seen.
#pragma once

#include "geometry/overlap.hpp"

namespace sunder::detail {

// `face` runs counter-clockwise about `normal`, and the covers run clockwise in the same plane. Parts that are under a
// few times `rounding_noise` wide do not count.

bool has_open_part(const Outline& face, std::span<const Outline> covers, Vec3 normal, Memory* scratch);
bool has_covered_part(const Outline& face, std::span<const Outline> covers, Vec3 normal, Memory* scratch);

}  // namespace sunder::detail
