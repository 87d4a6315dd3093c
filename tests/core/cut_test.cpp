// Planes that are hard to cut by, and what the halves must be.
#include "geometry/cut.hpp"
#include "checks/checks.hpp"
#include "geometry/measure.hpp"
#include "geometry/outline.hpp"
#include "math/hash.hpp"
#include "repair/repair.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace sunder::test {
namespace {

using namespace detail;

TEST(Cut, ASquareTubeGetsARingCap) {
    const Asset asset =
        bake_shape(blocks({{"###", "#.#", "###"}, {"###", "#.#", "###"}}), one_cut({1, 1, 0.7F}, {0, 0, 1}));
    EXPECT_EQ(find_fault(asset), "");
    ASSERT_EQ(asset.finest().bonds.size(), 1U);
    EXPECT_NEAR(asset.finest().bonds[0].area, 8, 1e-5);
    EXPECT_NEAR(totals_of(asset).cut_area, 2 * 8, 1e-4);
}

TEST(Cut, TheTipsOfAUAreSeparateFragmentsWithTheirOwnBonds) {
    const Asset asset = bake_shape(blocks({{"###", "#.#", "#.#"}}), one_cut({1, 1.5F, 0}, {0, 1, 0}));
    const std::vector<Fragment> leaves = leaves_of(asset);
    ASSERT_EQ(leaves.size(), 3U);
    ASSERT_EQ(asset.finest().bonds.size(), 2U);
    for (std::size_t tip = 0; tip < 2; ++tip) {
        const Bond& bond = asset.finest().bonds[tip];
        const float x = tip == 0 ? 0.5F : 2.5F;
        EXPECT_LT(length(leaves[tip].mass.center - Vec3{x, 2.25F, 0.5F}), 1e-5);
        EXPECT_TRUE(bond.a == leaves[tip].id && bond.b == leaves[2].id);
        EXPECT_NEAR(bond.area, 1, 1e-5);
        EXPECT_LT(length(bond.centroid - Vec3{x, 1.5F, 0.5F}), 1e-5);
        EXPECT_EQ(bond.normal, (Vec3{0, -1, 0}));
    }
}

TEST(Cut, PlanesThroughVerticesAndEdgesGiveClosedHalves) {
    const std::vector<std::pair<Shape, Vec3>> cases{{octahedron(), {0, 1, 0}}, {box(), {1, 1, 0}}, {box(), {1, 1, 1}}};
    for (const auto& [shape, normal] : cases) {
        const Asset asset = bake_shape(shape, one_cut({}, normal));
        EXPECT_EQ(find_fault(asset), "");
        ASSERT_EQ(leaves_of(asset).size(), 2U);
        EXPECT_NEAR(leaves_of(asset)[0].volume, shape.volume() / 2, 1e-6);
    }
}

TEST(Cut, APlaneThatOnlyTouchesMakesNoCut) {
    for (const Vec3 normal : {Vec3{1, 0, 0}, Vec3{1, 1, 0}, Vec3{1, 1, 1}}) {
        const Asset asset = bake_shape(box(), one_cut({0.5F, 0.5F, 0.5F}, normal));
        EXPECT_EQ(asset.fragments().size(), 1U);
        EXPECT_EQ(asset.report().shortfall, Shortfall::missed);
    }
}

TEST(Cut, AFaceInThePlaneGoesToTheHalfThatItBounds) {
    for (const float facing : {1.0F, -1.0F}) {
        const Totals totals = totals_of(bake_shape(blocks({{"###", "#.."}}), one_cut({0, 1, 0}, {0, facing, 0})));
        EXPECT_NEAR(totals.cut_area, 2, 1e-5);
        EXPECT_NEAR(totals.collider_volume, 4, 1e-5);
    }
}

TEST(Cut, ALaddersRungsComeFreeEachInItsPlace) {
    const Vec3 place{40, -7, 300};
    const Shape ladder = blocks({{"#####", "#...#", "#####", "#...#", "#####"}}).moved(place);
    BakeOptions options = one_cut(place + Vec3{1.25F, 0, 0}, {1, 0, 0});
    options.sites.push_back(place + Vec3{6, 0, 0});
    const std::vector<Fragment> leaves = leaves_of(bake_shape(ladder, options));
    ASSERT_EQ(leaves.size(), 5U);
    for (std::size_t rung = 0; rung < 3; ++rung) {
        EXPECT_NEAR(leaves[rung].volume, 2.5, 1e-5);
        EXPECT_LT(length(leaves[rung].mass.center - place - Vec3{2.5F, 2 * static_cast<float>(rung) + 0.5F, 0.5F}),
                  1e-4);
    }
}

/// A shape as the cutter sees it.
struct Workpiece {
    explicit Workpiece(const Shape& shape) : subject(memory), solid(memory) {
        const Part part = shape.part();
        ScratchPool pool(memory);
        BakeReport report;
        solid = must(repair_parts({&part, 1}, {}, subject, report, Workers(pool), memory)).breakable;
    }

    double volume_of(const Solid& piece) const { return measure_bulk(piece, subject.table(), memory).volume; }

    bool is_closed(const Solid& piece) const {
        Array<Edge> edges(piece.cap_edges.begin(), piece.cap_edges.end(), memory);
        for_each_skin_triangle(piece, [&](const IndexTriple& corners, Index source) {
            const auto [a, b, c] = corners;
            if (!subject.table().of_source(source).sheet) edges.insert(edges.end(), {{a, b}, {b, c}, {c, a}});
        });
        cancel_opposed(edges);
        return edges.empty();
    }

    Memory* memory = std::pmr::get_default_resource();
    Subject subject;
    Solid solid;
};

TEST(Cut, APieceCutAHundredGenerationsDeepStaysClosedAndSmall) {
    Workpiece work(box());
    const ShellTable table = work.subject.table();
    for (std::uint32_t generation = 0; generation < 100; ++generation) {
        const Vec3 normal = hash_direction(generation);
        Index outermost = 0;
        support_points(work.solid.points, {&normal, 1}, {&outermost, 1});
        const Plane plane = plane_through(lerp(work.solid.points[outermost], mean_of(work.solid.points), 0.3F), normal);
        const PlaneCut cut(work.solid, table, plane, work.memory);
        ASSERT_TRUE(cut.splits());
        work.solid = cut.halves(work.memory).back;
        ASSERT_TRUE(work.is_closed(work.solid));
        // What a cut costs is the size of its piece.
        EXPECT_LT(work.solid.points.size(), 80U);
    }
    EXPECT_GT(work.volume_of(work.solid), 0);
}

/// Half of the planes pass through three of the solid's own points, where rounding decides their sides.
Plane awkward_plane(const Solid& solid, std::uint32_t seed) {
    const auto point = [&](Index i) { return solid.points[derive_seed(seed, i) % solid.points.size()]; };
    if (hash_bits(seed) % 2 == 0) return plane_through(lerp(point(0), point(1), 0.4F), hash_direction(seed));
    return plane_through(point(0), unit(area_vector(point(0), point(1), point(2))));
}

RC_GTEST_PROP(Cut, AnyPlanesLeaveClosedHalvesThatKeepTheVolume, (std::uint32_t seed, bool broken)) {
    Workpiece work(broken ? random_broken_shape(seed) : random_clean_shape(seed));
    const ShellTable table = work.subject.table();
    for (std::uint32_t generation = 0; generation < 12; ++generation) {
        const PlaneCut cut(work.solid, table, awkward_plane(work.solid, derive_seed(seed, generation)), work.memory);
        if (!cut.splits()) continue;
        auto [front, back] = cut.halves(work.memory);
        RC_ASSERT(work.is_closed(front) && work.is_closed(back));
        RC_ASSERT(std::abs(work.volume_of(front) + work.volume_of(back) - work.volume_of(work.solid)) < 2e-6);
        work.solid = std::move(front.points.size() > back.points.size() ? front : back);
    }
}

}  // namespace
}  // namespace sunder::test
