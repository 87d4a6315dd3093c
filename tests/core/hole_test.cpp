// A narrow bore leaves a fragment whole, with a hole in it.
#include "checks/auditor.hpp"
#include "core/gunfire.hpp"
#include "math/vec.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace sunder::test {
namespace {

using namespace detail;

std::vector<Vec3> corners_in_model_space(const Body& body, FragmentId id) {
    Hull hull;
    must(body.collider(id, hull));
    for (Vec3& point : hull.points) {
        point += hull.origin;
    }
    return hull.points;
}

double bonded_area(const Body& body) {
    const std::vector<LiveBond> bonds = bonds_of(body);
    return std::accumulate(bonds.begin(), bonds.end(), 0.0,
                           [](double sum, const LiveBond& bond) { return sum + bond.area; });
}

TEST(Hole, LeavesItsFragmentWholeWithItsColliderAndNeighbours) {
    Body body(bake_shape(slab(), flat(20)));
    const Body before = body.clone();
    Dice dice(1);
    Outcome outcome;
    for (int shot = 0; shot < 15; ++shot) {
        const Bore bore = random_shot(dice, 0.9F, 0.005F);
        must(body.cut(body.standing(), bore, outcome));
        ASSERT_FALSE(outcome.fragments.created.empty());
        EXPECT_EQ(outcome.fragments.created.size(), outcome.fragments.retired.size());
        EXPECT_FALSE(is_blocked(body, bore));
        for (const FragmentChange& holed : outcome.fragments.created) {
            ASSERT_TRUE(before.fragment(holed.collider_of));
            const std::vector<Vec3> now = corners_in_model_space(body, holed.id);
            const std::vector<Vec3> then = corners_in_model_space(before, holed.collider_of);
            EXPECT_TRUE(std::ranges::equal(now, then, [](Vec3 a, Vec3 b) { return length(a - b) < 1e-6F; }));
        }
    }
    EXPECT_EQ(body.fragment_count(), before.fragment_count());
    EXPECT_EQ(bonds_of(body).size(), bonds_of(before).size());
    EXPECT_EQ(find_fault(body), "");
}

TEST(Hole, TakesOnlyTheMassAndBondAreaThatWereInItsChannel) {
    Body body(bake_shape(box(), one_cut({}, {0, 0, 1})));
    const float mass = must(body.mass(body.standing())).mass;
    Outcome outcome;
    // A square channel 0.1 wide, through the one bond.
    must(body.cut(body.standing(), Bore{{0.2F, 0, 2}, {0.2F, 0, -2}, 0.1F / std::sqrt(2.0F), 4, 0, 0}, outcome));
    EXPECT_EQ(body.fragment_count(), 2U);
    EXPECT_NEAR(bonded_area(body), 0.99, 1e-6);
    EXPECT_NEAR(must(body.mass(body.standing())).mass / mass, 0.99, 1e-6);
    EXPECT_NEAR(outcome.wall_area, 0.4, 1e-6);
}

TEST(Hole, AWideBoreSplitsUnlessItIsToldOtherwise) {
    const Asset asset = bake_shape(slab(), flat(1));
    const auto fragments_after = [&](float radius, Split split) {
        Body body(asset);
        Outcome outcome;
        Bore bore = shot_through(0, 0, radius);
        bore.split = split;
        must(body.cut(body.standing(), bore, outcome));
        return body.fragment_count();
    };
    EXPECT_EQ(fragments_after(0.2F, Split::automatic), 1U);
    EXPECT_EQ(fragments_after(0.2F, Split::always), 8U);
    EXPECT_EQ(fragments_after(0.4F, Split::automatic), 8U);
    EXPECT_EQ(fragments_after(0.4F, Split::never), 1U);
}

TEST(Hole, PartsThatComeApartBecomeFragmentsAndIslands) {
    Body body(bake_shape(box({}, {1, 0.01F, 0.01F}), flat(1)));
    Outcome outcome;
    Bore bore = shot_through(0.3F, 0, 0.04F);
    bore.split = Split::never;
    must(body.cut(body.standing(), bore, outcome));
    EXPECT_EQ(body.fragment_count(), 2U);
    EXPECT_EQ(outcome.detached.size(), 1U);
    for (const FragmentChange& part : outcome.fragments.created) {
        EXPECT_EQ(part.collider_of, part.id);
    }
}

TEST(Hole, AFragmentWithManyIsHalvedAndStaysOneIsland) {
    Body body(bake_shape(slab(), flat(1)));
    Dice dice(2);
    Outcome outcome;
    Mesh mesh;
    for (int shot = 0; shot < 100; ++shot) {
        must(body.cut(body.standing(), random_shot(dice, 0.9F, 0.005F), outcome));
    }
    EXPECT_EQ(body.island_count(), 1U);
    EXPECT_GT(body.fragment_count(), 4U);
    EXPECT_LT(body.fragment_count(), 30U);
    for (const FragmentId id : fragments_of(body)) {
        must(body.mesh(id, mesh));
        EXPECT_LT(mesh.indices.size() / 3, 1200U);
    }
}

TEST(Hole, SustainedFireCrumblesABreachThatNoColliderBlocks) {
    const Shape shape = slab();
    Body body(bake_shape(shape, flat(30)));
    Auditor auditor(body, std::array{shape.part()}, flat(30));
    Dice dice(3);
    Outcome outcome;
    for (int shot = 0; shot < 150; ++shot) {
        must(body.cut(body.standing(), random_shot(dice, 0.08F), outcome));
        auditor.follow(body, outcome);
    }
    EXPECT_LT(body.fragment_count(), 80U);
    for (const Hull& hull : must(body.hulls(body.standing()))) {
        EXPECT_GT(height_over(hull, {}), 0.02F);
    }
}

/// Bores whose planes lie in faces and in each other's, and pass through edges and corners.
Bore degenerate_bore(Dice& dice, const std::vector<Bore>& earlier) {
    const auto on_grid = [&] { return static_cast<float>(dice.below(9)) / 8 - 0.5F; };
    if (!earlier.empty() && dice.one_in(3)) {
        Bore again = earlier[dice.below(earlier.size())];
        const Vec3 step = dice.direction() * std::array{0.0F, 1e-7F, 1e-6F, 1e-5F, 1e-4F}[dice.below(5)];
        again.from += step;
        again.to += step;
        return again;
    }
    const Vec3 through{on_grid(), on_grid(), on_grid()};
    const Vec3 along = std::array<Vec3, 5>{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 0}, {1, 1, 1}}}[dice.below(5)];
    const float radius = std::sqrt(2.0F) / (dice.one_in(2) ? 8.0F : 16.0F);
    return {through - along * 2, dice.one_in(3) ? through : through + along * 2, radius, 4, 0, 0, 1, Split::never};
}

TEST(Hole, DegenerateOnesLeaveEveryFragmentClosedAndKeepTheVolume) {
    Shape crossing = box({0.125F, 0, 0}, {0.375F, 0.25F, 0.25F});
    crossing.add(box({}, {0.25F, 0.5F, 0.125F}));
    const std::vector shapes{box(), square(), octahedron(), crossing, pipe(0.5F, 4)};
    for (std::uint32_t seed = 0; seed < 60; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        const Shape& shape = shapes[seed % shapes.size()];
        const BakeOptions options = seed % 3 == 0 ? one_cut({}, {1, 0, 0}) : flat(1 + seed % 4, seed);
        Body body(bake_shape(shape, options));
        Auditor auditor(body, std::array{shape.part()}, options);
        std::vector<Bore> bores;
        Outcome outcome;
        while (bores.size() < 12 && body.island(body.standing())) {
            bores.push_back(degenerate_bore(dice, bores));
            must(body.cut(body.standing(), bores.back(), outcome));
            ASSERT_NO_THROW(auditor.follow(body, outcome)) << bores.size();
        }
    }
}

TEST(Hole, TheSameShotAgainChangesNothing) {
    Body body(bake_shape(ball(10, 0.2F, 1), flat(12)));
    Dice dice(4);
    Outcome outcome;
    for (int shot = 0; shot < 20; ++shot) {
        const Bore bore = random_shot(dice, 0.5F);
        must(body.cut(body.standing(), bore, outcome));
        must(body.cut(body.standing(), bore, outcome));
        EXPECT_TRUE(outcome.fragments.retired.empty() && outcome.ejecta.empty());
    }
}

TEST(Hole, SlicesAndBurstsGoThroughFragmentsThatHaveThem) {
    for (std::uint32_t seed = 0; seed < 16; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        const Shape shape = seed % 2 == 0 ? random_clean_shape(seed) : random_broken_shape(seed);
        BakeOptions options = seed % 4 < 2 ? flat(6, seed) : flesh();
        options.pieces = 6;
        Body body(bake_shape(shape, options));
        Auditor auditor(body, std::array{shape.part()}, options);
        Outcome outcome;
        for (int step = 0; step < 26 && body.island(body.standing()); ++step) {
            const Bore bore = random_shot(dice, 0.4F, 0.03F);
            must(step < 20 ? body.cut(body.standing(), bore, outcome)
                           : act_at_random(body, dice.seed(), outcome, {.only_cuts = true}));
            ASSERT_NO_THROW(auditor.follow(body, outcome)) << step;
        }
    }
}

TEST(Hole, SkinAroundItKeepsItsTextureCoordinates) {
    const Shape shape = slab();
    std::vector<Vec2> uvs;
    uvs.reserve(shape.positions.size());
    for (const Vec3 position : shape.positions) {
        uvs.push_back({position.x, position.y + position.z});
    }
    Part part = shape.part();
    part.uv_sets = {uvs};
    Body body(must(bake(part, flat(3))));
    Dice dice(5);
    Outcome outcome;
    for (int shot = 0; shot < 60; ++shot) {
        must(body.cut(body.standing(), random_shot(dice, 0.3F), outcome));
    }
    const Mesh mesh = must(body.mesh(body.standing()));
    const Primitive& skin = mesh.primitives.at(0);
    ASSERT_EQ(skin.surface, Surface::skin);
    ASSERT_GT(skin.vertex_count, 500U);
    for (std::uint32_t i = skin.first_vertex; i < skin.first_vertex + skin.vertex_count; ++i) {
        const Vec3 place = mesh.positions[i] + mesh.origin;
        ASSERT_NEAR(mesh.uv_sets[0][i].x, place.x, 1e-5);
        ASSERT_NEAR(mesh.uv_sets[0][i].y, place.y + place.z, 1e-5);
    }
}

TEST(Hole, ALargeIslandsRunningMassIsThatOfItsFragments) {
    Body body(bake_shape(slab().moved({30, 0, 0}), flat(200)));
    Outcome outcome;
    for (std::uint32_t seed = 0; seed < 30; ++seed) {
        must(act_at_random(body, seed, outcome));
    }
    const Body restored = must(Body::restore(body.asset(), snapshot_of(body)));
    for (const Island& island : islands_of(body)) {
        const MassProperties whole = must(body.mass(island.id));
        EXPECT_EQ(whole.inertia, must(restored.mass(island.id)).inertia);
        double mass = 0;
        double about_z = 0;
        Vec3d moment;
        for (const FragmentId id : fragments_of(body, island.id)) {
            const MassProperties own = must(body.fragment(id)).mass;
            const Vec3d arm = widen(own.center) - widen(whole.center);
            mass += own.mass;
            moment += arm * double{own.mass};
            about_z += own.inertia[8] + own.mass * (arm.x * arm.x + arm.y * arm.y);
        }
        EXPECT_NEAR(whole.mass / mass, 1, 1e-6);
        EXPECT_LT(length(moment) / mass, 4e-6);
        EXPECT_NEAR(whole.inertia[8] / about_z, 1, 1e-5);
    }
}

}  // namespace
}  // namespace sunder::test
