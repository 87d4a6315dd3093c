// Sets of directed edges that close on themselves, and the loops that they chain into.
#pragma once

#include "geometry/solid.hpp"

namespace sunder::detail {

/// Removes each pair of edges that join the same points in opposite directions. The order of the rest changes.
void cancel_opposed(Array<Edge>& edges);
/// The same, moving the rest to the front and returning them.
std::span<Edge> without_opposed(std::span<Edge> edges);

/// Whether the edges are one loop that never meets itself.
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

/// Chains edges by index, never by position, using each once. As many must arrive at each point as leave it.
/// No loop visits a point twice.
Loops chain_loops(std::span<const Edge> edges, Memory* scratch);

/// The same for a flat outline, but where loops touch it keeps to the corner that it is in. Each loop then bounds one
/// region, and a hole that touches it is part of it.
Loops trace_regions(std::span<const Vec3> points, std::span<const Edge> edges, Vec3 normal, Memory* scratch);

/// Twice the loop's area along its normal.
Vec3d area_vector(std::span<const Vec3> points, std::span<const Index> loop);

/// Negative where the outline runs clockwise about `normal`.
double area_within(std::span<const Vec3> points, std::span<const Edge> outline, Vec3 normal);

/// For each loop that runs clockwise about `normal`, the smallest counter-clockwise loop around it: the one whose
/// hole it is. `no_index` for all others.
Array<Index> find_outer_loops(std::span<const Vec3> points, const Loops& loops, Vec3 normal, Memory* scratch);

}  // namespace sunder::detail
