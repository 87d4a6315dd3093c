// That culling by the bounds of joints loses nothing, even in poses that take blended points far from their joints.
#include "body/pose/posed_bounds.hpp"
#include "checks/body_checks.hpp"
#include "checks/dice.hpp"
#include "checks/walker.hpp"
#include "core/posing.hpp"

#include <gtest/gtest.h>

#include <optional>

namespace sunder::test {
namespace {

/// A mannequin that has been shot, so that it has points whose weights are blends of the source's, and then posed.
class PosedCulling : public testing::TestWithParam<std::uint32_t> {
protected:
    PosedCulling() {
        for (int shot = 0; shot < 6; ++shot) {
            const Vec3 at{0.3F * dice.share() - 0.15F, 0.3F + 1.2F * dice.share(), 0};
            must(body.cut(body.standing(), Bore{sum_of(at, {0, 0, 1}), sum_of(at, {0, 0, -1}), 0.02F}, outcome));
        }
        // Every other case also shears, scales and scatters the joints.
        for (Matrix& joint : pose) {
            for (std::size_t i = 0; i < joint.size() && GetParam() % 2 == 1; ++i) {
                if (i % 4 != 3) joint[i] += 0.3F * dice.share() - 0.15F;
            }
        }
        must(body.pose(body.standing(), pose));
        skin = surface_of(drawn(must(body.mesh(body.standing()))), Surface::skin);
    }

    Vec3 corner(std::size_t triangle, std::size_t place) const {
        return skin.positions[skin.indices[3 * triangle + place]];
    }

    Dice dice{GetParam()};
    Walker walker;
    Body body{walker.baked()};
    std::vector<Matrix> pose = walker.pose(dice.share(), 3);
    Outcome outcome;
    Shape skin;
};

TEST_P(PosedCulling, ARayAtAnyTriangleStopsThereOrSooner) {
    for (int ray = 0; ray < 400; ++ray) {
        const std::size_t triangle = dice.below(skin.indices.size() / 3);
        const detail::Vec3d a = detail::widen(corner(triangle, 0));
        const detail::Vec3d b = detail::widen(corner(triangle, 1));
        const detail::Vec3d c = detail::widen(corner(triangle, 2));
        const detail::Vec3d area = detail::cross(b - a, c - a);
        if (detail::length(area) < 1e-4) continue;
        const float range = dice.one_in(2) ? 0.03F : 50;
        const Vec3 target = detail::narrow((a + b + c) / 3);
        const Vec3 normal = detail::narrow(detail::unit(area));
        const Vec3 from = sum_of(target, normal, range);

        std::optional<Hit> hit;
        must(body.cast_ray(body.standing(), from, sum_of(target, normal, -range), hit));
        ASSERT_TRUE(hit) << "ray " << ray;
        EXPECT_LT(apart(from, hit->point), range + 0.01F) << "ray " << ray;
    }
}

TEST_P(PosedCulling, ABurstAtAnyVertexFindsIt) {
    Edit miss;
    must(body.resolve(body.standing(), Burst{{50, 0, 0}, 0.02F}, miss));
    for (int burst = 0; burst < 40; ++burst) {
        const Vec3 at = corner(dice.below(skin.indices.size() / 3), 0);
        Edit edit;
        must(body.resolve(body.standing(), Burst{at, 0.02F}, edit));
        EXPECT_NE(edit.bytes, miss.bytes) << "burst " << burst;
    }
}

TEST_P(PosedCulling, AFragmentsPosedColliderIsOneOfItsIslandsHulls) {
    const std::vector<Hull> hulls = must(body.hulls(body.standing()));
    const std::vector<FragmentId> ids = fragments_of(body, body.standing());
    PosedCollider collider;
    for (std::size_t i = 0; i < ids.size(); ++i) {
        must(body.posed_collider(ids[i], collider));
        ASSERT_EQ(collider.indices, hulls[i].indices);
        EXPECT_LT(apart(sum_of(collider.origin, collider.points[0]), sum_of(hulls[i].origin, hulls[i].points[0])),
                  1e-5F);
        const Matrix moved = skinning(collider.joints, collider.weights, pose);
        EXPECT_LT(apart(collider.origin, through(moved, body.fragment(ids[i])->mass.center)), 1e-5F);
    }
    EXPECT_EQ(body.posed_collider(FragmentId::none, collider).error().code, ErrorCode::unknown_id);
}

INSTANTIATE_TEST_SUITE_P(Seeds, PosedCulling, testing::Range(0U, 4U));

TEST(PosedBounds, NoPointOfABoxIsNearerToASegmentThanItsBoundSays) {
    Dice dice(1);
    const auto somewhere = [&] { return sum_of({}, dice.direction(), 3 * dice.share()); };
    for (int trial = 0; trial < 2000; ++trial) {
        const Vec3 inside = somewhere();
        detail::Aabb box{inside, inside};
        box.add(somewhere());
        box.add(somewhere());
        const Vec3 from = somewhere();
        const Vec3 to = dice.one_in(4) ? from : somewhere();
        const double distance =
            detail::distance_to_segment(detail::widen(inside), detail::widen(from), detail::widen(to));
        EXPECT_LE(detail::min_distance_to_segment(box, from, to), distance + 1e-9);

        const Vec3 beyond = sum_of(inside, sum_of(inside, from, -1));
        EXPECT_LE(detail::segment_entry(detail::with_hit_margin(box), from, beyond).value_or(1), 0.5);
    }
}

}  // namespace
}  // namespace sunder::test
