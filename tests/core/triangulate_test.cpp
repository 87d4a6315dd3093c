#include "geometry/triangulate.hpp"
#include "geometry/outline.hpp"
#include "geometry/overlap.hpp"
#include "math/hash.hpp"
#include "math/portable.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace sunder::detail {
namespace {

struct Figure {
    /// Corners at one position become one point.
    void add_loop(const std::vector<Vec2>& corners) {
        const auto point_at = [&](Vec2 corner) {
            const auto found = std::find(points.begin(), points.end(), Vec3{corner.x, corner.y, 0});
            const auto index = static_cast<Index>(found - points.begin());
            if (found == points.end()) points.push_back({corner.x, corner.y, 0});
            return index;
        };
        for (std::size_t i = 0; i < corners.size(); ++i) {
            edges.push_back({point_at(corners[i]), point_at(corners[(i + 1) % corners.size()])});
        }
    }

    double area() const {
        double sum = 0;
        for (const Edge edge : edges) {
            sum += cross(widen(points[edge.from]), widen(points[edge.to])).z / 2;
        }
        return sum;
    }

    Array<Vec3> points;
    Array<Edge> edges;
};

struct Filling {
    bool uses_each_edge_once = false;
    double folded_area = 0;
};

Filling fill(const Figure& figure) {
    PlainArray<IndexTriple> triangles(std::pmr::get_default_resource());
    triangulate(figure.points, figure.edges, {0, 0, 1}, triangles, std::pmr::get_default_resource());
    Filling filling;
    Array<Edge> unmatched = figure.edges;
    for (const IndexTriple& triangle : triangles) {
        const auto [a, b, c] = triangle;
        unmatched.insert(unmatched.end(), {{b, a}, {c, b}, {a, c}});
        filling.folded_area += std::max(-area_vector(figure.points, triangle).z / 2, 0.0);
    }
    std::erase_if(unmatched, [](Edge edge) { return edge.from == edge.to; });
    cancel_opposed(unmatched);
    filling.uses_each_edge_once = unmatched.empty();
    return filling;
}

/// Its radius is from `inner` to `outer`. A hole runs clockwise.
std::vector<Vec2> star(Vec2 center, float inner, float outer, bool is_hole, std::uint32_t seed) {
    const Index count = 8 + hash_bits(seed) % 30;
    std::vector<Vec2> corners;
    for (Index i = 0; i < count; ++i) {
        const double turns = (is_hole ? -1.0 : 1.0) * i / count;
        const double radius = inner + (outer - inner) * random_unit(seed, i);
        corners.push_back({center.x + static_cast<float>(radius * cos_turns(turns)),
                           center.y + static_cast<float>(radius * sin_turns(turns))});
    }
    return corners;
}

TEST(Triangulate, ACornerThatRoundingPutsJustBeyondAnEdgeMakesNoFold) {
    std::vector<Vec2> corners{{0, 0}, {0.5F, 0}, {0.6F, 0.5F}, {0.7F, 0}, {1, 0}, {1, 0.5F}, {0, 0.5F}};
    corners[2].y += 2e-7F;
    for (std::size_t start = 0; start < corners.size(); ++start) {
        std::rotate(corners.begin(), corners.begin() + 1, corners.end());
        Figure figure;
        figure.add_loop(corners);
        EXPECT_TRUE(fill(figure).uses_each_edge_once);
        EXPECT_LT(fill(figure).folded_area, 1e-6);
    }
}

RC_GTEST_PROP(Triangulate, HolesAndIslandsInThemAreFilledWithNoFold, (std::uint32_t seed)) {
    Figure figure;
    figure.add_loop(star({}, 5, 9, false, seed));
    for (const float x : {-2.0F, 0.0F, 2.0F}) {
        for (const float y : {-2.0F, 0.0F, 2.0F}) {
            const std::uint32_t own = derive_seed(seed, hash_position({x, y, 0}));
            if (own % 3 != 0) figure.add_loop(star({x, y}, 0.5F, 0.95F, true, own));
            if (own % 3 == 1) figure.add_loop(star({x, y}, 0.1F, 0.4F, false, own + 1));
        }
    }
    const Filling filling = fill(figure);
    RC_ASSERT(filling.uses_each_edge_once);
    RC_ASSERT(filling.folded_area == 0);
}

RC_GTEST_PROP(Triangulate, SquaresOfAGridThatTouchAtCornersAreFilledWithNoFold, (std::uint32_t seed)) {
    Figure figure;
    for (Index row = 0; row < 6; ++row) {
        for (Index column = 0; column < 6; ++column) {
            const auto x = static_cast<float>(column);
            const auto y = static_cast<float>(row);
            if (random_unit(seed, 6 * row + column) < 0.7F)
                figure.add_loop({{x, y}, {x + 1, y}, {x + 1, y + 1}, {x, y + 1}});
        }
    }
    cancel_opposed(figure.edges);
    const Filling filling = fill(figure);
    RC_ASSERT(filling.uses_each_edge_once);
    RC_ASSERT(filling.folded_area == 0);
}

RC_GTEST_PROP(Triangulate, LoopsThatCrossAnyhowStillUseEachEdgeOnce, (std::uint32_t seed)) {
    Figure figure;
    for (Index loop = 0; loop < 1 + seed % 4; ++loop) {
        std::vector<Vec2> corners;
        for (Index i = 0; i < 2 + derive_seed(seed, loop) % 40; ++i) {
            const std::uint32_t bits = derive_seed(seed + loop, i);
            corners.push_back({static_cast<float>(bits % 7), static_cast<float>(bits / 7 % 7)});
        }
        figure.add_loop(corners);
    }
    std::erase_if(figure.edges, [](Edge edge) { return edge.from == edge.to; });
    RC_ASSERT(fill(figure).uses_each_edge_once);
}

TEST(Overlap, OfARingAndASquareLeavesOutTheHole) {
    Figure ring;
    ring.add_loop({{0, 0}, {3, 0}, {3, 3}, {0, 3}});
    ring.add_loop({{1, 1}, {1, 2}, {2, 2}, {2, 1}});
    Figure facing;
    facing.add_loop({{1, 1}, {1, 5}, {5, 5}, {5, 1}});
    const Overlap overlap = find_overlap({ring.points, ring.edges}, {facing.points, facing.edges}, {0, 0, 1},
                                         Aabb{{}, {}}.grown(100), std::pmr::get_default_resource());
    EXPECT_NEAR(overlap.area, 3, 1e-12);
    EXPECT_NEAR(overlap.moment.x, 4 * 2 - 1.5, 1e-12);
    EXPECT_NEAR(overlap.moment.y, 4 * 2 - 1.5, 1e-12);
}

RC_GTEST_PROP(Overlap, OfAFigureWithItsOwnBackIsItsArea, (std::uint32_t seed)) {
    Figure figure;
    figure.add_loop(star({}, 1, 4, false, seed));
    Array<Edge> back;
    for (const Edge edge : figure.edges) {
        back.push_back({edge.to, edge.from});
    }
    const Overlap overlap = find_overlap({figure.points, figure.edges}, {figure.points, back}, {0, 0, 1},
                                         Aabb{{}, {}}.grown(100), std::pmr::get_default_resource());
    RC_ASSERT(std::abs(overlap.area - figure.area()) < 1e-9);
}

}  // namespace
}  // namespace sunder::detail
