// Graphs of stone blocks made in code, for the stress solver.
#pragma once

#include "math/hash.hpp"
#include "stress/collapse.hpp"
#include "stress/shock.hpp"

#include <array>
#include <cmath>
#include <vector>

namespace sunder::test {

inline constexpr double stone_density = 2400;
inline constexpr double stone_weight = stone_density * 9.81;  ///< Of a cubic metre.
inline constexpr detail::Strength stone_strength{3e6, 30e6, 4.5e6};

inline detail::Memory* heap_memory() {
    return std::pmr::new_delete_resource();
}

inline detail::StressGraph copy_of_graph(const detail::StressGraph& graph) {
    detail::StressGraph copy(heap_memory());
    copy.nodes = graph.nodes;
    copy.springs = graph.springs;
    return copy;
}

/// A rectangle whose sides are the two of `sides` that lie across `normal`, which is along an axis.
inline detail::Spring rectangle_spring(detail::Index a, detail::Index b, detail::Vec3d centroid, detail::Vec3d normal,
                                       detail::Vec3d sides) {
    const double area = sides.x * sides.y * sides.z / std::abs(dot(sides, normal));
    const detail::Vec3d flat = reject(sides, normal);
    return {a, b, centroid, normal, area, {outer(flat).squares * (area / 12), {}}, stone_strength};
}

/// Equal blocks under their own weight, which fill a box from the origin. They are numbered along x, then y, then z.
struct BlockGrid {
    std::array<detail::Index, 3> counts;
    detail::Vec3d sides{1, 1, 1};

    /// With no ground.
    detail::StressGraph graph() const {
        detail::StressGraph made(heap_memory());
        const std::array<detail::Index, 3> steps{1, counts[0], counts[0] * counts[1]};
        for (detail::Index node = 0; node < steps[2] * counts[2]; ++node) {
            const std::array place{node % counts[0], node / steps[1] % counts[1], node / steps[2]};
            const detail::Vec3d center{(place[0] + 0.5) * sides.x, (place[1] + 0.5) * sides.y,
                                       (place[2] + 0.5) * sides.z};
            made.nodes.push_back({center, std::cbrt(volume()), 3e10, {0, -stone_weight * volume(), 0}, {}});
            for (std::size_t axis = 0; axis < 3; ++axis) {
                if (place[axis] + 1 < counts[axis])
                    made.springs.push_back(face(node, node + steps[axis], center, axes[axis]));
            }
        }
        return made;
    }

    /// Bonds to the ground every block on the side that faces this way.
    void ground(detail::StressGraph& graph, detail::Vec3d outward) const {
        const double far = dot(detail::Vec3d{counts[0] * sides.x, counts[1] * sides.y, counts[2] * sides.z}, outward);
        for (detail::Index node = 0; node < counts[0] * counts[1] * counts[2]; ++node) {
            const detail::Vec3d center = graph.nodes[node].center;
            if (std::max(far, 0.0) - dot(center, outward) < std::abs(dot(sides, outward))) {
                graph.springs.push_back(face(node, detail::no_index, center, outward));
            }
        }
    }

    detail::StressGraph grounded(detail::Vec3d outward) const {
        detail::StressGraph made = graph();
        ground(made, outward);
        return made;
    }

    std::vector<detail::NodeInertia> inertias() const {
        const double mass = stone_density * volume();
        const detail::Symmetric spread{outer(sides).squares * (mass / 12), {}};
        return {counts[0] * counts[1] * counts[2], {mass, detail::identity_times(trace(spread)) - spread}};
    }

    double volume() const { return sides.x * sides.y * sides.z; }

    detail::Spring face(detail::Index a, detail::Index b, detail::Vec3d center, detail::Vec3d normal) const {
        return rectangle_spring(a, b, center + normal * (std::abs(dot(sides, normal)) / 2), normal, sides);
    }

    static constexpr std::array<detail::Vec3d, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
};

/// What is left without these springs, which are ascending, and without the nodes that the ground then does not hold.
/// `kept` gets the old index of each spring.
inline detail::StressGraph graph_left(const detail::StressGraph& graph, std::span<const detail::Index> broken,
                                      std::vector<detail::Index>& kept) {
    const auto is_whole = [&](detail::Index spring) {
        return !std::binary_search(broken.begin(), broken.end(), spring);
    };
    const std::size_t ground = graph.nodes.size();
    std::vector<bool> is_held(ground + 1);
    is_held[ground] = true;
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (detail::Index index = 0; index < graph.springs.size(); ++index) {
            const std::size_t a = graph.springs[index].a;
            const std::size_t b = std::min<std::size_t>(graph.springs[index].b, ground);
            if (is_held[a] != is_held[b] && is_whole(index)) is_held[a] = is_held[b] = has_grown = true;
        }
    }

    detail::StressGraph left(heap_memory());
    std::vector<detail::Index> places(ground);
    for (std::size_t node = 0; node < ground; ++node) {
        places[node] = detail::count_of(left.nodes);
        if (is_held[node]) left.nodes.push_back(graph.nodes[node]);
    }
    kept.clear();
    for (detail::Index index = 0; index < graph.springs.size(); ++index) {
        detail::Spring spring = graph.springs[index];
        if (!is_held[spring.a] || !is_whole(index)) continue;
        spring.a = places[spring.a];
        if (spring.b != detail::no_index) spring.b = places[spring.b];
        left.springs.push_back(spring);
        kept.push_back(index);
    }
    return left;
}

/// The same, without a seeded fraction of the springs.
inline detail::StressGraph damaged_graph(const detail::StressGraph& graph, double fraction, std::uint32_t seed) {
    std::vector<detail::Index> broken;
    for (detail::Index spring = 0; spring < graph.springs.size(); ++spring) {
        if (detail::random_unit(seed, spring) < fraction) broken.push_back(spring);
    }
    std::vector<detail::Index> kept;
    return graph_left(graph, broken, kept);
}

inline double peak_of(std::span<const detail::SpringStress> stresses, double detail::SpringStress::*kind) {
    double peak = 0;
    for (const detail::SpringStress& stress : stresses) {
        peak = std::max(peak, stress.*kind);
    }
    return peak;
}

}  // namespace sunder::test
