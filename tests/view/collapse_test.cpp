// Buildings on the stage: settling, landing, and the tint of use.
#include "script/stress_colors.hpp"
#include "view/demos/picture.hpp"
#include "view/demos/shows.hpp"
#include "view/failure.hpp"
#include "view/viewer.hpp"

#include <fstream>

namespace sunder::app::view::test {
namespace {

/// The collapse demo, with one of its buildings.
class Site : public Viewer {
public:
    explicit Site(const std::string& model) : Viewer(show_of(model), {}) {}

    Actor& actor() { return *stage().actors().front(); }

    bool is_settled() { return stage().scene().changes().waiting == 0; }

    void wait(int ticks) {
        for (int i = 0; i < ticks; ++i) {
            tick();
        }
    }

    void blow_up(vec3 model_point) {
        aim = point_through(actor().first_transform(), model_point);
        press(click_key);
    }

    /// In tonnes, of the islands whose centres are over that many metres up.
    float loose_mass_above(float height) {
        float mass = 0;
        for (const Island& island : actor().islands()) {
            if (island.anchored || actor().center_of(island.id).y * actor().look()->unit <= height) continue;
            mass += must(actor().body().mass(island.id)).mass / 1000;
        }
        return mass;
    }

    std::uint32_t largest_loose_island() {
        std::uint32_t largest = 0;
        for (const Island& island : actor().islands()) {
            if (!island.anchored) largest = std::max(largest, island.fragment_count);
        }
        return largest;
    }

private:
    static Show show_of(const std::string& model) {
        Show made = find_show("collapse");
        made.script.model = model;
        return made;
    }
};

TEST(Collapse, EachBuildingStandsNearlyOnItsOwnStrength) {
    Site site("builtin:house");
    for (const char key : {'2', '3', '1'}) {
        site.press(key);
        site.wait(20);
        EXPECT_TRUE(site.is_settled()) << key;
        EXPECT_TRUE(site.actor().is_intact()) << key;
        EXPECT_THAT(site.actor().body().fragment_count(), testing::AllOf(testing::Ge(500U), testing::Le(1000U)));
        std::vector<BondStress> stresses;
        must(site.actor().body().stress(stresses));
        for (const BondStress& stress : stresses) {
            ASSERT_LT(stress.use * stress.strengthening, 1) << key;
        }
    }
}

TEST(Collapse, TheHouseFallsWithItsLastColumnAndBreaksUp) {
    Site house("builtin:house");
    const std::uint32_t fragments = house.actor().body().fragment_count();
    house.blow_up({-3.8F, 1.2F, 3.15F});
    house.blow_up({0, 1.2F, 3.15F});
    house.wait(20);
    ASSERT_TRUE(house.is_settled());
    EXPECT_LT(house.largest_loose_island(), 20U);

    house.blow_up({3.8F, 1.2F, 3.15F});
    house.wait(1);
    EXPECT_FALSE(house.is_settled()) << "the work is spread over ticks";
    // Settling has what the rubble leaves of each step's work, and Bullet's arithmetic differs between builds.
    for (std::uint32_t tick = 0; tick < 2 * ticks_in_second && !house.is_settled(); ++tick) {
        house.wait(1);
    }
    EXPECT_GT(house.largest_loose_island(), fragments / 2);
    house.wait(160);
    EXPECT_LT(house.largest_loose_island(), fragments / 4);
    EXPECT_LT(house.actor().body().fragment_count(), 2 * fragments);
}

TEST(Collapse, SpansThatFallAgainstEachOtherDoNotHangWedged) {
    Site bridge("builtin:bridge");
    bridge.blow_up({0, 2, 1.2F});
    bridge.wait(30);
    bridge.blow_up({7.4F, 2, 1.2F});
    bridge.wait(15);
    const float set_loose = bridge.loose_mass_above(5.5F);
    EXPECT_GT(set_loose, 100);
    // A third pier may come down at any time after these, so no one tick will do. What is wedged hangs for ever.
    for (std::uint32_t tick = 0; tick < 5 * ticks_in_second && bridge.loose_mass_above(5.5F) >= 0.15F * set_loose;
         ++tick) {
        bridge.wait(1);
    }
    EXPECT_LT(bridge.loose_mass_above(5.5F), 0.15F * set_loose) << "a few blocks lie on what is left of the deck";
}

TEST(Collapse, WhatOnlyRestsOnSomethingHarmsNeither) {
    Site tower("builtin:tower");
    Actor& actor = tower.actor();
    must(actor.player_on_clone().play({.action = Blade{{-9, 5.76F, -9}, {9, 5.76F, -9}, {0, 5.76F, 18}}}));
    actor.apply_played({});
    ASSERT_EQ(actor.islands().size(), 2U);
    tower.wait(60);
    EXPECT_EQ(actor.islands().size(), 2U);

    float carried = 0;
    for (const Load& load : tower.stage().scene().loads_on(actor.id())) {
        carried -= load.force.y;
    }
    const float weight = 9.81F * must(actor.body().mass(actor.islands().back().id)).mass;
    EXPECT_NEAR(carried, weight, 0.1F * weight);
}

TEST(Collapse, TheTintOfUseFollowsTheDamage) {
    Site tower("builtin:tower");
    const auto count_tinted = [&](const auto& is_wanted) {
        return std::ranges::count_if(picture_of(tower, {}).pieces,
                                     [&](const Piece& piece) { return is_wanted(piece.tint); });
    };
    const auto is_near_limit = [](vec4 tint) { return tint.g > script::use_color(0.6F).y && tint.r > 2 * tint.b; };
    const auto is_loose = [](vec4 tint) { return tint == vec4(loose_color, 1); };
    EXPECT_EQ(count_tinted([](vec4 tint) { return tint.a > 0; }), 0);

    tower.press('t');
    EXPECT_EQ(count_tinted([](vec4 tint) { return tint.a == 1; }), tower.actor().body().fragment_count());
    EXPECT_EQ(count_tinted(is_near_limit), 0);
    EXPECT_EQ(count_tinted(is_loose), 0);
    tower.blow_up({1.9F, 2.2F, 0});
    tower.wait(1);
    EXPECT_GT(count_tinted(is_near_limit), 0);
    EXPECT_GT(count_tinted(is_loose), 0);
}

TEST(Collapse, AModelSettlesIfItHasAnchorsAndAScriptOnlyWhereItSays) {
    const tools::ScratchFolder folder;
    std::ofstream(folder / "wall.json") << R"({"model": "builtin:wall", "events": []})";
    const auto settles = [](const std::string& name) {
        return Viewer(find_show(name), {}).stage().scene_options().settles;
    };
    EXPECT_TRUE(settles("builtin:wall"));
    EXPECT_FALSE(settles("builtin:crate"));
    EXPECT_FALSE(settles((folder / "wall.json").string()));
}

}  // namespace
}  // namespace sunder::app::view::test
