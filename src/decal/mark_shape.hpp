// The geometry of one bullet mark: a hexagonal fan, projected onto the triangles that were hit and clipped to them.
#pragma once

#include <sunder/decals.hpp>

#include <span>

namespace sunder::detail {

inline constexpr std::uint32_t fan_triangles = 6;

struct MarkCorner {
    Vec3 position;
    float darkness = 0;  ///< 1 at the mark's centre, and 0 at its rim.
};

/// Where a mark goes. Every number must be finite.
struct MarkPlace {
    Vec3 at;
    Vec3 normal;  ///< A unit vector.
    float radius = 0;
    float lift = 0;
    double turns = 0;  ///< How far the fan is turned about the normal.
};

/// Writes three corners for each triangle, and returns the count of corners. `out` must have room for at least a whole
/// fan. With no receiver, the mark is a plain fan. With a receiver that has no triangle under the mark, it is empty.
std::size_t shape_mark(MarkPlace place, const Receiver& receiver, std::span<MarkCorner> out);

}  // namespace sunder::detail
