// Outlines: unordered sets of directed edges in which as many edges arrive at each point as leave it. Caps are stored
// this way. These functions chain outlines into loops, measure them, and match holes to the loops around them.
#pragma once

#include "geometry/solid.hpp"

namespace sunder::detail {

/// Removes each pair of edges that join the same points in opposite directions. The order of the rest changes.
void cancel_opposed(Array<Edge>& edges);
/// The same in place: it moves the remaining edges to the front, and returns them.
std::span<Edge> without_opposed(std::span<Edge> edges);

/// Whether the edges form a single loop that visits no point twice.
bool is_one_loop(std::span<const Edge> edges, Memory* scratch);

/// Closed loops of point indices, stored end to end.
struct Loops {
    explicit Loops(Memory* memory) : points(memory), starts(1, 0, memory) {}

    Index count() const { return count_of(starts) - 1; }
    std::span<const Index> operator[](Index loop) const {
        return {points.data() + starts[loop], points.data() + starts[loop + 1]};
    }

    Array<Index> points;
    Array<Index> starts;
};

/// Chains an outline into loops that use each edge once and visit no point twice. It matches points by index, never by
/// position, so rounding cannot break a loop.
Loops chain_loops(std::span<const Edge> edges, Memory* scratch);

/// The same for a planar outline, except that where loops touch it takes the sharpest left turn. Each loop then bounds
/// one region, and a hole that touches a loop becomes part of it.
Loops trace_regions(std::span<const Vec3> points, std::span<const Edge> edges, Vec3 normal, Memory* scratch);

/// The loop's normal, with a length of twice its area.
Vec3d area_vector(std::span<const Vec3> points, std::span<const Index> loop);

/// The signed area of an outline, which is negative if it runs clockwise about `normal`. It must not be empty.
double area_within(std::span<const Vec3> points, std::span<const Edge> outline, Vec3 normal);

/// Matches holes to their outer loops. For each loop that runs clockwise about `normal`, it gives the smallest
/// counter-clockwise loop around it. Every other loop gets `no_index`, as does a hole with nothing around it.
Array<Index> find_outer_loops(std::span<const Vec3> points, const Loops& loops, Vec3 normal, Memory* scratch);

}  // namespace sunder::detail
