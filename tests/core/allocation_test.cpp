// What a body takes from the heap.
#include "checks/body_checks.hpp"
#include "counted_heap.hpp"

#include <gtest/gtest.h>

namespace sunder::test {
namespace {

TEST(Allocation, AWarmedUpPoseMakesNone) {
    Body body(bake_builtin("mannequin", 4));
    const std::vector<Matrix> pose(20, identity_matrix);
    must(body.pose(body.standing(), pose));
    const std::size_t before = allocation_count();
    const bool posed =
        body.pose(body.standing(), pose) && body.pose(body.standing(), {}) && body.pose(body.standing(), pose);
    EXPECT_EQ(allocation_count(), before);
    EXPECT_TRUE(posed);
}

TEST(Allocation, AWarmedUpBlowMakesNone) {
    Body body(bake_shape(box({}, {8, 0.5F, 0.5F}), flat(600)));
    Outcome outcome;
    must(body.cut(body.standing(), Bore{{-9, 0, 0}, {9, 0, 0}, 0.05F}, outcome));
    const std::size_t at_start = allocation_count();
    must(body.strike(body.standing(), Projectile{{-7, 0, 0}, 2.5F, 3}, outcome, {.threshold = 0}));
    ASSERT_GT(allocation_count(), at_start);

    const std::array<Blow, 5> blows{Projectile{{-2, 0.5F, 0}, 0.5F, 0.8F},
                                    Slash{{0, 0.5F, -1}, {0, 0.5F, 1}, 0.3F, 0.5F}, Blast{{2, 0.5F, 0}, 0.4F, 0.7F},
                                    Pull{{4, 0, 0}, {1, 1, 0}, 0.6F, 0.7F},
                                    Blade{{7.8F, -9, -9}, {7.8F, 9, -9}, {7.8F, 0, 9}}};
    for (const Blow& blow : blows) {
        const std::size_t before = allocation_count();
        const Status status = body.strike(body.standing(), blow, outcome, {.threshold = 0.1F});
        EXPECT_EQ(allocation_count(), before) << "blow " << blow.index();
        EXPECT_TRUE(status && !outcome.detached.empty()) << "blow " << blow.index();
    }
}

TEST(Allocation, AWarmedUpBlowInAPoseMakesNone) {
    Body body(bake_builtin("mannequin", 16));
    must(body.pose(body.standing(), std::vector<Matrix>(20, identity_matrix)));
    Outcome outcome;
    const Blast blast{{0, 1, 0}, 0.5F, 2};
    must(body.strike(body.standing(), blast, outcome, {.amount = 1e-6F}));

    const std::size_t before = allocation_count();
    const Status status = body.strike(body.standing(), blast, outcome, {.amount = 1e-6F});
    EXPECT_EQ(allocation_count(), before);
    EXPECT_TRUE(status && outcome.reached > 0);
}

TEST(Allocation, ABlowThatIsTheFirstToNeedAShardsCellMakesNone) {
    const Asset asset = bake_shape(torus(0.3F, 60), flat(16));
    Body body(asset);
    Body twin(asset);
    Outcome outcome;
    for (Body* each : {&body, &twin}) {
        const Bore bore{.from = {-9, 0, 0}, .to = {9, 0, 0}, .radius = 0.05F, .split = Split::always};
        must(each->cut(each->standing(), bore, outcome));
    }
    // A blast sizes the body's arrays without asking for any cell, and the twin sizes the outcome's.
    const Blade blade{{-9, 0.1F, -9}, {9, 0.1F, -9}, {0, 0.1F, 20}};
    must(body.strike(body.standing(), Blast{{}, 9, 9}, outcome, {.amount = 1e-9F}));
    must(twin.strike(twin.standing(), blade, outcome, {.amount = 1e-9F}));

    const std::size_t before = allocation_count();
    const Status status = body.strike(body.standing(), blade, outcome, {.amount = 1e-9F});
    EXPECT_EQ(allocation_count(), before);
    EXPECT_TRUE(status && outcome.reached > 0);
}

TEST(Allocation, TenThousandShotsAtADecalRingMakeNone) {
    const Shape crate = box({}, {0.5F, 0.5F, 0.5F});
    Body body(bake_shape(crate, flat(8)));
    Outcome outcome;
    must(body.cut(body.standing(), Slice{{}, {1, 0, 0}}, outcome));
    Outcome bored;
    must(Body(body.asset()).cut(body.standing(), Bore{{0.2F, 0.45F, 1}, {0.2F, 0.45F, -1}, 0.02F}, bored));
    Decals decals;

    const std::size_t before = allocation_count();
    std::size_t marks = 0;
    std::size_t drawn = 0;
    for (std::uint32_t number = 0; number < 10'000; ++number) {
        const float x = static_cast<float>(number % 100) / 100 - 0.495F;
        Shot shot{number, Hit{FragmentId{0}, {x, 0.48F, 0.5F}, {0, 0, 1}},
                  Hit{FragmentId{0}, {x, 0, -0.5F}, {0, 0, -1}}};
        if (number % 2 == 0) shot.receiver = {crate.positions, crate.indices};
        if (number % 3 == 0) shot.island = body.standing();
        decals.set_clock(number / 60.0, number / 4000);
        marks += decals.add(shot);
        decals.follow(0, outcome);
        if (number % 100 == 0) decals.follow(0, bored);
        decals.place(0, body.standing(), identity_matrix);
        drawn += decals.vertices().size();
    }
    EXPECT_EQ(allocation_count(), before);
    EXPECT_EQ(marks, 20'000U);
    EXPECT_GT(drawn, 9000U * 1152);
}

}  // namespace
}  // namespace sunder::test
