// Saves, which hold their asset, and what a body forgets once it is released.
#include "checks/counting_memory.hpp"
#include "checks/dice.hpp"
#include "checks/stored.hpp"
#include "math/hash.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace sunder::test {
namespace {

TEST(Save, OpensWithNoAssetAsTheSameBodyWithTheSameFuture) {
    const Bytes attachment{std::byte{7}, std::byte{8}};
    const Asset asset = must(Asset::load(bytes_of(must(bake_modes(bake_sampler(), {.count = 2})), attachment)));
    Body body = played(asset);
    const Bytes save = save_of(body);

    Body loaded = must(Body::load(save));
    EXPECT_EQ(loaded.digest(), body.digest());
    EXPECT_TRUE(save_of(loaded) == save);
    EXPECT_TRUE(std::ranges::equal(loaded.asset().attachment(), attachment));
    EXPECT_NE(loaded.asset().modes(), nullptr);

    Outcome outcome;
    Outcome echo;
    for (std::uint32_t seed = 0; seed < 10; ++seed) {
        must(act_at_random(body, seed, outcome));
        must(loaded.apply(outcome.edit.bytes, echo));
    }
    EXPECT_EQ(loaded.digest(), body.digest());
}

TEST(Save, IsASnapshotTooAndEachSaysHowToOpenIt) {
    const Asset asset = bake_sampler();
    const Asset other = bake_shape(box());
    const Body body = played(asset, 3);
    EXPECT_EQ(must(Body::restore(asset, save_of(body))).digest(), body.digest());

    const Error save_for_other = Body::restore(other, save_of(body)).error();
    EXPECT_EQ(save_for_other.code, ErrorCode::mismatch);
    EXPECT_THAT(save_for_other.message, testing::HasSubstr("open it with Body::load"));
    const Error snapshot_for_other = Body::restore(other, snapshot_of(body)).error();
    EXPECT_EQ(snapshot_for_other.code, ErrorCode::mismatch);
    EXPECT_THAT(snapshot_for_other.message, testing::HasSubstr("the bake's options or Sunder's release has changed"));
    EXPECT_THAT(snapshot_for_other.message, testing::HasSubstr("restore it with the stored asset"));
    EXPECT_THAT(Body::load(snapshot_of(body)).error().message, testing::HasSubstr("open it with Body::restore"));
}

TEST(Save, WithForgedChecksumsIsRefusedOrIsAWholeBody) {
    const Bytes save = save_of(played(bake_sampler(), 4));
    std::size_t refused = 0;
    for (std::uint32_t seed = 0; seed < 300; ++seed) {
        Bytes forged = save;
        forged[detail::derive_seed(seed, 0) % forged.size()] ^= static_cast<std::byte>(1U << (seed % 8));
        reseal(forged);
        Result<Body> body = Body::load(forged);
        refused += body ? 0 : 1;
        if (!body) continue;
        Outcome outcome;
        static_cast<void>(act_at_random(*body, seed, outcome));
        EXPECT_EQ(find_island_fault(*body), "");
    }
    EXPECT_TRUE(refused > 30 && refused < 300) << refused;
}

TEST(Save, FailsCleanlyWhereverItsMemoryRunsDry) {
    const Bytes save = save_of(played(bake_sampler()));
    CountingMemory memory;
    for (memory.capacity = 64;; memory.capacity += memory.capacity / 4) {
        {
            const Result<Body> body = Body::load(save, &memory);
            if (body) break;
            EXPECT_EQ(body.error().code, ErrorCode::out_of_memory);
        }
        EXPECT_EQ(memory.held, 0U);
    }
    EXPECT_GT(memory.capacity, save.size());
}

std::size_t count_doubled_bonds(const Body& body) {
    std::set<std::pair<FragmentId, FragmentId>> pairs;
    const std::vector<LiveBond> bonds = bonds_of(body);
    for (const LiveBond& bond : bonds) {
        pairs.emplace(bond.a, bond.b);
    }
    return bonds.size() - pairs.size();
}

// A posed slice ties a sleeve to its arm even where their bond is broken, and so gives the pair a second one.
TEST(Snapshot, HasTheSameFutureWhereTwoFragmentsHaveTwoBonds) {
    const Asset asset = must(Asset::load(read_sample("v1/figure.sunder")));
    std::size_t doubled = 0;
    for (std::uint32_t seed = 70; seed < 140; ++seed) {
        Body body(asset, {.frontier = 3 + seed % 20});
        must(body.pose(body.standing(), std::vector<Matrix>(2, identity_matrix)));
        Outcome outcome;
        const std::vector<LiveBond> bonds = bonds_of(body);
        Dice dice(seed);
        for (const LiveBond& bond : bonds) {
            if (dice.one_in(4)) must(body.damage(std::array{BondDamage{bond.id}}, outcome));
        }
        const Vec3 at = bonds[dice.below(bonds.size())].centroid;
        must(body.cut(body.standing(), Slice{at, detail::hash_direction(seed)}, outcome));
        doubled += count_doubled_bonds(body);

        Body restored = must(Body::restore(asset, snapshot_of(body)));
        Outcome echo;
        for (const Island& island : islands_of(body)) {
            must(body.pose(island.id, {}));
            must(body.cut(island.id, Burst{at, 0.3F}, outcome));
            must(restored.apply(outcome.edit.bytes, echo));
        }
        EXPECT_EQ(restored.digest(), body.digest()) << seed;
    }
    EXPECT_GT(doubled, 0U);
}

/// Takes a thin slice off the end of a bar that lies along x, shoots and anchors that, and releases all of it.
void whittle(Body& body, int round) {
    const float x = 4 - 0.01F * static_cast<float>(round + 1);
    Outcome outcome;
    must(body.cut(body.standing(), Slice{{x, 0, 0}, {1, 0, 0}}, outcome));
    const IslandId chip = outcome.detached.at(0);
    must(body.anchor(chip, {{x - 1, -1, -1}, {5, 0, 1}}, outcome));
    must(body.cut(chip, Bore{{5, 0, 0}, {0, 0, 0}, 0.1F}, outcome));
    must(body.cut(chip, Burst{{x, 0.2F, 0}, 0.3F}, outcome));
    for (const Island& island : islands_of(body)) {
        if (island.id != body.standing()) must(body.release(island.id, outcome));
    }
}

TEST(Released, IdsAndCutsCostNothingInMemoryOrInBytes) {
    CountingMemory memory;
    Body body(bake_shape(box({}, {4, 0.5F, 0.5F}), flat(1)), {.memory = &memory});
    std::size_t early_memory = 0;
    std::size_t early_bytes = 0;
    constexpr int round_count = 120;
    for (int round = 0; round < round_count; ++round) {
        whittle(body, round);
        if (round != 10) continue;
        early_bytes = snapshot_of(body).size();
        early_memory = memory.held;
    }
    ASSERT_EQ(body.fragment_count(), 1U);
    ASSERT_GT(fragments_of(body)[0], FragmentId{20 * round_count});

    // Larger ids take a byte more each, and the working arrays keep the size of the largest cut so far.
    EXPECT_LE(snapshot_of(body).size(), early_bytes + 12);
    EXPECT_LT(memory.held, early_memory + early_memory / 4);
    EXPECT_EQ(body.fragment(FragmentId{100}).error().code, ErrorCode::retired_id);
    EXPECT_EQ(body.bond(BondId{100}).error().code, ErrorCode::retired_id);
    EXPECT_EQ(body.island(IslandId{100}).error().code, ErrorCode::retired_id);
}

TEST(Released, IslandsGiveBackTheirPoses) {
    CountingMemory memory;
    Body body(bake_builtin("mannequin", 40), {.memory = &memory});
    Outcome outcome;
    must(body.strike(body.standing(), Blast{{}, 9, 9}, outcome));
    const std::vector<Island> islands = islands_of(body);
    for (const Island& island : islands) {
        must(body.pose(island.id, std::vector<Matrix>(20, identity_matrix)));
    }
    const std::size_t pose_bytes = must(body.pose_of(body.standing())).size_bytes();
    const std::size_t while_posed = memory.held;
    for (const Island& island : islands) {
        must(body.release(island.id, outcome));
    }
    EXPECT_LE(memory.held + (islands.size() - 1) * pose_bytes, while_posed);
}

TEST(Snapshot, ThatIsRestoredOrRefusedLeavesNothingInItsAsset) {
    const Asset source = bake_builtin("wall", 40);
    CountingMemory memory;
    const Asset asset = must(Asset::load(bytes_of(source), &memory));
    const auto restore_frontiers = [&](std::uint32_t first, std::uint32_t end) {
        for (std::uint32_t size = first; size < end; ++size) {
            Bytes bytes = snapshot_of(Body(source, {.frontier = size}));
            must(Body::restore(asset, bytes));
            bytes.back() ^= std::byte{1};
            reseal(bytes);
            EXPECT_FALSE(Body::restore(asset, bytes));
        }
        return memory.held;
    };
    // The first round about sizes the asset's working memory. An index of a frontier would take 2 KB or more each.
    const std::size_t warmed = restore_frontiers(20, 39);
    EXPECT_LE(restore_frontiers(2, 20), warmed + 10'000);
}

TEST(Released, ShardsGiveBackTheRoomThatTheyTookInTheTables) {
    CountingMemory memory;
    Body body(bake_shape(box(), flat(4)), {.memory = &memory});
    Outcome outcome;
    for (int row = 0; row < 8; ++row) {
        for (int column = 0; column < 8; ++column) {
            const float x = 0.11F * static_cast<float>(column) - 0.4F;
            const float y = 0.11F * static_cast<float>(row) - 0.4F;
            must(body.cut(body.standing(),
                          Bore{.from = {x, y, 1}, .to = {x, y, -1}, .radius = 0.01F, .split = Split::always}, outcome));
        }
    }
    const std::size_t at_its_fullest = memory.held;
    for (const Island& island : islands_of(body)) {
        must(body.release(island.id, outcome));
    }
    EXPECT_LT(memory.held, at_its_fullest / 100);
}

}  // namespace
}  // namespace sunder::test
