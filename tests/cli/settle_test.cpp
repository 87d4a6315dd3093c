// The event `settle`: what is whole stands, and what is undermined falls.
#include "cli/command_test.hpp"

namespace sunder::cli_test {
namespace {

constexpr double wall_mass = 3 * 2 * 0.3 * 2400;

class Settle : public CommandTest {
protected:
    /// The reports of the events, and then of one that settles.
    Json settle_after(Json events, const Json& settle = Json::object(), const Json& bake = Json::object()) const {
        events.push_back({{"settle", settle}});
        for (Json& event : events) {
            event["tick"] = 0;
        }
        write("a.json", Json{{"model", "builtin:wall"}, {"bake", bake}, {"events", events}}.dump());
        return report({"play", "a.json"})["events"];
    }

    /// It has held through the sawing, and then all above y = 1 falls.
    static void expect_top_falls(const Json& events) {
        double sawn_off = 0;
        for (std::size_t i = 0; i + 1 < events.size(); ++i) {
            sawn_off += events[i]["detached_mass"].get<double>();
        }
        EXPECT_LT(sawn_off, 0.02 * wall_mass);
        EXPECT_NEAR(events.back()["detached_mass"], wall_mass / 2, 0.05 * wall_mass);
        EXPECT_GE(events.back()["solves"], 1);
    }
};

/// Overlapping bores along y = 1, from beyond the wall's left end to x = `end`.
Json sawing_bores(double end) {
    constexpr double radius = 0.04;
    Json bores = Json::array();
    for (int i = 0; end - 1.5 * radius * i > -1.5; ++i) {
        const double x = end - radius - 1.5 * radius * i;
        bores.push_back({{"from", {x, 1, 1}}, {"to", {x, 1, -1}}, {"radius", radius}, {"jaggedness", 0}, {"flare", 0}});
    }
    return Json::array({{{"bores", bores}}});
}

TEST_F(Settle, AWholeWallStandsAndCostsNothingTheSecondTime) {
    const Json events = settle_after(Json::parse(R"([{"settle": true}])"));
    for (const Json& event : events) {
        EXPECT_EQ(event["gave_way"], 0);
        EXPECT_EQ(event["islands"], 1);
        EXPECT_EQ(event["detached_mass"], 0);
    }
    EXPECT_EQ(events[1]["solves"], 0);
    EXPECT_THAT(run({"play", "a.json"}).out, testing::HasSubstr("0 solves, 0 kg set loose"));
}

TEST_F(Settle, AWallThatBoresHaveSawnThroughButForFiveMillimetresFalls) {
    expect_top_falls(settle_after(sawing_bores(1.495)));
}

TEST_F(Settle, NoBondIsLeftAcrossARowOfBoresWhoseWallsAreInOnePlane) {
    Json events = Json::array();
    for (int i = 0; i < 15; ++i) {
        const double x = 1.345 - 0.21 * i;
        events.push_back(
            {{"bore",
              {{"from", {x, 1.7, 1}}, {"to", {x, 1.7, -1}}, {"radius", 0.15}, {"jaggedness", 0}, {"flare", 0}}}});
    }
    // What is over the row is 0.15 to 0.2 high.
    EXPECT_NEAR(settle_after(events).back()["detached_mass"], wall_mass * 0.175 / 2, wall_mass * 0.025 / 2);
}

TEST_F(Settle, AWallThatIsSawnOnlyHalfWayStands) {
    EXPECT_LT(settle_after(sawing_bores(0)).back()["detached_mass"], 0.01 * wall_mass);
}

TEST_F(Settle, AWallThatASliceHasAllButSawnThroughFalls) {
    const auto slice_to = [](double end) {
        return Json::array({{{"slice", {{"at", {-100, 1, 0}}, {"normal", {0, 1, 0}}, {"radius", 100 + end}}}}});
    };
    expect_top_falls(settle_after(slice_to(1.35), true, {{"pieces", 500}}));

    // A disc severs each section that it covers by half, so 5 mm may not even wait for the settling.
    const Json events = settle_after(slice_to(1.495));
    EXPECT_NEAR(events[0]["detached_mass"].get<double>() + events[1]["detached_mass"].get<double>(), wall_mass / 2,
                0.05 * wall_mass);
}

TEST_F(Settle, ItTakesGravityAndLoads) {
    // The foot's section modulus is 0.045 m^3, so 3 MPa bears 135 kN m: 31 m/s^2 sideways, or 68 kN at the top.
    const auto fallen = [&](const Json& settle) { return settle_after(Json::array(), settle)[0]["detached_mass"]; };
    EXPECT_EQ(fallen({{"gravity", {0, -9.81, 10}}}), 0);
    EXPECT_GT(fallen({{"gravity", {0, -9.81, 100}}}), wall_mass / 2);
    const auto push = [](double newtons) {
        return Json{{"loads", Json::array({{{"at", {0, 2, 0}}, {"force", {0, 0, newtons}}}})}};
    };
    EXPECT_EQ(fallen(push(5e3)), 0);
    EXPECT_GT(fallen(push(5e5)), 0);
}

TEST_F(Settle, TheRestMarginHoldsUpWhatIsTooWeakForItsWeight) {
    EXPECT_EQ(settle_after(Json::array(), true, {{"compression", 1e4}})[0]["gave_way"], 0);
    EXPECT_GT(settle_after(Json::array(), true, {{"compression", 1e4}, {"rest_margin", 0}})[0]["detached_mass"],
              wall_mass / 2);
}

TEST_F(Settle, WithNoAnchorItDoesNothing) {
    write("a.json", R"({"model": "builtin:seam", "bake": {"pieces": 3},
                        "events": [{"tick": 0, "settle": {"gravity": [0, -1e6, 0]}}]})");
    const Json event = report({"play", "a.json", "-o", "a.glb"})["events"][0];
    EXPECT_EQ(event["solves"], 0);
    EXPECT_EQ(event["islands"], 1);
}

TEST_F(Settle, TheHouseStandsUntilItsColumnsAreCut) {
    const std::filesystem::path house = shared_models / "../scenes/house.json";
    if (!std::filesystem::exists(house)) GTEST_SKIP() << "there is no " << house;
    const Json events = report({"play", house.string(), "-o", "house.glb"})["events"];
    EXPECT_EQ(events[0]["gave_way"], 0);
    EXPECT_EQ(events[0]["islands"], 1);

    double mass = 0;
    for (const Json& node : fragment_nodes(read_glb("house.glb"))) {
        mass += node["extras"]["sunder"]["mass"].get<double>();
    }
    double fallen = 0;
    for (const Json& event : events) {
        fallen += event["detached_mass"].get<double>();
    }
    EXPECT_GT(fallen, 0.8 * mass);
    EXPECT_LT(fallen, mass);
}

}  // namespace
}  // namespace sunder::cli_test
