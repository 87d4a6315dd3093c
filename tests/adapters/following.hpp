// How any engine's rigid bodies follow holes, explosions, several outcomes, other states of a body, and poses.
//
// `Engine` has a `World` and a `Prop`, and these static functions:
//   leaves(prop, island)      each convex shape of the island's rigid body
//   shape(prop, island)       that rigid body's whole shape
//   is_awake(prop, island), velocity(prop, island), mass(prop, island)
//   probe(world, from, to)    how far along a segment the engine's own ray meets a collider, if it does
#pragma once

#include "adapters/props.hpp"
#include "checks/dice.hpp"
#include "checks/walker.hpp"
#include "core/posing.hpp"
#include "script/subjects.hpp"

#include <set>

namespace sunder::test {

struct Leaf {
    const void* shape = nullptr;
    Vec3 middle{};  ///< In world space.
};

template <class Engine>
class Following : public testing::Test {
protected:
    using World = typename Engine::World;
    using Prop = typename Engine::Prop;

    /// 3 by 3 by 0.25, on y = 0.
    static Asset wall() {
        BakeOptions options = flat(64);
        options.anchors.push_back({{-2, -1, -1}, {2, 0.001F, 1}});
        return bake_shape(box({0, 1.5F, 0}, {1.5F, 1.5F, 0.125F}), options);
    }

    static Bore bullet_at(float x, float y) { return {{x, y, 1}, {x, y, -1}, 0.015F}; }

    static std::set<const void*> hulls_of(const Prop& prop) {
        std::set<const void*> all;
        for (const Island& island : islands_of(prop.body)) {
            for (const Leaf& leaf : Engine::leaves(prop, island.id)) {
                all.insert(leaf.shape);
            }
        }
        return all;
    }

    /// Each island must have the hulls and the mass that a late joiner's has.
    static void expect_as_if_new(const Prop& prop, const Asset& asset) {
        World other_world(Engine::no_floor);
        const Prop joiner(other_world, must(Body::restore(asset, snapshot_of(prop.body))));
        for (const Island& island : islands_of(prop.body)) {
            const Matrix frame = must(prop.rigid.rest_to_world(island.id));
            const std::vector<Leaf> leaves = Engine::leaves(prop, island.id);
            ASSERT_EQ(leaves.size(), island.fragment_count);
            for (const Leaf& wanted : Engine::leaves(joiner, island.id)) {
                const Vec3 middle = world_point(frame, wanted.middle);
                const auto is_it = [&](const Leaf& leaf) { return apart(leaf.middle, middle) < 3e-3F; };
                ASSERT_TRUE(std::any_of(leaves.begin(), leaves.end(), is_it));
            }
            EXPECT_EQ(Engine::mass(prop, island.id), Engine::mass(joiner, island.id));
        }
    }

    /// Of some rays that hit the posed body well inside its outline, the fraction that the engine's colliders stop
    /// within `tolerance` of the skin.
    float fraction_stopped(const Prop& prop, float ahead, float tolerance) {
        Dice dice(5);
        int hits = 0;
        int stopped = 0;
        while (hits < 200) {
            const Vec3 from{3, 1.8F * dice.share(), ahead + 1.2F * dice.share() - 0.6F};
            const Vec3 to{-3, from.y, from.z};
            std::optional<Hit> hit;
            must(prop.body.cast_ray(prop.body.standing(), from, to, hit));
            if (!hit || hit->normal.x < 0.7F) continue;
            ++hits;
            const std::optional<float> distance = Engine::probe(world, from, to);
            stopped += distance && std::abs(*distance - apart(from, hit->point)) < tolerance ? 1 : 0;
        }
        return static_cast<float>(stopped) / static_cast<float>(hits);
    }

    World world{Engine::no_floor};
    World floored_world{Engine::plane_floor};
};

TYPED_TEST_SUITE_P(Following);

TYPED_TEST_P(Following, AHoleChangesNoShapeAndWakesNothing) {
    typename TestFixture::Prop prop(this->floored_world, this->wall());
    prop.cut(Slice{{0, 2.7F, 0}, {0, 1, 0}});
    const IslandId top = prop.outcome.detached.at(0);
    this->floored_world.step(300);
    ASSERT_FALSE(TypeParam::is_awake(prop, top));

    const std::set<const void*> hulls = this->hulls_of(prop);
    const void* whole = TypeParam::shape(prop, prop.body.standing());
    prop.cut(this->bullet_at(0.3F, 2.6F));
    ASSERT_FALSE(prop.outcome.fragments.created.empty());
    EXPECT_EQ(TypeParam::shape(prop, prop.body.standing()), whole);

    const float mass = TypeParam::mass(prop, top);
    must(prop.body.cut(top, this->bullet_at(0, 2.85F), prop.outcome));
    must(prop.rigid.follow(prop.body, prop.outcome));
    EXPECT_LT(TypeParam::mass(prop, top), mass);
    EXPECT_EQ(this->hulls_of(prop), hulls);

    // This does change hulls, but far from what lies on the wall.
    Bore wide = this->bullet_at(0, 0.8F);
    wide.split = Split::always;
    prop.cut(wide);
    this->floored_world.step(2);
    EXPECT_FALSE(TypeParam::is_awake(prop, top));
}

TYPED_TEST_P(Following, HolesThatMoveTheCentreOfALonePieceLeaveItInPlace) {
    const Asset asset = bake_shape(box({0, 0.5F, 0}), flat(1));
    typename TestFixture::Prop prop(this->floored_world, asset);
    const std::set<const void*> hulls = this->hulls_of(prop);
    for (const float y : {0.6F, 0.8F}) {
        prop.cut(Bore{.from = {0.3F, y, 1}, .to = {0.3F, y, -1}, .radius = 0.07F, .split = Split::never});
        this->floored_world.step(30);
    }
    EXPECT_EQ(this->hulls_of(prop), hulls);
    this->expect_as_if_new(prop, asset);
    EXPECT_LT(apart(world_point(prop.places().begin()->second, {0.5F, 1, 0.5F}), {0.5F, 1, 0.5F}), 0.02F);
}

TYPED_TEST_P(Following, AWallThatIsShotToPiecesHasALateJoinersHulls) {
    const Asset asset = this->wall();
    typename TestFixture::Prop prop(this->floored_world, asset);
    Dice dice(2);
    for (int shot = 1; shot <= 120; ++shot) {
        const Bore bore = this->bullet_at(1.2F * dice.share() - 0.6F, 1 + 1.2F * dice.share());
        prop.cut(shot % 30 == 0 ? Cut(Burst{{bore.from.x, bore.from.y, 0}, 0.4F}) : Cut(bore));
        if (shot % 10 == 0) this->floored_world.step();
        if (shot % 40 == 0) this->expect_as_if_new(prop, asset);
    }
    prop.break_all_bonds();
    this->expect_as_if_new(prop, asset);
}

TYPED_TEST_P(Following, SeveralOutcomesAtOnceLeaveWhatOneByOneDoes) {
    for (std::uint32_t seed = 0; seed < 4; ++seed) {
        SCOPED_TRACE(seed);
        const Asset asset = bake_shape(random_clean_shape(seed), flat(seed % 2 == 0 ? 12 : 70));
        typename TestFixture::Prop prop(this->world, asset);
        for (std::uint32_t round = 0; round < 4; ++round) {
            std::vector<Outcome> outcomes(1 + 2 * round);
            for (std::uint32_t i = 0; i < outcomes.size(); ++i) {
                must(act_at_random(prop.body, 100 * seed + 10 * round + i, outcomes[i]));
            }
            must(prop.rigid.follow(prop.body, outcomes));
            this->expect_as_if_new(prop, asset);
        }
    }
}

TYPED_TEST_P(Following, EachOutcomeHasItsOwnThrowAndPassesItOn) {
    typename TestFixture::Prop prop(this->world, anchored_column());
    std::vector<Outcome> outcomes(3);
    must(prop.body.cut(prop.body.standing(), Slice{{0, 2, 0}, {0, 1, 0}}, outcomes[0]));
    const IslandId top = outcomes[0].detached.at(0);
    must(prop.body.cut(top, Slice{{0, 2.8F, 0}, {0, 1, 0}}, outcomes[1]));
    must(prop.body.cut(prop.body.standing(), Slice{{0, 1, 0}, {0, 1, 0}}, outcomes[2]));
    const std::vector<Throw> throws{{.velocity = {1, 0, 0}}, {.velocity = {0, 2, 0}}, {.velocity = {0, 0, 3}}};

    EXPECT_EQ(prop.rigid.follow(prop.body, outcomes, {throws.data(), 2}).error().code, ErrorCode::invalid_input);
    EXPECT_EQ(prop.rigid.follow(prop.body, std::span(outcomes).subspan(1)).error().code, ErrorCode::mismatch);
    must(prop.rigid.follow(prop.body, outcomes, throws));
    EXPECT_LT(apart(TypeParam::velocity(prop, top), {1, 0, 0}), 1e-4F);
    EXPECT_LT(apart(TypeParam::velocity(prop, outcomes[1].detached.at(0)), {1, 2, 0}), 1e-4F);
    EXPECT_LT(apart(TypeParam::velocity(prop, outcomes[2].detached.at(0)), {0, 0, 3}), 1e-4F);
}

TYPED_TEST_P(Following, AnExplosionsVelocitiesAreTurnedToTheWorldAndAddedToTheThrow) {
    const Matrix turned{0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 5, 0, 0, 1};
    typename TestFixture::Prop prop(this->world, this->wall(), turned);
    must(prop.body.harm(prop.body.standing(), Explosion{{0, 1.5F, 0.125F}, 0.4F, 50e3F}, prop.outcome));
    must(prop.rigid.follow(prop.body, prop.outcome, {.velocity = {0, 2, 0}}));
    ASSERT_FALSE(prop.outcome.thrown.empty());
    for (const auto& [island, own] : prop.outcome.thrown) {
        EXPECT_LT(apart(TypeParam::velocity(prop, island), {own.z, own.y + 2, -own.x}), 1e-3F);
    }
}

TYPED_TEST_P(Following, ALooseIslandThatIsBlownApartIsThrownThoughItKeepsItsId) {
    typename TestFixture::Prop prop(this->world, bake_shape(box({}, {0.1F, 0.1F, 0.1F}), flat(8)));
    const IslandId first = prop.body.standing();
    this->world.step(200);
    must(prop.body.harm(first, Explosion{{0, 0, 0.1F}, 0.4F, 50e3F}, prop.outcome));
    must(prop.rigid.follow(prop.body, prop.outcome));
    const auto thrown = std::ranges::find(prop.outcome.thrown, first, &Thrown::island);
    ASSERT_NE(thrown, prop.outcome.thrown.end());
    EXPECT_GT(apart(thrown->velocity, {}), 0.5F);
    EXPECT_LT(apart(TypeParam::velocity(prop, first), thrown->velocity), 1e-3F);
    EXPECT_TRUE(TypeParam::is_awake(prop, first));
}

TYPED_TEST_P(Following, WhatAnExplosionFreesLeavesTheWall) {
    const script::Subject subject = must(script::builtin_subject("wall"));
    const Asset asset = must(bake(subject.parts, subject.options));
    ASSERT_EQ(asset.finest().fragments.size(), 32U);
    Dice dice(22);
    for (int place = 0; place < 20; ++place) {
        SCOPED_TRACE(place);
        typename TestFixture::Prop prop(this->floored_world, asset);
        const Vec3 at{2.6F * dice.share() - 1.3F, 0.3F + 1.5F * dice.share(), 0.15F};
        must(prop.body.harm(prop.body.standing(), Explosion{at, 0.4F, 50e3F}, prop.outcome));
        must(prop.rigid.follow(prop.body, prop.outcome));
        ASSERT_FALSE(prop.outcome.detached.empty());
        this->floored_world.step(120);
        for (const IslandId island : prop.outcome.detached) {
            const Matrix frame = must(prop.rigid.rest_to_world(island));
            const auto [x, y, z] = world_point(frame, must(prop.body.mass(island)).center);
            EXPECT_FALSE(std::abs(x) < 1.5F && y < 2 && std::abs(z) < 0.15F) << x << " " << y << " " << z;
        }
    }
}

// The two clones give the same ids to different shards and islands.
TYPED_TEST_P(Following, SyncReachesAStateThatWentAnotherWay) {
    for (std::uint32_t seed = 0; seed < 4; ++seed) {
        SCOPED_TRACE(seed);
        const Asset asset = bake_shape(random_clean_shape(seed), flat(seed % 2 == 0 ? 12 : 70));
        typename TestFixture::Prop prop(this->world, asset);
        for (std::uint32_t turn = 100 * seed; turn < 100 * seed + 16; turn += 4) {
            Body server = prop.body.clone();
            act_and_follow(prop, turn);
            act_and_follow(prop, turn + 1);
            this->world.step(2);
            must(act_at_random(server, turn + 2, prop.outcome));
            must(act_at_random(server, turn + 3, prop.outcome));
            prop.body = std::move(server);
            must(prop.rigid.sync(prop.body));
            this->expect_as_if_new(prop, asset);
        }
    }
}

TYPED_TEST_P(Following, SyncKeepsWhatIsTheSameAndRefusesAnotherAsset) {
    typename TestFixture::Prop prop(this->world, this->wall());
    prop.cut(Burst{{0, 2, 0}, 0.5F}, {.velocity = {0, 0, -3}});
    this->world.step(10);
    Body server = prop.body.clone();
    prop.cut(this->bullet_at(1, 0.5F));
    const std::set<const void*> hulls = this->hulls_of(prop);
    const std::map<IslandId, Matrix> places = prop.places();

    must(server.cut(server.standing(), this->bullet_at(-1, 0.5F), prop.outcome));
    prop.body = std::move(server);
    must(prop.rigid.sync(prop.body));
    EXPECT_EQ(this->hulls_of(prop), hulls);
    for (const auto& [island, place] : prop.places()) {
        EXPECT_TRUE(is_near(place, places.at(island)));
    }
    EXPECT_EQ(prop.rigid.sync(Body(anchored_column())).error().code, ErrorCode::mismatch);
}

TYPED_TEST_P(Following, WhatAPredictionDidIsTakenBack) {
    const Asset asset = anchored_column();
    Matrix start = identity_matrix;
    start[12] = 7;
    typename TestFixture::Prop prop(this->world, asset, start);
    prop.cut(Slice{{0, 2.5F, 0}, {0, 1, 0}}, {.velocity = {0, 6, 0}});
    const IslandId top = prop.outcome.detached.at(0);
    this->world.step(20);
    const Matrix top_place = must(prop.rigid.rest_to_world(top));
    Body server = prop.body.clone();

    // The client loses the top, throws a piece off, and sets the rest loose.
    must(prop.body.release(top, prop.outcome));
    must(prop.rigid.follow(prop.body, prop.outcome));
    prop.cut(Slice{{0, 2.3F, 0}, {0, 1, 0}}, {.velocity = {0, 0, 9}});
    const IslandId predicted = prop.outcome.detached.at(0);
    must(prop.body.unanchor(prop.body.standing(), prop.outcome));
    must(prop.rigid.follow(prop.body, prop.outcome, {.velocity = {4, 0, 0}}));
    this->world.step(20);

    // The server only chips a corner off the foot, and that takes the same id.
    must(server.cut(server.standing(), Slice{{0.17F, 0.2F, 0.17F}, {1, 0, 1}, 0.1F}, prop.outcome));
    must(server.strike(server.standing(), Blast{{0.2F, 0.3F, 0.2F}, 0.1F, 0.15F}, prop.outcome));
    prop.body = std::move(server);
    must(prop.rigid.sync(prop.body));
    this->expect_as_if_new(prop, asset);
    EXPECT_EQ(must(prop.rigid.rest_to_world(prop.body.standing())), start);
    EXPECT_TRUE(is_near(must(prop.rigid.rest_to_world(top)), top_place));
    EXPECT_TRUE(is_near(must(prop.rigid.rest_to_world(predicted)), start));
    EXPECT_EQ(apart(TypeParam::velocity(prop, predicted), {}), 0);
}

TYPED_TEST_P(Following, ARayHitsACharacterInAPoseThatItsHullsHaveNotHad) {
    const Walker walker;
    typename TestFixture::Prop prop(this->world, walker.baked(), identity_matrix, {.hold_standing = true});
    const IslandId standing = prop.body.standing();
    Dice dice(3);
    int hits = 0;
    for (int frame = 0; frame <= 10; ++frame) {
        // At last it is back at rest, with the hulls of a pose.
        const float ahead = frame < 10 ? 0.1F * static_cast<float>(frame) : 0;
        if (frame == 10) must(prop.rigid.follow_pose(prop.body, standing));
        must(prop.body.pose(standing, frame < 10 ? walker.pose(ahead, ahead) : std::vector<Matrix>()));
        for (int ray = 0; ray < 100; ++ray) {
            const Vec3 from{3, 1.8F * dice.share(), ahead + 0.8F * dice.share() - 0.4F};
            std::optional<Hit> wanted;
            std::optional<WorldHit> hit;
            must(prop.body.cast_ray(standing, from, {-3, from.y, from.z}, wanted));
            must(prop.rigid.cast_ray(prop.body, from, {-3, from.y, from.z}, hit));
            ASSERT_EQ(hit.has_value(), wanted.has_value());
            hits += hit ? 1 : 0;
        }
    }
    EXPECT_GT(hits, 200);
}

TYPED_TEST_P(Following, AHeldCharactersHullsMoveWithItsJoints) {
    const Walker walker;
    typename TestFixture::Prop prop(this->world, walker.baked(), identity_matrix, {.hold_standing = true});
    const IslandId standing = prop.body.standing();
    const std::set<const void*> hulls = this->hulls_of(prop);
    for (const float fraction : {0.0F, 0.25F, 0.5F, 0.75F}) {
        must(prop.body.pose(standing, walker.pose(fraction, 2 + fraction)));
        must(prop.rigid.follow_pose(prop.body, standing));
        this->world.step();
        EXPECT_GT(this->fraction_stopped(prop, 2 + fraction, 0.05F), 0.85F) << fraction;
        EXPECT_EQ(this->hulls_of(prop), hulls);
    }

    // An outcome brings them along too.
    must(prop.body.pose(standing, walker.pose(0.1F, 5)));
    prop.cut(Bore{{0, 1.2F, 7}, {0, 1.2F, 3}, 0.008F});
    EXPECT_GT(this->fraction_stopped(prop, 5, 0.05F), 0.85F);

    // Once it falls, they are fitted to its last pose.
    must(prop.rigid.hold_standing(prop.body, false));
    this->expect_as_if_new(prop, prop.body.asset());
    EXPECT_EQ(prop.rigid.follow_pose(prop.body, IslandId{99}).error().code, ErrorCode::unknown_id);
}

TYPED_TEST_P(Following, APoseThatScalesALimbHasItsHullsFittedAnew) {
    typename TestFixture::Prop prop(this->world, skinned_bar(), identity_matrix, {.hold_standing = true});
    for (const float scale : {3.0F, 0.0F, -1.0F, 1.0F}) {
        const Matrix scaled{scale, 0, 0, 0, 0, scale, 0, 0, 0, 0, scale, 0, 0, 5, 0, 1};
        must(prop.body.pose(prop.body.standing(), {&scaled, 1}));
        must(prop.rigid.follow_pose(prop.body, prop.body.standing()));
        this->world.step();
        if (scale == 0) continue;
        EXPECT_NEAR(TypeParam::probe(this->world, {9, 5.01F, 0}, {0, 5.01F, 0}).value_or(0), 9 - std::abs(scale),
                    0.03F);
    }
}

TYPED_TEST_P(Following, ALimbThatMovesAwayDropsWhatLayOnIt) {
    typename TestFixture::Prop bar(this->floored_world, skinned_bar(), identity_matrix, {.hold_standing = true});
    const auto pose_at = [&](float z) {
        const Matrix moved{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1, z, 1};
        must(bar.body.pose(bar.body.standing(), {&moved, 1}));
        must(bar.rigid.follow_pose(bar.body, bar.body.standing()));
    };
    pose_at(0);
    const typename TestFixture::Prop cube(this->floored_world,
                                          bake_shape(box({0, 1.16F, 0}, {0.05F, 0.05F, 0.05F}), flat(1)));
    const auto height = [&] { return world_point(cube.places().begin()->second, {0, 1.16F, 0}).y; };
    for (int frame = 0; frame < 240; ++frame) {
        pose_at(0);
        this->floored_world.step();
    }
    EXPECT_NEAR(height(), 1.15F, 0.025F);
    EXPECT_FALSE(TypeParam::is_awake(cube, cube.body.standing()));
    pose_at(0.3F);
    this->floored_world.step(60);
    EXPECT_LT(height(), 0.1F);
}

REGISTER_TYPED_TEST_SUITE_P(Following, AHoleChangesNoShapeAndWakesNothing,
                            HolesThatMoveTheCentreOfALonePieceLeaveItInPlace,
                            AWallThatIsShotToPiecesHasALateJoinersHulls, SeveralOutcomesAtOnceLeaveWhatOneByOneDoes,
                            EachOutcomeHasItsOwnThrowAndPassesItOn,
                            AnExplosionsVelocitiesAreTurnedToTheWorldAndAddedToTheThrow,
                            ALooseIslandThatIsBlownApartIsThrownThoughItKeepsItsId, WhatAnExplosionFreesLeavesTheWall,
                            SyncReachesAStateThatWentAnotherWay, SyncKeepsWhatIsTheSameAndRefusesAnotherAsset,
                            WhatAPredictionDidIsTakenBack, ARayHitsACharacterInAPoseThatItsHullsHaveNotHad,
                            AHeldCharactersHullsMoveWithItsJoints, APoseThatScalesALimbHasItsHullsFittedAnew,
                            ALimbThatMovesAwayDropsWhatLayOnIt);

}  // namespace sunder::test
