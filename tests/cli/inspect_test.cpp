// What `sunder inspect` tells, of files and of the built-in subjects.
#include "cli/command_test.hpp"

namespace sunder::cli_test {
namespace {

using testing::DoubleNear;
using testing::HasSubstr;
using testing::Not;
using testing::Pointwise;

using Inspect = CommandTest;

void expect_near(const Json& numbers, const std::vector<double>& wanted) {
    EXPECT_THAT(numbers.get<std::vector<double>>(), Pointwise(DoubleNear(1e-5), wanted));
}

TEST_F(Inspect, TellsWhatWasMendedAndWhere) {
    write("open.obj", "o crate\n" + topless_cube_obj);
    Json found = report({"inspect", "open.obj"});
    EXPECT_EQ(found["source"]["triangles"], 10);
    EXPECT_EQ(found["source"]["shells"], 1);
    EXPECT_NEAR(found["volume"], 1, 1e-5);

    const auto patch = std::find_if(found["repairs"].begin(), found["repairs"].end(),
                                    [](const Json& repair) { return repair.at("kind") == "patched"; });
    ASSERT_NE(patch, found["repairs"].end());
    EXPECT_EQ(patch->at("name"), "crate");
    EXPECT_EQ(patch->at("count"), 4);
    EXPECT_NEAR(patch->at("at")[1], 1, 1e-5);
}

TEST_F(Inspect, ReadsWellForAPerson) {
    write("open.obj", "o crate\n" + topless_cube_obj);
    const Finished finished = run({"inspect", "open.obj", "--pieces", "3"});
    EXPECT_EQ(finished.status, 0);
    for (const char* text : {"10 triangles in 1 shell", "edges of holes patched: 4", "4 in 'crate' near", "3 pieces",
                             "every mesh is closed"}) {
        EXPECT_THAT(finished.out, HasSubstr(text));
    }
}

TEST_F(Inspect, AuditsEveryFragment) {
    Json found = report({"inspect", "builtin:bust", "--pieces", "12", "--soften", "0", "--relief", "0"});
    ASSERT_EQ(found["fragments"].size(), 12);
    for (Json& fragment : found["fragments"]) {
        EXPECT_EQ(fragment["cell"]["sphere"], true);
        EXPECT_EQ(fragment["mesh"]["closed"], true);
        EXPECT_NEAR(fragment["cell"]["volume"], fragment["volume"], 1e-5);
        EXPECT_NEAR(fragment["mesh"]["volume"], fragment["volume"], 1e-5);
    }
}

TEST_F(Inspect, GivesTheDigestThatShatterGives) {
    EXPECT_EQ(report({"inspect", "builtin:bust"}).at("digest"),
              report({"shatter", "builtin:bust", "-o", "out.glb"}).at("digest"));
}

TEST_F(Inspect, KeepsAModelsNamesPlain) {
    write_cubes("names.gltf", R"([{"name": "caf\u00e9\u001b[1m\n\u009b\u202e", "mesh": 0}])");
    EXPECT_THAT(run({"inspect", "names.gltf"}).out, HasSubstr("'caf\u00e9?[1m?"
                                                              "?"
                                                              "?'"));
    expect_failure({"inspect", "names.gltf", "--skip", "lid"}, 1, {"caf\u00e9?[1m?"});
    EXPECT_THAT(report({"inspect", "names.gltf"})["source"]["parts"][0]["name"].get<std::string>(),
                testing::StartsWith("caf\u00e9"));
}

TEST_F(Inspect, CopesWithNamesThatAreNotUtf8) {
    write("caf\xE9.obj", "o caf\xE9\n" + cube_obj);
    EXPECT_EQ(report({"inspect", "caf\xE9.obj"})["model"], "caf\uFFFD.obj");
    EXPECT_THAT(run({"inspect", "caf\xE9.obj"}).out, Not(HasSubstr("\xE9")));
}

TEST_F(Inspect, FindsTheHumanoidsBoxesAndJoints) {
    Json found = report({"inspect", "builtin:humanoid", "--pieces", "6"});
    EXPECT_EQ(column(found["fragments"], "id"), Json({0, 1, 2, 3, 4, 5}));
    expect_near(column(found["fragments"], "volume"), {0.078848, 0.018928, 0.0208, 0.0208, 0.03168, 0.03168});
    expect_near(found["fragments"][2]["center"], {-0.32, 0.06, 0});
    expect_near(found["fragments"][5]["center"], {0.13, -0.62, 0});
    expect_near(found["source"]["bounds_min"], {-0.42, -0.92, -0.14});

    EXPECT_EQ(column(found["bonds"], "a"), Json({0, 0, 0, 0, 0}));
    EXPECT_EQ(column(found["bonds"], "b"), Json({1, 2, 3, 4, 5}));
    expect_near(column(found["bonds"], "area"), {0.0676, 0.1040, 0.1040, 0.0480, 0.0480});
}

TEST_F(Inspect, FindsTheBustsFigures) {
    Json found = report({"inspect", "builtin:bust", "--pieces", "12", "--min-fraction", "0.15"});
    EXPECT_NEAR(found["volume"], 0.2493, 1e-4);
    EXPECT_EQ(found["bonds"].size(), 31);
}

TEST_F(Inspect, FindsThatTheVaseIsOneCleanHollowShell) {
    Json found = report({"inspect", "builtin:vase"});
    EXPECT_EQ(found["source"]["shells"], 1);
    EXPECT_EQ(found["repairs"], Json::array());
    // Filled, it would hold about 0.012.
    EXPECT_GT(found["volume"], 0.001);
    EXPECT_LT(found["volume"], 0.004);
}

TEST_F(Inspect, FindsThatThePaneIsASheet) {
    Json found = report({"inspect", "builtin:pane"});
    EXPECT_EQ(found["source"]["sheets"], 1);
    EXPECT_EQ(found["volume"], 0);
}

// NOLINTNEXTLINE(misc-multiple-inheritance): this is how GoogleTest gives a fixture parameters.
class StandingSubject : public CommandTest, public testing::WithParamInterface<std::string> {};

TEST_P(StandingSubject, StandsOnTheFloorAndBreaksSoundly) {
    Json found = report({"inspect", "builtin:" + GetParam()});
    EXPECT_NEAR(found["source"]["bounds_min"][1], 0, 1e-6);
    EXPECT_GE(found["pieces"], 32);
    EXPECT_EQ(found["islands"], 1);
    EXPECT_EQ(found["failed_audits"], 0);
}

INSTANTIATE_TEST_SUITE_P(Builtin, StandingSubject, testing::Values("wall", "pane", "vase"));

TEST_F(Inspect, ListsTheBuiltinsForAnUnknownOne) {
    expect_failure({"inspect", "builtin:teapot"}, 1, {"builtin:teapot", "humanoid, bust, wall, pane, vase"});
}

}  // namespace
}  // namespace sunder::cli_test
