// Shots in a networked game: many bores in one call, shots that arrive late, clones, and plugs that are never read.
#include "checks/auditor.hpp"
#include "checks/counting_memory.hpp"
#include "core/gunfire.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <optional>
#include <set>

namespace sunder::test {
namespace {

std::vector<Bore> shotgun(Dice& dice, float spread) {
    std::vector<Bore> pellets(12);
    for (Bore& pellet : pellets) {
        pellet = random_shot(dice, spread, 0.005F);
    }
    return pellets;
}

TEST(ManyBores, MakeOneOutcomeAndOneEditAndTakeWhatSingleShotsDo) {
    const Shape shape = slab();
    const Asset asset = bake_shape(shape, flat(20));
    for (std::uint32_t seed = 0; seed < 6; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        std::vector<Bore> bores = shotgun(dice, 0.2F);
        bores[3] = shot_through(5, 5);
        if (seed % 2 == 1) bores[5].split = bores[8].split = Split::always;
        Body body(asset);
        Auditor auditor(body, std::array{shape.part()}, flat(20));
        Outcome outcome;
        must(body.cut(body.standing(), bores, outcome));
        auditor.follow(body, outcome);
        ASSERT_EQ(outcome.channels.size(), bores.size());
        EXPECT_EQ(outcome.wall_area, outcome.channels[0].wall_area);

        Body singly(asset);
        Outcome single;
        for (std::size_t i = 0; i < bores.size(); ++i) {
            must(singly.cut(singly.standing(), bores[i], single));
            EXPECT_EQ(outcome.channels[i].exit.has_value(), i != 3);
            EXPECT_NEAR(outcome.channels[i].wall_area, single.wall_area, 1e-6);
            EXPECT_FALSE(is_blocked(body, bores[i]));
        }
        EXPECT_NEAR(total_volume(body), total_volume(singly), 1e-6);

        Body peer(asset);
        must(peer.apply(outcome.edit.bytes, single));
        EXPECT_EQ(peer.digest(), body.digest());
    }
}

TEST(ManyBores, AreRefusedWholeIfOneIsBadOrThereAreNoneOrTooMany) {
    Body body(bake_shape(slab(), flat(4)));
    const std::uint64_t digest = body.digest();
    Outcome outcome;
    std::vector<Bore> bores(3, shot_through(0, 0));
    bores[2].radius = -1;
    EXPECT_TRUE(body.cut(body.standing(), bores, outcome).error().message.starts_with("bore 2: "));
    EXPECT_FALSE(body.cut(body.standing(), std::span<const Bore>(), outcome));
    EXPECT_FALSE(body.cut(body.standing(), std::vector(max_bores + 1, bores[0]), outcome));
    EXPECT_EQ(body.digest(), digest);
}

TEST(LateShots, ApplyInAnyOrderAndPeersFollow) {
    const Asset asset = bake_shape(slab(), flat(20));
    Dice dice(1);
    std::vector<Bore> bores = shotgun(dice, 0.1F);
    bores[4].split = Split::always;
    std::vector<Edit> edits(bores.size());
    const Body seen(asset);
    for (std::size_t i = 0; i < bores.size(); ++i) {
        must(seen.resolve(seen.standing(), bores[i], edits[i], {seen.asset().finest().fragments[i]}));
    }
    std::optional<double> volume;
    for (int order = 0; order < 8; ++order) {
        Body server(asset);
        Body peer(asset);
        Outcome outcome;
        Outcome echo;
        for (std::size_t i = 0; i < edits.size(); ++i) {
            std::swap(edits[i], edits[i + dice.below(edits.size() - i)]);
            must(server.apply(edits[i].bytes, outcome));
            EXPECT_FALSE(outcome.ejecta.empty());
            must(peer.apply(outcome.edit.bytes, echo));
        }
        EXPECT_EQ(peer.digest(), server.digest());
        EXPECT_TRUE(std::ranges::none_of(bores, [&](const Bore& bore) { return is_blocked(server, bore); }));
        volume = volume.value_or(total_volume(server));
        EXPECT_NEAR(total_volume(server), *volume, 1e-5);
    }
}

TEST(LateShots, FollowWhatCameOffSinceAndPassByOlderRubble) {
    Body body(bake_shape(box(), flat(1)));
    Outcome outcome;
    must(body.cut(body.standing(), Slice{{0, 0, 0.4F}, {0, 0, 1}}, outcome));
    const IslandId older = outcome.detached.at(0);
    Edit shot;
    must(body.resolve(body.standing(), shot_through(0, 0), shot));
    must(body.cut(body.standing(), Slice{{0, 0, -0.3F}, {0, 0, 1}}, outcome));
    const IslandId newer = outcome.detached.at(0);

    Body peer = body.clone();
    must(body.apply(shot.bytes, outcome));
    std::set<IslandId> bored;
    for (const PlugSummary& plug : outcome.ejecta.summaries()) {
        bored.insert(plug.island);
    }
    EXPECT_EQ(bored, (std::set{body.standing(), newer}));
    EXPECT_FALSE(bored.contains(older));
    Outcome echo;
    must(peer.apply(outcome.edit.bytes, echo));
    EXPECT_EQ(peer.digest(), body.digest());
}

TEST(LateShots, AtWhatHasBeenReleasedMiss) {
    Body body(bake_shape(box(), flat(3)));
    Edit shot;
    must(body.resolve(body.standing(), shot_through(0, 0), shot));
    Outcome outcome;
    must(body.release(body.standing(), outcome));
    must(body.apply(shot.bytes, outcome));
    EXPECT_TRUE(outcome.ejecta.empty() && outcome.fragments.created.empty());
}

TEST(Clone, GoesItsOwnWayAndOutlivesItsOriginal) {
    CountingMemory memory;
    {
        const Asset asset = bake_builtin("mannequin", 24);
        std::optional<Body> body(std::in_place, asset, BodyOptions{.frontier = 12, .memory = &memory});
        must(body->pose(body->standing(), std::vector<Matrix>(20, identity_matrix)));
        Outcome outcome;
        for (std::uint32_t seed = 0; seed < 20; ++seed) {
            must(act_at_random(*body, seed, outcome));
        }
        const std::vector<std::byte> before = snapshot_of(*body);
        Body predicted = body->clone();
        Body twin = must(Body::restore(asset, before)).clone();
        for (std::uint32_t seed = 20; seed < 40; ++seed) {
            must(act_at_random(predicted, seed, outcome));
            must(act_at_random(twin, seed, outcome));
        }
        EXPECT_EQ(snapshot_of(*body), before);
        body.reset();
        EXPECT_EQ(snapshot_of(predicted), snapshot_of(twin));
        EXPECT_EQ(find_fault(predicted), "");
    }
    EXPECT_EQ(memory.held, 0U);
}

TEST(Clone, SharesItsShards) {
    CountingMemory memory;
    Body body(bake_shape(slab(), flat(20)), {.memory = &memory});
    Dice dice(1);
    Outcome outcome;
    for (int shot = 0; shot < 200; ++shot) {
        must(body.cut(body.standing(), random_shot(dice, 0.9F), outcome));
    }
    const std::size_t alone = memory.held;
    const Body clone = body.clone();
    EXPECT_LT(memory.held - alone, alone / 8);
}

TEST(Ejecta, AreSummedUpAtOnceAndShatteredWhenRead) {
    Ejecta kept;
    double taken = 0;
    {
        Body body(bake_shape(slab(), flat(20)));
        const double before = total_volume(body);
        Dice dice(1);
        Outcome outcome;
        must(body.cut(body.standing(), shotgun(dice, 0.5F), outcome));
        taken = before - total_volume(body);
        kept = outcome.ejecta;
        must(body.release(body.standing(), outcome));
        EXPECT_TRUE(outcome.ejecta.empty() && outcome.ejecta.plugs().empty());
    }
    double summed = 0;
    for (const PlugSummary& summary : kept.summaries()) {
        summed += summary.volume;
        EXPECT_LT(summary.direction.z, -0.9F);
    }
    EXPECT_NEAR(summed, taken, 2e-7);
    EXPECT_NEAR(volume_of(kept), summed, 1e-8);
    EXPECT_GT(kept.size(), 2 * kept.summaries().size());
}

}  // namespace
}  // namespace sunder::test
