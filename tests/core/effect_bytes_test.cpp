// The stored forms of blood and of bullet marks.
#include "blood/blood_bytes.hpp"
#include "blood/blood_holders.hpp"
#include "core/effects.hpp"
#include "decal/decal_bytes.hpp"
#include "decal/decal_holders.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace sunder::test::stored_effects {
namespace {

using Stored = std::vector<std::byte>;
using Holders = std::vector<std::pair<std::uint64_t, IslandId>>;

constexpr BloodOptions small_caps{.tick_rate = 10, .max_wounds = 6, .max_stains = 40, .max_pools = 8};

Stored stored(const Blood& blood) {
    Stored bytes;
    detail::ByteWriter writer(bytes);
    detail::write_blood(blood, writer);
    return bytes;
}

Stored stored(const Decals& decals) {
    Stored bytes;
    detail::ByteWriter writer(bytes);
    detail::write_decals(decals, writer);
    return bytes;
}

bool read_into(Blood& blood, std::span<const std::byte> bytes) {
    detail::ByteReader reader(bytes);
    detail::read_blood(reader, blood);
    return reader.is_done();
}

bool read_into(Decals& decals, std::span<const std::byte> bytes) {
    detail::ByteReader reader(bytes);
    detail::read_decals(reader, decals);
    return reader.is_done();
}

/// One to three bytes are replaced.
Stored damaged(Stored bytes, std::uint32_t seed) {
    for (std::uint32_t i = 0; i <= seed % 3; ++i) {
        const std::uint32_t draw = detail::derive_seed(seed, i);
        bytes[(draw >> 8U) % bytes.size()] = static_cast<std::byte>(draw);
    }
    return bytes;
}

/// One of everything that a game can do to its blood, short of a step.
void meddle(Blood& blood, std::uint32_t tick, std::uint32_t draw) {
    const std::uint64_t body = std::uint64_t{draw % 2} << 40U;
    const IslandId island = (draw >> 1U) % 4 == 0 ? IslandId::none : IslandId{(draw >> 3U) % 2};
    const Vec3 step = detail::hash_direction(draw);
    Wound wound = random_wound(draw);
    wound.area = 0.002F;
    wound.island = island;
    wound.joints = {1, 0, 7, 0};
    wound.weights = {0.75F, 0.25F, 0, 0};
    const std::uint32_t action = (draw >> 8U) % 16;
    if (action < 6) blood.add(body, wound);
    if (action == 6 || action == 7) blood.place(body, island, quarter_turn(step));
    if (action == 8 || action == 9) blood.pose(body, island, std::array{translation(step), quarter_turn({})});
    if (action == 10) blood.add(plug_stain(0.001F, {{step.x, 0, step.z}}, tick + draw % 30));
    if (action == 11) blood.forget(body);
}

void play(Blood& blood, std::uint32_t first, std::uint32_t end, std::uint32_t seed) {
    for (std::uint32_t tick = first; tick < end; ++tick) {
        blood.step(tick);
        meddle(blood, tick, detail::derive_seed(seed, tick));
    }
}

std::vector<Stain> stains_by_age(const Blood& blood) {
    std::vector<Stain> stains(blood.stains().begin(), blood.stains().end());
    std::ranges::sort(stains, {}, [](const Stain& stain) { return std::pair(stain.tick, stain.seed); });
    return stains;
}

/// Its stains land one to a tick, each in a pool of its own, from tick `first`.
void drip(Blood& blood, std::uint32_t first, std::uint32_t end) {
    for (std::uint32_t tick = first; tick < end; ++tick) {
        blood.add(plug_stain(1e-6F, {{static_cast<float>(tick), 0, 0}}, tick));
        blood.step(tick);
    }
}

RC_GTEST_PROP(StoredBlood, ItHasTheSameStateAndTheSameFuture, ()) {
    const std::uint32_t seed = some_seed();
    const std::uint32_t first = seed % 2 == 0 ? 0 : 0xFFFFFF00;
    const std::uint32_t saved_at = first + (seed >> 1U) % 70;
    Blood blood(level_floor, small_caps);
    play(blood, first, saved_at, seed);
    Blood loaded(level_floor, small_caps);
    RC_ASSERT(read_into(loaded, stored(blood)));
    RC_ASSERT(loaded.digest() == blood.digest());
    RC_ASSERT(loaded.sprays().size() == blood.sprays().size());

    play(blood, saved_at, saved_at + 40, seed);
    play(loaded, saved_at, saved_at + 40, seed);
    RC_ASSERT(loaded.digest() == blood.digest());
    RC_ASSERT(std::ranges::equal(loaded.pools().all(), blood.pools().all()));
    RC_ASSERT(stored(loaded) == stored(blood));
}

TEST(StoredBlood, AStainOnTheFloorTakesFewerBytesThanInMemory) {
    Blood blood(level_floor);
    blood.add(0, random_wound(1));
    blood.step(0);
    blood.step(1000);
    ASSERT_GT(blood.stains().size(), 2000U);
    EXPECT_LT(stored(blood).size(), 36 * blood.stains().size());
}

TEST(StoredBlood, OtherCapsKeepTheNewest) {
    Blood blood(level_floor, {.max_stains = 10});
    drip(blood, 0, 27);
    for (const std::uint32_t cap : {4U, 13U}) {
        Blood loaded(level_floor, {.max_stains = cap, .max_pools = 5});
        ASSERT_TRUE(read_into(loaded, stored(blood)));
        EXPECT_TRUE(std::ranges::equal(loaded.pools().all(), blood.pools().all().last(5)));
        EXPECT_EQ(stains_by_age(loaded).front().tick, 27 - std::min(cap, 10U));
        drip(loaded, 27, 32);
        EXPECT_EQ(loaded.stains().size(), cap);
        EXPECT_EQ(stains_by_age(loaded).front().tick, 32 - cap);
    }
}

TEST(StoredBlood, DropsOutliveAShorterFlightAndWoundsKeepToTheCap) {
    Blood blood(level_floor);
    for (std::uint32_t body = 0; body < 3; ++body) {
        blood.add(body, random_wound(body));
    }
    blood.step(0);
    Blood loaded(level_floor, {.longest_flight = 0.1F, .max_wounds = 1});
    ASSERT_TRUE(read_into(loaded, stored(blood)));
    std::vector<OpenWound> wounds;
    loaded.wounds(wounds);
    ASSERT_EQ(wounds.size(), 1U);
    EXPECT_EQ(wounds[0].body, 2U);

    for (Blood* each : {&blood, &loaded}) {
        for (std::uint32_t body = 0; body < 3; ++body) {
            each->forget(body);
        }
        each->step(30);
    }
    EXPECT_GT(blood.totals().stains, 0U);
    EXPECT_LT(blood.totals().stains, blood.totals().drops);
    EXPECT_EQ(stains_by_age(loaded), stains_by_age(blood));
}

TEST(StoredBlood, AGameWithNoFluidGetsOnlyTheWounds) {
    Blood blood(level_floor);
    blood.add(0, random_wound(1));
    blood.step(0);
    blood.step(80);
    ASSERT_FALSE(blood.pools().all().empty());
    Blood loaded(level_floor, {.fluid = false});
    ASSERT_TRUE(read_into(loaded, stored(blood)));
    EXPECT_TRUE(loaded.sprays().empty());
    loaded.step(200);
    std::vector<OpenWound> wounds;
    loaded.wounds(wounds);
    EXPECT_EQ(wounds.size(), 1U);
    EXPECT_TRUE(loaded.stains().empty());
    EXPECT_TRUE(loaded.pools().all().empty());
}

RC_GTEST_PROP(StoredBlood, DamagedBytesAreRefusedOrGiveBloodThatRuns, ()) {
    const std::uint32_t seed = some_seed();
    Blood blood(level_floor, small_caps);
    play(blood, 0, 14, seed);
    const Stored bytes = stored(blood);
    Blood cut_short(level_floor, small_caps);
    RC_ASSERT(!read_into(cut_short, std::span(bytes).first(seed % bytes.size())));

    for (std::uint32_t i = 0; i < 8; ++i) {
        Blood loaded(level_floor, small_caps);
        if (!read_into(loaded, damaged(bytes, seed + i))) continue;
        play(loaded, 14, 18, seed);
        loaded.step(0xFFFFFFFF);
        Blood again(level_floor, small_caps);
        RC_ASSERT(read_into(again, stored(loaded)));
        RC_ASSERT(again.digest() == loaded.digest());
    }
}

TEST(StoredBlood, ItListsTheIslandsThatHaveWounds) {
    Blood blood(level_floor);
    Wound wound = random_wound(1);
    blood.add(1, wound);
    wound.island = IslandId{4};
    blood.add(2, wound);
    blood.step(0);
    blood.add(3, wound);
    Holders holders{{9, IslandId{9}}};
    detail::list_wounded(blood, holders);
    EXPECT_EQ(holders, (Holders{{9, IslandId{9}}, {2, IslandId{4}}, {3, IslandId{4}}}));

    blood.step(1);
    blood.step(1000);
    holders.clear();
    detail::list_wounded(blood, holders);
    EXPECT_TRUE(holders.empty());
}

constexpr DecalOptions few_slots{.slots = 7, .fade = 12};
/// A ridge along y, whose edges clip the marks.
constexpr std::array<Vec3, 6> ridge{
    {{0, -0.04F, 0}, {0, 0.3F, 0}, {-0.3F, 0, -0.1F}, {0, 0.3F, 0}, {0, -0.04F, 0}, {0.03F, 0, -0.01F}}};

Shot shot_on_ridge(std::uint32_t draw) {
    Hit entry;
    entry.point = {0, detail::random_unit(draw, 0) / 10, 0};
    entry.normal = {0, 0, 1};
    entry.fragment = FragmentId{draw % 300};
    entry.joints = {1, 0, 0, 0};
    entry.weights = {0.5F, 0.5F, 0, 0};
    return {.entry = entry, .receiver = {.positions = std::span<const Vec3>(ridge)}};
}

/// A frame takes a second.
void play(Decals& decals, std::uint32_t first, std::uint32_t end, std::uint32_t seed) {
    for (std::uint32_t frame = first; frame < end; ++frame) {
        const std::uint32_t draw = detail::derive_seed(seed, frame);
        const std::array pose{translation(detail::hash_direction(draw)), identity_matrix};
        decals.set_clock(frame, frame / 25);
        Shot shot = shot_on_ridge(draw);
        if (draw % 4 != 0) shot.number = 100 * (frame / 3 + (draw >> 2U) % 3);
        if (draw % 3 == 0) shot.time = frame + 2.0 - (draw >> 4U) % 8;
        shot.body = (draw >> 8U) % 2;
        if (draw % 5 != 0) shot.island = IslandId{(draw >> 9U) % 2};
        if (draw % 7 < 3) shot.pose = pose;
        if (draw % 11 < 4) decals.place(shot.body, shot.island, quarter_turn(detail::hash_direction(draw)));
        if (draw % 13 < 4) decals.pose(shot.body, shot.island, pose);
        if (draw % 17 == 0) decals.forget(shot.body);
        decals.add(shot);
    }
}

bool look_alike(std::span<const DecalVertex> a, std::span<const DecalVertex> b) {
    return std::ranges::equal(std::as_bytes(a), std::as_bytes(b));
}

RC_GTEST_PROP(StoredDecals, TheyHaveTheSameStateAndTheSameFuture, ()) {
    const std::uint32_t seed = some_seed();
    const std::uint32_t saved_at = seed % 40;
    Decals decals(few_slots);
    play(decals, 0, saved_at, seed);
    Decals loaded(few_slots);
    RC_ASSERT(read_into(loaded, stored(decals)));
    for (std::uint32_t frame = saved_at; frame < saved_at + 8; ++frame) {
        RC_ASSERT(look_alike(loaded.vertices(), decals.vertices()));
        play(decals, frame, frame + 1, seed);
        play(loaded, frame, frame + 1, seed);
    }
    RC_ASSERT(stored(loaded) == stored(decals));
}

TEST(StoredDecals, FewerSlotsKeepTheNewestAndSmallerOnesSimplify) {
    Decals decals(few_slots);
    Decals newest({.slots = 3, .fade = 12});
    for (std::uint32_t number = 0; number < 10; ++number) {
        Shot shot = shot_on_ridge(number);
        shot.number = number;
        ASSERT_EQ(decals.add(shot), 1U);
        newest.add(shot);
    }
    Decals fewer({.slots = 3, .fade = 12});
    ASSERT_TRUE(read_into(fewer, stored(decals)));
    EXPECT_TRUE(look_alike(fewer.vertices(), newest.vertices()));

    Decals smaller({.slots = 20, .mark_triangles = 6});
    ASSERT_TRUE(read_into(smaller, stored(decals)));
    EXPECT_EQ(smaller.count(), 7U);
    EXPECT_GT(decals.vertices().size(), 7U * 18);
    EXPECT_LE(smaller.vertices().size(), 7U * 18);
}

RC_GTEST_PROP(StoredDecals, DamagedBytesAreRefusedOrGiveMarksThatDraw, ()) {
    const std::uint32_t seed = some_seed();
    Decals decals(few_slots);
    play(decals, 0, 4, seed);
    const Stored bytes = stored(decals);
    Decals cut_short(few_slots);
    RC_ASSERT(!read_into(cut_short, std::span(bytes).first(seed % bytes.size())));

    for (std::uint32_t i = 0; i < 4; ++i) {
        Decals loaded({.slots = 7, .mark_triangles = i == 0 ? 6U : 48U});
        if (!read_into(loaded, damaged(bytes, seed + i))) continue;
        play(loaded, 4, 6, seed);
        for (const DecalVertex& vertex : loaded.vertices()) {
            RC_ASSERT(detail::is_finite(vertex.position) && detail::is_finite(vertex.color));
        }
        Decals again(few_slots);
        RC_ASSERT(read_into(again, stored(loaded)));
    }
}

TEST(StoredDecals, TheyListTheIslandsThatHaveMarks) {
    Decals decals(few_slots);
    decals.set_clock(0);
    Shot shot = shot_on_ridge(0);
    decals.add(shot);
    shot.body = 2;
    shot.island = IslandId{4};
    decals.add(shot);
    Holders holders{{9, IslandId{9}}};
    detail::list_marked(decals, holders);
    EXPECT_EQ(holders, (Holders{{9, IslandId{9}}, {2, IslandId{4}}}));

    decals.set_clock(12);
    holders.clear();
    detail::list_marked(decals, holders);
    EXPECT_TRUE(holders.empty());
}

}  // namespace
}  // namespace sunder::test::stored_effects
