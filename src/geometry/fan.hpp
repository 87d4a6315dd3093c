#pragma once

#include "geometry/solid.hpp"

namespace sunder::detail {

/// Larger fans are all slivers, which are slow to draw and to improve.
inline constexpr std::size_t max_fan_edges = 64;

using FanRoom = std::array<IndexTriple, max_fan_edges>;

/// Tries to fill a small flat outline with triangles that all share one of its corners, which needs no loops to be
/// traced. Returns them, in `room`, if each has area and none folds over; otherwise none.
std::span<const IndexTriple> find_fan(std::span<const Vec3> points, std::span<const Edge> outline, Vec3 normal,
                                      FanRoom& room);

}  // namespace sunder::detail
