// Fan triangulation: the fast path for small caps, which is tried before ear clipping.
#pragma once

#include "geometry/solid.hpp"

namespace sunder::detail {

/// A larger fan would be all slivers, which are slow to draw and slow to improve by edge flips.
inline constexpr std::size_t max_fan_edges = 64;

using FanRoom = std::array<IndexTriple, max_fan_edges>;

/// Tries to fill a small planar outline with triangles that all share one of its corners. The edges may be in any
/// order, since no loop has to be traced. Returns the triangles, which are stored in `room`, or none if any would be
/// degenerate or inverted.
std::span<const IndexTriple> find_fan(std::span<const Vec3> points, std::span<const Edge> outline, Vec3 normal,
                                      FanRoom& room);

}  // namespace sunder::detail
