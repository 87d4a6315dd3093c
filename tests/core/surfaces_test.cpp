#include "repair/surfaces.hpp"
#include "math/hash.hpp"
#include "repair/edge_mates.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <vector>

namespace sunder::detail {
namespace {

/// Triangles among so few points that they share edges, crowd on them and collapse. Each is a part of its own.
struct Heap {
    Heap(std::uint32_t seed, Index point_count, Index face_count) : source(std::pmr::get_default_resource()) {
        for (Index point = 0; point < point_count; ++point) {
            positions.push_back(hash_direction(seed + point));
        }
        for (Index face = 0; face < face_count; ++face) {
            const auto corner = [&](Index i) { return derive_seed(seed, 3 * face + i) % point_count; };
            add({corner(0), corner(1), corner(2)});
        }
    }

    void add(const IndexTriple& face) {
        source.triangles.push_back({face, count_of(faces)});
        faces.push_back(face);
    }

    Edge edge_of(Index half) const { return {faces[half / 3][half % 3], faces[half / 3][(half + 1) % 3]}; }

    /// The other half-edges between the same two points.
    std::vector<Index> fellows_of(Index half) const {
        const Edge own = edge_of(half);
        std::vector<Index> fellows;
        for (Index other = 0; other < 3 * faces.size() && !is_collapsed(faces[half / 3]); ++other) {
            if (other == half || is_collapsed(faces[other / 3])) continue;
            if (edge_of(other) == own || edge_of(other) == Edge{own.to, own.from}) fellows.push_back(other);
        }
        return fellows;
    }

    EdgeMates mates() const { return {faces, positions.size(), source, std::pmr::get_default_resource()}; }
    SurfaceLayout surfaces() const { return find_surfaces(faces, positions, source, std::pmr::get_default_resource()); }

    std::vector<Vec3> positions;
    std::vector<IndexTriple> faces;
    Source source;
};

RC_GTEST_PROP(EdgeMates, AreThoseThatASearchOfAllEdgesFinds, (std::uint32_t seed)) {
    const Heap heap(seed, 3 + seed % 40, 1 + hash_bits(seed) % 250);
    const EdgeMates mates = heap.mates();
    for (Index half = 0; half < mates.none(); ++half) {
        const std::vector<Index> fellows = heap.fellows_of(half);
        RC_ASSERT(mates.mate_of[half] == (fellows.size() == 1 ? fellows[0] : mates.none()));
        if (fellows.size() == 1 && mates.are_opposed) RC_ASSERT(heap.edge_of(half) != heap.edge_of(fellows[0]));
    }
}

RC_GTEST_PROP(Surfaces, ThatAgreeInTheirWindingAreTheSameBesideOneThatDoesNot, (std::uint32_t seed)) {
    // Some of the triangles of a grid, in no order.
    constexpr Index side = 8;
    Heap heap(seed, side * side + 4, 0);
    std::vector<std::pair<std::uint32_t, IndexTriple>> shuffled;
    for (Index corner = 0; corner + side + 1 < side * side; ++corner) {
        shuffled.push_back({derive_seed(seed, 2 * corner), {corner, corner + 1, corner + side}});
        shuffled.push_back({derive_seed(seed, 2 * corner + 1), {corner + 1, corner + side + 1, corner + side}});
    }
    std::sort(shuffled.begin(), shuffled.end());
    for (const auto& [key, face] : shuffled) {
        if (key % 4 != 0) heap.add(face);
        if (key % 16 == 0) heap.add({face[0], face[0], face[1]});
    }
    RC_ASSERT(heap.mates().are_opposed);
    const SurfaceLayout gathered = heap.surfaces();

    constexpr Index spare = side * side;
    heap.add({spare, spare + 1, spare + 2});
    heap.add({spare, spare + 1, spare + 3});
    RC_ASSERT(!heap.mates().are_opposed);
    const SurfaceLayout wound = heap.surfaces();

    const auto starts_with = [](const auto& longer, const auto& shorter) {
        return longer.size() >= shorter.size() && std::equal(shorter.begin(), shorter.end(), longer.begin());
    };
    RC_ASSERT(wound.surface_count == gathered.surface_count + 1);
    RC_ASSERT(starts_with(wound.surface_of_triangle, gathered.surface_of_triangle));
    RC_ASSERT(starts_with(wound.rewound, gathered.rewound));
    RC_ASSERT(starts_with(wound.loose_edges, gathered.loose_edges));
}

}  // namespace
}  // namespace sunder::detail
