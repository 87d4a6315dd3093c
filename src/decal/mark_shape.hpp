// The triangles of one bullet mark.
#pragma once

#include <sunder/decals.hpp>

#include <span>

namespace sunder::detail {

inline constexpr std::uint32_t fan_triangles = 6;

struct MarkCorner {
    Vec3 position;
    float darkness = 0;  ///< 1 at the mark's centre, and 0 at its rim.
};

/// All is finite.
struct MarkPlace {
    Vec3 at;
    Vec3 normal;  ///< A unit vector.
    float radius = 0;
    float lift = 0;
    double turns = 0;  ///< How far the fan is turned about the normal.
};

/// Writes three corners for each triangle, and returns how many corners. `out` has room for a fan at least.
/// None are written if the receiver has triangles but none is there.
std::size_t shape_mark(MarkPlace place, const Receiver& receiver, std::span<MarkCorner> out);

}  // namespace sunder::detail
