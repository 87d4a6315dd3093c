// Blood, ribbons and marks through the C API are what they are in C++.
#include "c_api/support.hpp"

namespace sunder::test {
namespace {

using CEffects = CTwins;

constexpr sunder_matrix raised{{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 2, 0, 1}};

sunder_level c_floor() {
    auto level = sized<sunder_level>();
    level.has_floor = 1;
    return level;
}

TEST_F(CEffects, BloodFollowsABody) {
    const sunder_level level = c_floor();
    auto options = got<sunder_blood_options>(sunder_blood_options_defaults);
    options.speed_scale = 0.2F;
    const auto c_blood = made(sunder_blood_destroy, sunder_blood_create, &level, &options);
    Blood blood({.floor = SurfacePoint{}}, {.speed_scale = 0.2F});

    shoot_both();
    blood.follow(7, outcome);
    blood.place(7, body.standing(), std::bit_cast<Matrix>(raised));
    ok(sunder_blood_follow(c_blood.get(), 7, c_outcome.get()));
    ok(sunder_blood_place(c_blood.get(), 7, 0, &raised));
    for (const std::uint32_t tick : {0U, 90U}) {
        blood.step(tick);
        ok(sunder_blood_step(c_blood.get(), tick));
    }

    EXPECT_EQ(got<std::uint64_t>(sunder_blood_digest, c_blood.get()), blood.digest());
    EXPECT_EQ(got<sunder_blood_totals>(sunder_blood_read, c_blood.get()).drops, blood.totals().drops);
    EXPECT_EQ(listed<sunder_stain>(sunder_blood_stains, c_blood.get()).at(3).seed, blood.stains()[3].seed);
    EXPECT_EQ(listed<sunder_spray>(sunder_blood_sprays, c_blood.get()).size(), blood.sprays().size());
    EXPECT_EQ(listed<sunder_pool>(sunder_blood_pools, c_blood.get(), nullptr, 0.0F).size(), blood.pools().all().size());
    EXPECT_GT(listed<sunder_wound>(sunder_blood_wounds, c_blood.get()).at(0).at.y, 1.5F);
    EXPECT_EQ(listed<sunder_wound_state>(sunder_blood_wound_states, c_blood.get()).at(0).body, 7U);

    ok(sunder_blood_forget(c_blood.get(), 7));
    EXPECT_TRUE(listed<sunder_wound>(sunder_blood_wounds, c_blood.get()).empty());
    ok(sunder_blood_clear(c_blood.get()));
    EXPECT_EQ(got<std::uint64_t>(sunder_blood_digest, c_blood.get()), Blood().digest());
}

TEST_F(CEffects, AWoundSpraysAndItsDropsLandOnTheGamesLevel) {
    shoot_both();
    const sunder_wound wound = listed<sunder_wound>(sunder_outcome_wounds, c_outcome.get()).at(0);
    const auto spray = got<sunder_spray>(sunder_spray_from, &wound, 5, 0, nullptr);
    const Spray expected = spray_from(outcome.wounds[0], 5);
    EXPECT_EQ(from_c(listed<sunder_drop>(sunder_spray_drops, &spray, nullptr).at(2).velocity),
              drop_of(expected, 2).velocity);
    EXPECT_EQ(got<sunder_feel>(sunder_feel_of, &wound, 0, nullptr).trauma, feel_of(outcome.wounds[0]).trauma);
    EXPECT_EQ(got<sunder_bleeding>(sunder_bleeding_at, 1, nullptr).pulse, SUNDER_NONE);

    auto level = sized<sunder_level>();
    level.cast_ray = [](void*, const sunder_vec3*, const sunder_vec3* to, sunder_vec3* at, sunder_vec3*) {
        *at = {to->x, -1, to->z};
        return static_cast<sunder_bool>(to->y < -1);
    };
    const auto stains = listed<sunder_stain>(sunder_spray_land, &spray, &level, nullptr);
    EXPECT_EQ(stains.at(0).at.y, -1);

    std::vector<std::uint8_t> image;
    splat_image(stains[0].seed, 16, image);
    EXPECT_EQ(listed<std::uint8_t>(sunder_splat_image, stains[0].seed, 16), image);
}

TEST(CPools, APlugsStainSpreads) {
    const sunder_vec3 origin{};
    const auto stain = got<sunder_stain>(sunder_plug_stain, 0.001F, &origin, &origin, 0, nullptr);
    const auto pools = made(sunder_pools_destroy, sunder_pools_create, nullptr);
    EXPECT_EQ(got<sunder_bool>(sunder_pools_add, pools.get(), &stain), 1U);
    EXPECT_EQ(got<sunder_bool>(sunder_pools_step, pools.get()), 1U);
    EXPECT_EQ(listed<sunder_pool>(sunder_pools_find, pools.get(), &origin, 1.0F).size(), 1U);
}

TEST(CRibbons, TrailAPiece) {
    const auto c_ribbons = made(sunder_ribbons_destroy, sunder_ribbons_create, nullptr);
    Ribbons ribbons;
    sunder_vec3 at{};
    const RibbonId id = ribbons.start({});
    const auto c_id = got<sunder_ribbon_id>(sunder_ribbons_start, c_ribbons.get(), &at, 0.03F);
    for (int tick = 0; tick < 5; ++tick) {
        at.x += 0.1F;
        ribbons.move(id, from_c(at));
        ribbons.step();
        ok(sunder_ribbons_move(c_ribbons.get(), c_id, &at));
        ok(sunder_ribbons_step(c_ribbons.get()));
    }

    const sunder_vec3 eye{0, 1, 3};
    std::vector<RibbonVertex> expected;
    ribbons.vertices(from_c(eye), expected);
    const sunder_ribbon_vertex* vertices = nullptr;
    std::uint32_t count = 0;
    ok(sunder_ribbons_vertices(c_ribbons.get(), &eye, &vertices, &count));
    EXPECT_GT(count, 0U);
    EXPECT_TRUE(same_bytes(vertices, count, expected));
    ok(sunder_ribbons_stop(c_ribbons.get(), c_id));
    EXPECT_EQ(got<std::uint32_t>(sunder_ribbons_running, c_ribbons.get()), 0U);
}

TEST(CDecals, AreClippedToTheirReceiverAndMoveWithTheirIsland) {
    const Shape cube = box();
    auto entry = sized<sunder_hit>();
    entry.point = {0.48F, 0, 0.5F};
    entry.normal = {0, 0, 1};
    auto shot = got<sunder_shot>(sunder_shot_defaults);
    shot.entry = &entry;
    shot.island = 0;
    shot.positions = c_part(cube).positions;
    shot.indices = c_part(cube).indices;
    shot.vertex_count = 8;
    const auto c_decals = made(sunder_decals_destroy, sunder_decals_create, nullptr);
    EXPECT_EQ(got<std::uint32_t>(sunder_decals_add, c_decals.get(), &shot), 1U);
    ok(sunder_decals_place(c_decals.get(), 0, 0, &raised));
    ok(sunder_decals_set_clock(c_decals.get(), 3, 0));

    Decals decals;
    decals.add({.entry = Hit{FragmentId{0}, from_c(entry.point), {0, 0, 1}},
                .receiver = {cube.positions, cube.indices},
                .island = IslandId{0}});
    decals.place(0, IslandId{0}, std::bit_cast<Matrix>(raised));
    decals.set_clock(3);

    const sunder_decal_vertex* vertices = nullptr;
    std::uint32_t count = 0;
    ok(sunder_decals_vertices(c_decals.get(), &vertices, &count));
    EXPECT_TRUE(same_bytes(vertices, count, decals.vertices()));
    EXPECT_EQ(got<std::uint32_t>(sunder_decals_count, c_decals.get()), 1U);
}

}  // namespace
}  // namespace sunder::test
