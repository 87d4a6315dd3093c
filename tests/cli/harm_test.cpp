// Bullets, explosions and collisions in `sunder play`.
#include "cli/command_test.hpp"

#include <sunder/options.hpp>

#include <numbers>

namespace sunder::cli_test {
namespace {

constexpr double rifle_radius = 0.00285;
constexpr double rifle_area = std::numbers::pi * rifle_radius * rifle_radius;

Json bullet(const Json& from, const Json& to, double energy = 1800) {
    return {{"tick", 0}, {"bullet", {{"from", from}, {"to", to}, {"radius", rifle_radius}, {"energy", energy}}}};
}

Json explosion(const Json& at, double radius, double energy) {
    return {{"tick", 0}, {"explosion", {{"at", at}, {"radius", radius}, {"energy", energy}}}};
}

Json collision(const Json& at, const Json& direction, double energy) {
    return {{"tick", 0}, {"collision", {{"at", at}, {"direction", direction}, {"energy", energy}}}};
}

class Harm : public CommandTest {
protected:
    /// Unit cubes at x = 0, 2 and 4, which take 100, 200 and 400 J from a rifle round. Two slices make them islands.
    Harm() {
        write_cubes("row.gltf", R"([{"children": [1, 2, 3]}, {"name": "a", "mesh": 0},
            {"name": "b", "mesh": 0, "translation": [2, 0, 0]}, {"name": "c", "mesh": 0, "translation": [4, 0, 0]}])");
        row["bake"]["materials"] = {{"a", {{"hardness", 100 / rifle_area}}},
                                    {"b", {{"hardness", 200 / rifle_area}}},
                                    {"c", {{"hardness", 400 / rifle_area}}}};
        for (const double x : {1.5, 3.5}) {
            row["events"].push_back({{"tick", 0}, {"slice", {{"at", {x, 0, 0}}, {"normal", {1, 0, 0}}}}});
        }
    }

    /// The report of the script with one more event.
    Json play(Json script, const Json& event) const {
        script["events"].push_back(event);
        write("script.json", script.dump());
        return report({"play", "script.json", "-o", "out.glb"});
    }

    Json last_event(const Json& script, const Json& event) const { return play(script, event).at("events").back(); }

    double volume_in_glb() const {
        double volume = 0;
        for (const Json& node : fragment_nodes(read_glb("out.glb"))) {
            volume += node["extras"]["sunder"]["volume"].get<double>();
        }
        return volume;
    }

    const Json wall = {{"model", "builtin:wall"}};
    const Json window = {{"model", "builtin:window"}};
    Json row = {{"model", "row.gltf"}, {"bake", {{"pieces", 3}, {"anchor", "ground"}}}};
};

TEST_F(Harm, ARifleRoundCracksTheWindowsGlassAndGoesOn) {
    const int intact = report({"inspect", "builtin:window"})["pieces"];
    const Json shot = last_event(window, bullet({0.2, 1.2, 1}, {0.2, 1.2, -1}));
    EXPECT_NEAR(shot["depth"], 0.006, 6e-5);
    EXPECT_NEAR(shot["energy_left"], 1800 - glass().material.hardness * rifle_area * 0.006, 2);
    EXPECT_GE(shot["fragments"], intact + 3);
    EXPECT_FALSE(shot.contains("energy_spent"));
}

TEST_F(Harm, TheSameRoundChipsItsStoneAndStops) {
    const Json shot = last_event(window, bullet({1, 1.2, 1}, {1, 1.2, -1}));
    const double depth = 1800 / (stone().material.hardness * rifle_area);
    EXPECT_NEAR(shot["depth"], depth, depth / 100);
    EXPECT_EQ(shot["energy_left"], 0);
    EXPECT_GT(shot["removed"], 2 * rifle_area * depth);
    EXPECT_LT(shot["removed"], 0.001);
    EXPECT_NEAR(volume_in_glb(), 1.4325, 1e-5);
}

TEST_F(Harm, ABulletThatMissesKeepsItsEnergy) {
    for (const Json& script : {wall, row}) {
        const Json shot = last_event(script, bullet({0, 5, 1}, {0, 5, -1}));
        EXPECT_EQ(shot["energy_left"], 1800);
        EXPECT_EQ(shot["depth"], 0);
        EXPECT_EQ(shot["removed"], 0);
    }
}

TEST_F(Harm, ABulletCarriesItsEnergyThroughIslandsInTheOrderThatItMeetsThem) {
    const Json left = {-1, 0.5, 0.5};
    const Json right = {6, 0.5, 0.5};
    const Json through = play(row, bullet(left, right, 1000));
    ASSERT_EQ(through["events"][1]["islands"], 3);
    EXPECT_NEAR(through["events"][2]["energy_left"], 300, 1);
    EXPECT_NEAR(through["events"][2]["depth"], 3, 0.01);

    EXPECT_NEAR(last_event(row, bullet(left, right, 500))["depth"], 2.5, 0.01);
    const Json back = last_event(row, bullet(right, left, 500));
    EXPECT_NEAR(back["depth"], 1.5, 0.01);
    EXPECT_EQ(back["energy_left"], 0);
}

TEST_F(Harm, ABulletMeetsACharacterInItsPose) {
    const Json script = Json::parse(R"({"model": "builtin:mannequin",
        "events": [{"tick": 0, "pose": {"animation": "walk", "time": 0.25}}]})");
    const Json played = play(script, bullet({0, 1.3, 1}, {0, 1.3, -1}));
    const Json& shot = played["events"][1];
    EXPECT_NEAR(shot["depth"], 0.22, 0.08);
    const double spent = flesh().material.hardness * rifle_area * shot["depth"].get<double>();
    EXPECT_NEAR(shot["energy_left"], 1800 - spent, spent / 100);
    EXPECT_GE(played["wounds"], 2);
}

TEST_F(Harm, AnExplosionFreesPartOfTheWallAndKeepsItsVolume) {
    const Json blast = last_event(wall, explosion({0.3, 1.2, 0.15}, 0.4, 50'000));
    EXPECT_GT(blast["detached_mass"], 1);
    EXPECT_LT(blast["detached_mass"], 500);
    EXPECT_GT(blast["energy_spent"], 0);
    EXPECT_LE(blast["energy_spent"], 50'000);
    EXPECT_FALSE(blast.contains("depth"));
    EXPECT_NEAR(volume_in_glb(), 1.8, 1e-4);
}

TEST_F(Harm, AnExplosionReachesEveryStandingIslandWithinItsEnergy) {
    const Json between = explosion({1.5, 0.5, 0.5}, 1, 2e6);
    const Json both = last_event(row, between);
    EXPECT_LE(both["energy_spent"], 2e6);
    row["bake"]["keep"] = "b";
    const double from_one = last_event(row, between)["detached_mass"];
    EXPECT_GT(from_one, 0);
    EXPECT_GT(both["detached_mass"], 1.3 * from_one);
}

TEST_F(Harm, AnExplosionBlowsTheBarrelApart) {
    const std::filesystem::path barrel = shared_models / "props" / "barrel.glb";
    if (!std::filesystem::exists(barrel)) GTEST_SKIP() << "there is no " << barrel;
    const double volume = report({"inspect", barrel.string()})["volume"];
    const Json blast = last_event({{"model", barrel.string()}}, explosion({0, 1, 0}, 1.5, 500'000));
    EXPECT_GE(blast["islands"], 10);
    EXPECT_GT(blast["detached_mass"], 2400 * volume / 2);
}

TEST_F(Harm, ACollisionBreaksAVaseOnlyIfItIsHardEnough) {
    const Json vase = {{"model", "builtin:vase"}};
    const Json tap = last_event(vase, collision({0, 0, 0}, {0, 1, 0}, 0.01));
    EXPECT_EQ(tap["islands"], 1);
    EXPECT_EQ(tap["energy_spent"], 0);
    const Json fall = last_event(vase, collision({0, 0, 0}, {0, 1, 0}, 200));
    EXPECT_GT(fall["islands"], 2);
    EXPECT_GT(fall["energy_spent"], 0);
    EXPECT_LE(fall["energy_spent"], 200);
}

TEST_F(Harm, ACollisionActsOnTheNearestIslandAlone) {
    const Json knock = collision({2, 0.9, 0.5}, {1, 0, 0}, 1e5);
    const Json among_others = last_event(row, knock);
    EXPECT_GT(among_others["detached_mass"], 0);
    row["bake"]["keep"] = "b";
    EXPECT_EQ(last_event(row, knock)["detached_mass"], 0);
}

TEST_F(Harm, OneOverTheBudgetIsRefusedAndPlayGoesOn) {
    Json script = window;
    const Json intact = report({"inspect", "builtin:window"})["pieces"];
    script["budget"] = intact;
    const Json blast = last_event(script, explosion({1, 1.2, 0.15}, 0.4, 50'000));
    EXPECT_TRUE(blast.contains("refused"));
    EXPECT_EQ(blast["energy_spent"], 0);
    EXPECT_EQ(blast["fragments"], intact);

    const Json shot = last_event(script, bullet({0.2, 1.2, 1}, {0.2, 1.2, -1}));
    EXPECT_TRUE(shot.contains("refused"));
    EXPECT_EQ(shot["fragments"], intact);
    EXPECT_NEAR(shot["depth"], 0.006, 6e-5);
    EXPECT_LT(shot["energy_left"], 1800);
}

TEST_F(Harm, TheTableTellsDepthAndEnergy) {
    row["events"].push_back(bullet({-1, 0.5, 0.5}, {6, 0.5, 0.5}, 200));
    play(row, explosion({0, 9, 0}, 1, 100));
    const std::string table = run({"play", "script.json"}).out;
    EXPECT_THAT(table, testing::HasSubstr("depth 1.5 m, energy left 0 J\n"));
    EXPECT_THAT(table, testing::HasSubstr("energy spent 0 J\n"));
}

TEST_F(Harm, ASnapshotBetweenHarmsChangesNothing) {
    Json script = window;
    script["events"] = {bullet({0.2, 1.2, 1}, {0.2, 1.2, -1}), explosion({1, 1, 0.15}, 0.4, 50'000)};
    const Json second_shot = bullet({-0.2, 1, 1}, {-0.2, 1, -1});
    const Json digest = play(script, second_shot)["digest"];
    script["events"].push_back({{"tick", 0}, {"snapshot", {{"with_asset", true}}}});
    EXPECT_EQ(play(script, second_shot)["digest"], digest);
}

}  // namespace
}  // namespace sunder::cli_test
