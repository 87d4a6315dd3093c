// The tuned searches, each against the plain loop that it stands for.
#include "base/disjoint_sets.hpp"
#include "geometry/aabb_list.hpp"
#include "math/hash.hpp"
#include "math/portable.hpp"
#include "math/support_table.hpp"
#include "repair/edge_mates.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <vector>

namespace sunder::detail {
namespace {

Memory* heap() {
    return std::pmr::get_default_resource();
}

Vec3 random_point(std::uint32_t seed, Index index) {
    return hash_direction(derive_seed(seed, index)) * random_unit(seed + 1, index);
}

std::vector<IndexTriple> random_faces(std::uint32_t seed, Index count, Index point_count) {
    std::vector<IndexTriple> faces(count);
    for (Index corner = 0; corner < 3 * count; ++corner) {
        faces[corner / 3][corner % 3] = derive_seed(seed, corner) % point_count;
    }
    return faces;
}

TEST(SupportTable, FindsTheSupportPointsOfAnySubset) {
    std::array<Vec3, SupportTable::direction_count> even;
    spread_over_sphere(even);
    SupportTable::Directions directions;
    for (std::size_t i = 0; i < even.size(); ++i) {
        directions.x[i] = even[i].x;
        directions.y[i] = even[i].y;
        directions.z[i] = even[i].z;
    }
    for (std::uint32_t seed = 0; seed < 40; ++seed) {
        std::vector<Vec3> points(SupportTable::max_points >> (seed % 11));
        std::vector<Index> chosen;
        for (Index i = 0; i < points.size(); ++i) {
            points[i] = random_point(seed, i);
            if (i + 1 == points.size() || derive_seed(seed + 2, i) % 3 == 0) chosen.push_back(i);
        }
        SupportTable table(directions, points.size(), heap());
        const Index half = count_of(points) / 2;
        table.set_points(half, std::span(points).subspan(half));
        table.set_points(0, std::span(points).first(half));

        const SupportTable::Supports supports = table.supports_among(chosen);
        for (std::size_t i = 0; i < even.size(); ++i) {
            const auto reaches_less = [&](Index a, Index b) { return dot(points[a] - points[b], even[i]) < 0; };
            const Index farthest = *std::max_element(chosen.begin(), chosen.end(), reaches_less);
            ASSERT_TRUE(std::binary_search(chosen.begin(), chosen.end(), supports[i]));
            ASSERT_NEAR(dot(points[supports[i]], even[i]), dot(points[farthest], even[i]), 2e-5);
        }
    }
}

TEST(AabbList, FindsEveryOverlapInOrder) {
    for (std::uint32_t count = 0; count < 300; ++count) {
        std::vector<Aabb> boxes(count);
        const Aabb query = Aabb{random_point(count, 1000), random_point(count, 1000)}.grown(0.3F);
        std::vector<Index> expected;
        for (Index i = 0; i < count; ++i) {
            boxes[i].add(random_point(count, i));
            boxes[i].add(random_point(count, i) + random_point(count + 7, i) * 0.2F);
            if (boxes[i].overlaps(query)) expected.push_back(i);
        }
        AabbList list(boxes, heap());
        std::vector<Index> found;
        EXPECT_TRUE(list.search(query, [&](Index item) {
            found.push_back(item);
            return true;
        }));
        ASSERT_EQ(found, expected);
        EXPECT_EQ(list.search(query, [](Index /*item*/) { return false; }), expected.empty());
    }
}

TEST(DisjointSets, JoiningThreeIsJoiningTwoTwice) {
    for (std::uint32_t seed = 0; seed < 200; ++seed) {
        constexpr Index point_count = 200;
        DisjointSets by_threes(point_count, heap());
        DisjointSets by_twos(point_count, heap());
        for (const auto [a, b, c] : random_faces(seed, seed, point_count)) {
            by_threes.join(a, b, c);
            by_twos.join(a, b);
            by_twos.join(a, c);
        }
        Array<Index> labels(heap());
        Array<Index> expected(heap());
        EXPECT_EQ(by_threes.label(labels), by_twos.label(expected));
        ASSERT_EQ(labels, expected);
    }
}

std::map<Edge, std::vector<Index>> halves_by_edge(std::span<const IndexTriple> faces) {
    std::map<Edge, std::vector<Index>> halves;
    for (Index half = 0; half < 3 * faces.size(); ++half) {
        const IndexTriple& face = faces[half / 3];
        const auto [lower, upper] = std::minmax(face[half % 3], face[(half + 1) % 3]);
        if (!is_collapsed(face)) halves[{lower, upper}].push_back(half);
    }
    return halves;
}

TEST(EdgeMates, MatesOnlyTheEdgesOfTwoFaces) {
    for (std::uint32_t seed = 0; seed < 200; ++seed) {
        const Index point_count = 4 + seed % 20;
        const std::vector<IndexTriple> faces = random_faces(seed, 1 + seed / 3, point_count);
        // With a part for each triangle, no crowded edge has mates.
        Source source(heap());
        for (Index part = 0; part < faces.size(); ++part) {
            source.triangles.push_back({faces[part], part});
        }
        const EdgeMates mates(faces, point_count, source, heap());

        Array<Index> mate_of(3 * faces.size() + 1, mates.none(), heap());
        for (const auto& [edge, halves] : halves_by_edge(faces)) {
            if (halves.size() != 2) continue;
            mate_of[halves[0]] = halves[1];
            mate_of[halves[1]] = halves[0];
        }
        ASSERT_EQ(mates.mate_of, mate_of);
    }
}

}  // namespace
}  // namespace sunder::detail
