// Bodies in a pose: a jointed tube, and the mannequin.
#include "checks/body_checks.hpp"
#include "core/posing.hpp"
#include "math/hash.hpp"
#include "script/subjects.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <deque>
#include <functional>
#include <numbers>

namespace sunder::test {
namespace {

using Matrices = std::vector<Matrix>;

/// About the z axis, and then along x.
Matrix swung(float angle, float shift = 0) {
    const float c = std::cos(angle);
    const float s = std::sin(angle);
    return {c, s, 0, 0, -s, c, 0, 0, 0, 0, 1, 0, shift, 0, 0, 1};
}

/// The upper half of a tube then points along -x.
const Matrices bent_square{identity_matrix, {0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};
const Matrices straightened{identity_matrix, identity_matrix};

/// Parts that joint 0 moves below y = 0, and joint 1 above.
class Jointed {
public:
    Jointed& add(const Shape& shape, Role role = Role::automatic, std::optional<float> upper_share = {}) {
        Skinned& own = shapes_.emplace_back(Skinned{shape});
        for (const Vec3 point : shape.positions) {
            const float share = upper_share.value_or(std::clamp(0.5F + 2 * point.y, 0.0F, 1.0F));
            own.joints.push_back({0, 1, 0, 0});
            own.weights.push_back({1 - share, share, 0, 0});
        }
        Part& part = parts_.emplace_back(own.shape.part());
        part.joints = own.joints;
        part.weights = own.weights;
        part.role = role;
        return *this;
    }

    Asset baked(BakeOptions options = flat(6)) const {
        options.material.bleeds = true;
        options.joint_parents = {no_joint, 0};
        return must(bake(parts_, options));
    }

private:
    struct Skinned {
        Shape shape;
        std::vector<Joints> joints{};
        std::vector<Vec4> weights{};
    };

    std::deque<Skinned> shapes_;
    std::vector<Part> parts_;
};

/// An open tube along y, in rings a tenth of its half length apart. The bake closes its ends, unless it is a sleeve.
Shape ringed_tube(float radius, float half_length = 1) {
    Shape tube;
    for (int ring = 0; ring < 20; ++ring) {
        tube.add(pipe(radius).scaled({1, 0.05F, 1}).moved({0, 0.1F * static_cast<float>(ring) - 0.95F, 0}));
    }
    for (Vec3& point : tube.positions) {
        point.y = std::round(10 * point.y) / 10 * half_length;
    }
    return tube;
}

Body posed_body(const Asset& asset, std::span<const Matrix> pose) {
    Body body(asset);
    must(body.pose(body.standing(), pose));
    return body;
}

std::size_t kept_count(const Body& body, IslandId island) {
    const std::vector<FragmentId> ids = fragments_of(body, island);
    return static_cast<std::size_t>(
        std::count_if(ids.begin(), ids.end(), [&](FragmentId id) { return body.fragment(id)->kept; }));
}

double sheet_area(const Body& body, IslandId island) {
    return surface_of(must(body.mesh(island)), Surface::sheet).area();
}

class PosedTube : public testing::Test {
protected:
    /// Cuts the upper half's last 0.4 off.
    IslandId slice_tip() {
        must(body.cut(body.standing(), Slice{{-0.6F, 0, 0}, {1, 0, 0}}, outcome));
        return outcome.detached.at(0);
    }

    Asset asset = Jointed().add(ringed_tube(0.1F)).baked();
    Body body = posed_body(asset, bent_square);
    Outcome outcome;
};

TEST_F(PosedTube, RefusesBadPosesAndKeepsItsOwn) {
    Matrices broken = bent_square;
    EXPECT_THAT(body.pose(body.standing(), {broken.data(), 1}).error().message, testing::HasSubstr("needs 2"));
    broken[1][13] = NAN;
    EXPECT_THAT(body.pose(body.standing(), broken).error().message, testing::HasSubstr("joint 1"));
    EXPECT_EQ(body.pose(IslandId{7}, bent_square).error().code, ErrorCode::unknown_id);
    must(body.pose(body.standing(), must(body.pose_of(body.standing()))));
    EXPECT_THAT(must(body.pose_of(body.standing())), testing::ElementsAreArray(bent_square));
    EXPECT_EQ(body.digest(), Body(asset).digest());

    must(body.pose(body.standing(), {}));
    EXPECT_EQ(must(body.mesh(body.standing())).key, must(Body(asset).mesh(body.standing())).key);
}

TEST_F(PosedTube, RefusesASkeletonWithACycle) {
    EXPECT_THAT(bake(box().part(), {.joint_parents = {1, 0}}).error().message, testing::HasSubstr("joint_parents"));
}

TEST_F(PosedTube, IsHitByRaysWhereItAppears) {
    std::optional<Hit> hit;
    must(body.cast_ray(body.standing(), {0, 0.7F, 1}, {0, 0.7F, -1}, hit));
    EXPECT_FALSE(hit);
    must(body.cast_ray(body.standing(), {-0.7F, 0.01F, 1}, {-0.7F, 0.01F, -1}, hit));
    ASSERT_TRUE(hit);
    EXPECT_LT(apart(hit->point, {-0.7F, 0.01F, 0.1F}), 0.005F);
    EXPECT_GT(hit->normal.z, 0.9F);
    EXPECT_EQ(skinning(hit->joints, hit->weights, bent_square), bent_square[1]);

    slice_tip();
    must(body.cast_ray(body.standing(), {-2, 0.01F, 0.02F}, {0, 0.01F, 0.02F}, hit));
    ASSERT_TRUE(hit);
    EXPECT_LT(apart(hit->point, {-0.6F, 0.01F, 0.02F}), 1e-4F);
}

TEST_F(PosedTube, FeelsBlowsWhereItAppears) {
    const Body resting(asset);
    const auto reached_by = [](const Body& struck, const Blow& blow) {
        std::vector<Reached> reached;
        must(struck.reach(struck.standing(), blow, reached));
        std::vector<BondId> bonds;
        std::transform(reached.begin(), reached.end(), std::back_inserter(bonds), std::mem_fn(&Reached::bond));
        return bonds;
    };
    const std::vector<BondId> upper = reached_by(resting, Blast{{0, 0.8F, 0}, 0.5F, 0.5F});
    ASSERT_FALSE(upper.empty());
    EXPECT_EQ(reached_by(body, Blast{{-0.8F, 0, 0}, 0.5F, 0.5F}), upper);
    EXPECT_TRUE(reached_by(body, Blast{{0, 0.8F, 0}, 0.5F, 0.5F}).empty());
    EXPECT_EQ(reached_by(body, Projectile{{-1, 0, 0}, 0.4F, 0.4F}),
              reached_by(resting, Projectile{{0, 1, 0}, 0.4F, 0.4F}));
}

TEST_F(PosedTube, LeavesAPieceFrozenThatCanBeCutAgain) {
    const IslandId tip = slice_tip();
    must(body.pose(body.standing(), straightened));
    EXPECT_LT(apart(must(body.mass(tip)).center, {-0.8F, 0, 0}), 1e-3F);
    EXPECT_LT(excess_over(must(body.hulls(tip)), must(body.mesh(tip))), 0.01F);
    Mesh skinned;
    must(body.mesh(tip, skinned, {.at_rest = true}));
    EXPECT_LT(apart(skinned.origin, {0, 0.8F, 0}), 1e-3F);
    EXPECT_EQ(skinned.weights.size(), skinned.positions.size());

    const std::uint64_t key = must(body.mesh(tip)).key;
    body = must(Body::restore(asset, snapshot_of(body)));
    EXPECT_EQ(must(body.mesh(tip)).key, key);
    must(body.cut(tip, Slice{{-0.9F, 0, 0}, {1, 0, 0}}, outcome));
    EXPECT_LT(apart(must(body.mass(outcome.detached.at(0))).center, {-0.95F, 0, 0}), 1e-3F);
}

TEST_F(PosedTube, IsBoredWhereItAppears) {
    must(body.cut(body.standing(), Bore{.from = {-0.7F, 0, 1}, .to = {-0.7F, 0, -1}, .radius = 0.03F}, outcome));
    ASSERT_TRUE(outcome.entry && outcome.exit && !outcome.ejecta.empty());
    EXPECT_LT(apart(outcome.entry->point, {-0.7F, 0, 0.1F}), 0.005F);
    EXPECT_LT(apart(outcome.exit->point, {-0.7F, 0, -0.1F}), 0.005F);
    for (const Plug& plug : outcome.ejecta) {
        EXPECT_LT(apart(plug.mass.center, {-0.7F, 0, 0}), 0.11F);
        EXPECT_LT(excess_over({plug.cell}, plug.mesh), 0.01F);
    }
}

TEST_F(PosedTube, HasOnlyTheLimbInABoresWayBored) {
    // At rest, a shot down into the upper half would go on into the block beside it.
    const Asset beside = Jointed().add(ringed_tube(0.1F)).add(box({-0.5F, 0.7F, 0}, {0.1F, 0.1F, 0.1F}), {}, 0).baked();
    body = posed_body(beside, bent_square);
    must(body.cut(body.standing(), Bore{.from = {-0.7F, 0.3F, 0}, .to = {-0.7F, -1, 0}, .radius = 0.03F}, outcome));
    ASSERT_TRUE(outcome.exit);
    EXPECT_LT(apart(outcome.exit->point, {-0.7F, -0.1F, 0}), 0.005F);
    EXPECT_LT(volume_of(outcome.ejecta), 0.2 * std::numbers::pi * 0.035 * 0.035);
}

TEST_F(PosedTube, IsBurstWhereItAppearsAndMissedWhereItWas) {
    must(body.cut(body.standing(), Burst{{0, 0.8F, 0.1F}, 0.15F}, outcome));
    must(body.cut(body.standing(), Slice{{0, 0.8F, 0}, {0, 1, 0}}, outcome));
    must(body.cut(body.standing(), Bore{.from = {0, 0.8F, 1}, .to = {0, 0.8F, -1}, .radius = 0.03F}, outcome));
    EXPECT_EQ(body.digest(), Body(asset).digest());
    must(body.cut(body.standing(), Burst{{-0.8F, 0, 0.1F}, 0.15F}, outcome));
    ASSERT_FALSE(outcome.detached.empty());
    EXPECT_LT(apart(must(body.mass(outcome.detached[0])).center, {-0.8F, 0, 0}), 0.25F);
}

TEST_F(PosedTube, CarriesItsWoundsWithItsLimbs) {
    Blood blood;
    blood.pose(0, body.standing(), bent_square);
    const IslandId tip = slice_tip();
    blood.follow(0, outcome);
    blood.pose(0, body.standing(), straightened);
    blood.step(0);
    std::vector<OpenWound> wounds;
    blood.wounds(wounds);
    ASSERT_GE(wounds.size(), 2U);
    for (const OpenWound& open : wounds) {
        const bool is_on_tip = open.wound.island == tip;
        EXPECT_LT(apart(open.wound.at, is_on_tip ? Vec3{-0.6F, 0, 0} : Vec3{0, 0.6F, 0}), 0.1F);
        EXPECT_LT(apart(open.wound.normal, is_on_tip ? Vec3{1, 0, 0} : Vec3{0, 1, 0}), 1e-3F);
    }
}

TEST_F(PosedTube, CarriesItsMarksWithItsLimbs) {
    Decals decals;
    Shot shot{.radius = 0.02F, .island = body.standing(), .pose = bent_square};
    must(body.cast_ray(body.standing(), {-0.7F, 0, 1}, {-0.7F, 0, -1}, shot.entry));
    ASSERT_EQ(decals.add(shot), 1U);
    EXPECT_LT(apart(decals.vertices()[0].position, {-0.7F, 0, 0.1F}), 0.03F);
    decals.pose(0, body.standing(), straightened);
    EXPECT_LT(apart(decals.vertices()[0].position, {0, 0.7F, 0.1F}), 0.03F);
}

TEST_F(PosedTube, HasAShapeThoughItsPoseFlattensIt) {
    must(body.pose(body.standing(), Matrices{Matrix{}, Matrix{}}));
    EXPECT_GT(must(body.mass(body.standing())).inertia[0], 0);
    EXPECT_TRUE(must(audit(must(body.hulls(body.standing()))[0])).watertight);
    must(body.cut(body.standing(), Burst{{}, 1}, outcome));
    EXPECT_TRUE(outcome.fragments.created.empty());
}

TEST(HardPoses, ATubeSlicedAtItsBendStaysSkinnedAndSealed) {
    BakeOptions options = flat(4);
    options.soften = 0.6F;
    options.relief = 0.6F;
    Body body = posed_body(Jointed().add(ringed_tube(0.1F)).baked(options), bent_square);
    Outcome outcome;
    must(body.cut(body.standing(), Slice{{}, {-1, 1, 0}, 0.3F}, outcome));
    ASSERT_EQ(body.island_count(), 2U);
    for (const Island& half : islands_of(body)) {
        Mesh merged;
        must(body.mesh(half.id, merged, {.at_rest = true}));
        EXPECT_NEAR(std::abs(merged.origin.y), 0.5F, 0.02F);
        EXPECT_TRUE(is_sealed(body, half.id, bent_square) && is_sealed(body, half.id, straightened));
        EXPECT_TRUE(must(audit(drawn(merged, bent_square))).closed);
    }
}

TEST(HardPoses, OneSliceCutsTubeAndSleeveAndTheHatIsOnOneSide) {
    Jointed dressed;
    dressed.add(ringed_tube(0.1F)).add(ringed_tube(0.14F, 0.7F));
    // The hat is the upper joint's, though it lies against the lower half.
    dressed.add(box({0.2F, -0.85F, 0}, {0.12F, 0.1F, 0.1F}), Role::kept, 1);
    Body body = posed_body(dressed.baked(), bent_square);
    Outcome outcome;
    must(body.cut(body.standing(), Slice{{0, -0.4F, 0}, {0, 1, 0}}, outcome));
    ASSERT_EQ(body.island_count(), 2U);
    const IslandId foot = outcome.detached.at(0);
    EXPECT_EQ(kept_count(body, body.standing()), 1U);
    EXPECT_EQ(kept_count(body, foot), 0U);
    EXPECT_NEAR(sheet_area(body, foot), pipe(0.14F).area() * 0.15, 1e-3);
    EXPECT_NEAR(volume_of(body, foot), 0.6 * 3 * 0.1 * 0.1, 1e-4);
}

TEST(HardPoses, ASliceThroughAGapPartsLooseBones) {
    const Vec3 half{0.1F, 0.4F, 0.1F};
    const Asset bones = Jointed().add(box({0, -0.5F, 0}, half), {}, 0).add(box({0, 0.5F, 0}, half), {}, 1).baked();
    Body body = posed_body(bones, straightened);
    Outcome outcome;
    must(body.cut(body.standing(), Slice{{}, {0, 1, 0}, 0.3F}, outcome));
    EXPECT_EQ(body.island_count(), 2U);
}

class PosedMannequin : public testing::Test {
protected:
    Asset baked() {
        subject.options.joint_parents = io::joint_parents(*subject.rig);
        return must(bake(subject.parts, subject.options));
    }

    script::Subject subject = must(script::builtin_subject("mannequin"));
    Matrices pose;
    Outcome outcome;
};

TEST_F(PosedMannequin, LosesARaisedArmAndNotItsChest) {
    io::Rig raised = *subject.rig;
    const auto is_arm = [](const io::RigNode& node) { return node.name == "right_upper_arm"; };
    std::find_if(raised.nodes.begin(), raised.nodes.end(), is_arm)->rotation = {0, 0, -0.866F, 0.5F};
    io::default_pose(raised, pose);
    const Asset asset = baked();
    for (const std::optional<float> radius : {std::optional(0.5F), std::optional<float>()}) {
        Body body = posed_body(asset, pose);
        must(body.cut(body.standing(), Slice{{-0.26F, 1.61F, -0.01F}, {0.4F, 1, 0}, radius}, outcome));
        ASSERT_EQ(body.island_count(), 2U);
        EXPECT_EQ(kept_count(body, outcome.detached.at(0)), 1U);
        EXPECT_LT(volume_of(body, outcome.detached.at(0)), 0.004);
    }
}

TEST_F(PosedMannequin, IsCutAlikeFromAStoredAsset) {
    io::animated_pose(*subject.rig, subject.rig->animations[0], 0.2F, pose);
    std::vector<std::byte> bytes;
    must(baked().save(bytes));
    const auto digest_after_cuts = [&](const Asset& asset) {
        Body body = posed_body(asset, pose);
        must(body.cut(body.standing(), Slice{{0.1F, 0.65F, 0.05F}, {0.1F, 1, 0.2F}, 0.25F}, outcome));
        EXPECT_EQ(outcome.detached.size(), 1U);
        must(body.cut(body.standing(), Bore{.from = {0, 1.3F, 1}, .to = {0, 1.3F, -1}, .radius = 0.02F}, outcome));
        return body.digest();
    };
    EXPECT_EQ(digest_after_cuts(baked()), digest_after_cuts(must(Asset::load(bytes))));
}

/// A seeded blow or cut at a vertex of the island as it is drawn.
Status strike_in_pose(Body& body, IslandId island, std::uint32_t seed, Outcome& outcome) {
    const Mesh shown = drawn(must(body.mesh(island)));
    const Vec3 at = shown.positions[detail::derive_seed(seed, 1) % shown.positions.size()];
    const Vec3 way = detail::hash_direction(seed);
    switch (detail::derive_seed(seed, 2) % 5) {
        case 0:
            return body.cut(island, Bore{.from = sum_of(at, way, -2), .to = sum_of(at, way, 2), .radius = 0.1F},
                            outcome);
        case 1:
            return body.cut(island, Burst{at, 0.4F, 6}, outcome);
        case 2:
            return body.strike(island, Blast{at, 0.3F, 1}, outcome);
        case 3:
            return body.cut(island, Slice{at, way, 0.8F}, outcome);
        default:
            return body.cut(island, Slice{at, way}, outcome);
    }
}

RC_GTEST_PROP(PosedHistory, IsSoundAndATwinNeedsOnlyTheEdits, ()) {
    const std::uint32_t seed = *rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>()));
    Jointed shapes;
    shapes.add(random_clean_shape(seed));
    if (seed % 2 == 0)
        shapes.add(box({0.5F, 0.5F, 0}, {0.3F, 0.6F, 0.2F}), seed % 4 == 0 ? Role::kept : Role::solid, 1);
    const Asset asset = shapes.baked(flat(2 + seed % 7, seed));
    Body body(asset);
    Body twin(asset);
    Mirror mirror(body);
    Outcome outcome;
    Outcome echo;
    for (std::uint32_t step = 0; step < 4 && body.island_count() > 0; ++step) {
        const std::uint32_t own = detail::derive_seed(seed, step);
        const IslandId island = islands_of(body)[own % body.island_count()].id;
        const Matrices pose{swung(detail::random_unit(own, 3), 2), swung(2 * detail::random_unit(own, 4), 2)};
        must(body.pose(island, pose));
        must(strike_in_pose(body, island, own, outcome));
        must(twin.apply(outcome.edit.bytes, echo));
        mirror.follow(outcome);
        RC_ASSERT(echo.wounds == outcome.wounds);
        for (const IslandId loose : outcome.detached) {
            RC_ASSERT(is_sealed(body, loose, must(body.pose_of(loose))));
            RC_ASSERT(must(body.pose_of(loose))[1] == pose[1]);
        }
    }
    RC_ASSERT(twin.digest() == body.digest());
    RC_ASSERT(mirror == Mirror(body));
    RC_ASSERT(find_island_fault(body).empty());
    RC_ASSERT(snapshot_of(must(Body::restore(asset, snapshot_of(body)))) == snapshot_of(body));
}

}  // namespace
}  // namespace sunder::test
