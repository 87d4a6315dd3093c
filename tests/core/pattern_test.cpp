// Things break as they were made: brickwork along its joints, modelled members whole, and glass from where it is hit.
#include "checks/auditor.hpp"
#include "checks/dice.hpp"
#include "core/posing.hpp"
#include "core/targets.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>

namespace sunder::test {
namespace {

constexpr Vec3 test_brick{0.24F, 0.08F, 0.12F};
constexpr Vec3 test_brick_origin{0.03F, 0.02F, 0};

BakeOptions laid_bricks(std::uint32_t pieces, std::uint32_t seed = 1) {
    BakeOptions options = flat(pieces, seed);
    options.material = brick().material;
    options.pattern = brick().pattern;
    options.brick_size = test_brick;
    options.brick_origin = test_brick_origin;
    return options;
}

/// It runs along x, and its front is at z = 0.12.
Shape brick_wall() {
    return box({0, 0.8F, 0}, {1.2F, 0.8F, 0.12F});
}

/// Counter-clockwise from above, as `placement` turns.
Vec3 yawed(Vec3 point, float degrees) {
    const Matrix turn = placement({}, degrees);
    return {turn[0] * point.x + turn[8] * point.z, point.y, turn[2] * point.x + turn[10] * point.z};
}

using TriangleCorners = std::array<Vec3, 3>;

std::vector<TriangleCorners> cut_triangles_of(const Mesh& mesh) {
    const Shape cuts = surface_of(mesh, Surface::cut);
    std::vector<TriangleCorners> triangles;
    for (std::size_t i = 0; i < cuts.indices.size(); i += 3) {
        triangles.push_back({cuts.positions[cuts.indices[i]], cuts.positions[cuts.indices[i + 1]],
                             cuts.positions[cuts.indices[i + 2]]});
    }
    return triangles;
}

/// Whether it lies in a joint of `brick_wall`: a bed, a head in its own course, or the one between the leaves.
bool lies_in_joint(const TriangleCorners& corners) {
    const auto is_flat_at = [&](float Vec3::*axis, double place) {
        return std::ranges::all_of(corners, [&](Vec3 corner) { return std::abs(corner.*axis - place) < 1e-4; });
    };
    const auto nearest = [](double place, double origin, double pitch) {
        return origin + pitch * std::round((place - origin) / pitch);
    };
    const double height = (corners[0].y + corners[1].y + corners[2].y) / 3;
    const double course = std::floor((height - test_brick_origin.y) / test_brick.y);
    // The part of a course that is left at the foot goes with the one above.
    const double start = test_brick_origin.x + std::max(course, 0.0) * test_brick.x / 2;
    return is_flat_at(&Vec3::y, nearest(height, test_brick_origin.y, test_brick.y)) ||
           is_flat_at(&Vec3::x, nearest(corners[0].x, start, test_brick.x)) || is_flat_at(&Vec3::z, 0);
}

/// The cut triangles of all fragments that are in no joint, once `to_wall` has taken them to `brick_wall`.
std::vector<TriangleCorners> cuts_across_bricks(const Body& body, const std::function<Vec3(Vec3)>& to_wall) {
    std::vector<TriangleCorners> across;
    Mesh mesh;
    for (const FragmentId id : fragments_of(body)) {
        must(body.mesh(id, mesh));
        for (TriangleCorners corners : cut_triangles_of(mesh)) {
            std::ranges::transform(corners, corners.begin(), to_wall);
            if (!lies_in_joint(corners)) across.push_back(corners);
        }
    }
    return across;
}

Vec3 unmoved(Vec3 point) {
    return point;
}

TEST(Brickwork, IsBakedAlongItsJointsAtAnyYaw) {
    for (const float yaw : {0.0F, 90.0F, 31.7F}) {
        Shape wall = brick_wall();
        std::ranges::transform(wall.positions, wall.positions.begin(), [&](Vec3 point) { return yawed(point, yaw); });
        BakeOptions options = laid_bricks(yaw == 0 ? 120 : 24);
        options.brick_origin = yawed(options.brick_origin, yaw);
        const Asset asset = bake_shape(wall, options);
        EXPECT_EQ(find_fault(asset), "") << yaw;
        EXPECT_EQ(asset.report().shortfall, Shortfall::none) << yaw;
        EXPECT_EQ(cuts_across_bricks(Body(asset), [&](Vec3 point) { return yawed(point, -yaw); }).size(), 0U) << yaw;
        const Totals totals = totals_of(asset);
        EXPECT_NEAR(totals.volume, wall.volume(), 1e-4);
        EXPECT_LT(totals.collider_volume, 1.4 * totals.volume) << yaw;
    }
}

TEST(Brickwork, IsNeverBakedFinerThanItsBricks) {
    const Asset asset = bake_shape(box({0.39F, 0.18F, 0.06F}, {0.36F, 0.16F, 0.06F}), laid_bricks(100));
    EXPECT_EQ(leaves_of(asset).size(), 14U);
    EXPECT_EQ(asset.report().shortfall, Shortfall::missed);
}

TEST(Brickwork, OfAnyShapeKeepsEveryPromiseUnderHarmAndCuts) {
    const Shape corner = blocks({{"######"}, {"#....."}, {"#....."}, {"#....."}}).scaled({0.24F, 1, 0.24F});
    const std::array shapes{corner, torus(0.3F), pipe(0.5F), random_clean_shape(3), random_broken_shape(5)};
    for (std::uint32_t seed = 0; seed < shapes.size(); ++seed) {
        SCOPED_TRACE(seed);
        const BakeOptions options = laid_bricks(12, seed);
        const Part part = shapes[seed].part();
        Body body(must(bake(part, options)));
        Auditor auditor(body, {&part, 1}, options);
        Outcome outcome;
        for (std::uint32_t step = 0; step < 6; ++step) {
            const Status status = step % 3 == 2 ? act_at_random(body, 10 * seed + step, outcome, {.only_cuts = true})
                                                : harm_at_random(body, 10 * seed + step, outcome);
            must(status);
            auditor.follow(body, outcome);
        }
    }
}

Asset standing_brick_wall(std::uint32_t pieces) {
    BakeOptions options = laid_bricks(pieces);
    options.anchors = {{{-2, -1, -1}, {2, 0.001F, 1}}};
    return bake_shape(brick_wall(), options);
}

TEST(Brickwork, PartsAtItsJointsUnderABurstOrACollision) {
    const Asset asset = standing_brick_wall(8);
    Dice dice(1);
    for (int round = 0; round < 6; ++round) {
        const Vec3 at{1.6F * dice.share() - 0.8F, 0.5F + 0.6F * dice.share(), 0.12F};
        Body body(asset);
        Outcome outcome;
        must(round % 2 == 0 ? body.cut(body.standing(), Burst{at, 0.5F}, outcome)
                            : body.harm(body.standing(), Collision{at, {0, 0, -1}, 1500}, outcome));
        EXPECT_GE(outcome.detached.size(), 3U) << round;
        EXPECT_EQ(cuts_across_bricks(body, unmoved).size(), 0U) << round;
    }
}

TEST(Brickwork, CracksBricksOnlyCloseToAnExplosionHoweverItWasBaked) {
    const Explosion explosion{{0.1F, 0.8F, 0.12F}, 0.5F, 50'000};
    Body body(standing_brick_wall(1));
    const double mass = freed_mass(body, harmed(body, explosion));
    EXPECT_GT(mass, 100);
    EXPECT_NEAR(mass_freed_by(explosion, standing_brick_wall(60)), mass, 0.01 * mass);
    const std::vector<TriangleCorners> cracks = cuts_across_bricks(body, unmoved);
    EXPECT_FALSE(cracks.empty());
    for (const TriangleCorners& corners : cracks) {
        EXPECT_LT(apart(corners[0], explosion.at), 0.3);
    }
}

TEST(Brickwork, KeepsItsJointsInAStoredAssemblyAndForAPeer) {
    constexpr float yaw = 52;
    constexpr Vec3 shift{7.3F, 2.05F, -4};
    const Asset wall = bake_shape(brick_wall(), laid_bricks(10));
    const std::array modules{Module{wall, placement(shift, yaw)}};
    Body body(must(assemble(modules)));
    std::vector<std::byte> save;
    must(body.save(save));
    Body peer = must(Body::load(save));

    Outcome outcome;
    Outcome echo;
    for (const float x : {-0.4F, 0.1F}) {
        must(body.cut(body.standing(), Burst{sum_of(shift, yawed({x, 0.8F, 0.12F}, yaw), 1), 0.6F}, outcome));
        EXPECT_GE(outcome.detached.size(), 3U);
        must(peer.apply(outcome.edit.bytes, echo));
    }
    EXPECT_EQ(snapshot_of(peer), snapshot_of(body));
    const auto to_wall = [&](Vec3 point) { return yawed(sum_of(point, shift, -1), -yaw); };
    EXPECT_EQ(cuts_across_bricks(peer, to_wall).size(), 0U);
    EXPECT_EQ(find_fault(peer), "");
}

/// Eight pales, on two rails that are sunk a little way into them.
Shape paling() {
    Shape fence;
    for (int pale = 0; pale < 8; ++pale) {
        fence.add(box({0.12F * static_cast<float>(pale), 0.3F, 0.01F}, {0.05F, 0.3F, 0.01F}));
    }
    for (const float y : {0.15F, 0.45F}) {
        fence.add(box({0.42F, y, -0.016F}, {0.48F, 0.04F, 0.024F}));
    }
    return fence;
}

TEST(ModelledMembers, StayWholeInAnyPatternAndShareTheirSpaceOnce) {
    constexpr double shared = 16 * 0.1 * 0.08 * 0.008;
    for (const Pattern pattern : {Pattern::planes, Pattern::voronoi, Pattern::brick}) {
        for (const std::uint32_t pieces : {4U, 10U}) {
            const Asset asset = bake_shape(paling(), {.pieces = pieces, .pattern = pattern});
            EXPECT_EQ(find_fault(asset), "");
            EXPECT_EQ(leaves_of(asset).size(), pieces);
            EXPECT_EQ(totals_of(asset).cut_area, 0);
            const Body body(asset);
            EXPECT_NEAR(volume_of(body, body.standing()), paling().volume() - shared, 0.2 * shared);
        }
    }
}

TEST(ModelledMembers, AreNotMadeOfTheTrimmingsOfALargeShell) {
    Shape wall = box({}, {1, 1, 0.2F});
    for (int stud = 0; stud < 6; ++stud) {
        wall.add(box({0.3F * static_cast<float>(stud) - 0.75F, 0, 0.23F}, {0.1F, 0.05F, 0.04F}));
    }
    for (const Fragment& fragment : leaves_of(bake_shape(wall, flat(7)))) {
        EXPECT_GT(fragment.volume, 0.02 * wall.volume());
    }
}

TEST(ModelledMembers, ArePartedByHarmEvenWithinOneFragment) {
    Shape wall;
    for (int course = 0; course < 10; ++course) {
        for (int place = 0; place < 6; ++place) {
            const float x = 0.3F * static_cast<float>(place) + (course % 2 == 0 ? 0 : 0.15F);
            wall.add(box({x, 0.125F * static_cast<float>(course), 0}, {0.148F, 0.0605F, 0.07F}));
        }
    }
    for (const std::uint32_t pieces : {1U, 7U}) {
        BakeOptions options = flat(pieces);
        options.anchors = {{{-1, -1, -1}, {2, -0.05F, 1}}};
        Body body(bake_shape(wall, options));
        EXPECT_GE(harmed(body, Explosion{{0.8F, 0.6F, 0.07F}, 0.4F, 50'000}).thrown.size(), 4U);
        EXPECT_EQ(totals_of(body).cut_area, 0);
        EXPECT_EQ(find_fault(body), "");
    }
}

TEST(GlassCracks, DoNotShowBeforeItIsHit) {
    for (const Shape& shape : {box({}, {0.5F, 0.7F, 0.003F}), hollow_box({0.04F, 0.15F, 0.04F}, 0.003F), ball()}) {
        const Body body(bake_shape(shape, glass()));
        EXPECT_TRUE(cut_triangles_of(must(body.mesh(body.standing()))).empty());
    }
}

TEST(GlassCracks, AreTheSameWhereverTheBakeCutIt) {
    const auto masses_after = [](std::uint32_t seed, int kind) {
        BakeOptions options = glass();
        options.seed = seed;
        Body body(bake_shape(box({}, {0.5F, 0.4F, 0.003F}), options));
        const Vec3 at{0.1F, 0.05F, 0.003F};
        Outcome outcome;
        if (kind == 0) must(body.harm(body.standing(), Explosion{at, 0.3F, 2000}, outcome));
        if (kind == 1) must(body.harm(body.standing(), Collision{at, {0, 0, -1}, 150}, outcome));
        if (kind == 2) must(body.cut(body.standing(), Burst{at, 0.4F}, outcome));
        std::vector<float> masses;
        for (const Island& island : islands_of(body)) {
            masses.push_back(must(body.mass(island.id)).mass);
        }
        std::ranges::sort(masses, std::greater());
        return masses;
    };
    for (int kind = 0; kind < 3; ++kind) {
        const std::vector<float> first = masses_after(1, kind);
        const std::vector<float> second = masses_after(2, kind);
        ASSERT_GE(std::min(first.size(), second.size()), 10U) << kind;
        for (std::size_t i = 0; i < 10; ++i) {
            EXPECT_NEAR(first[i], second[i], 0.01 * first[i]) << kind;
        }
    }
}

}  // namespace
}  // namespace sunder::test
