// `sunder play`: the published figures, what events act on, and the GLB.
#include "cli/command_test.hpp"

#include <set>

namespace sunder::cli_test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Counts = std::vector<int>;

const std::string source_dir = SUNDER_SOURCE_DIR;

template <class T = int>
std::vector<T> column(const Json& played, const char* key) {
    std::vector<T> values;
    for (const Json& event : played.at("events")) {
        values.push_back(event.at(key).get<T>());
    }
    return values;
}

Json script_at(const std::string& path) {
    return Json::parse(tools::read_file(source_dir + path));
}

class Play : public CommandTest {
protected:
    Json play(const Json& script) const {
        write("script.json", script.dump());
        return report({"play", "script.json", "-o", "out.glb"});
    }

    /// `events` is JSON text.
    Json play(Json script, const std::string& events) const {
        script["events"] = Json::parse(events);
        return play(script);
    }

    /// Of the plugs, or else of the fragments, that the last play wrote.
    double volume_in_glb(bool plugs) const {
        double volume = 0;
        for (const Json& node : fragment_nodes(read_glb("out.glb"))) {
            const Json& extras = node["extras"]["sunder"];
            if (extras.value("ejecta", false) == plugs) volume += extras["volume"].get<double>();
        }
        return volume;
    }

    const Json wall = {{"model", "builtin:wall"}, {"bake", {{"pieces", 40}}}};
    const Json slab = {{"model", "builtin:wall"}, {"bake", {{"pieces", 1}}}};
    const Json humanoid = {{"model", "builtin:humanoid"}, {"bake", {{"pieces", 6}}}};
};

TEST_F(Play, TheSeverTableComesOutExactly) {
    const Json played = report({"play", source_dir + "/demos/sever.json"});
    EXPECT_THAT(column(played, "tick"), ElementsAre(18, 48, 80, 112, 144));
    EXPECT_EQ(column<std::string>(played, "kind"), Words({"projectile", "projectile", "slash", "blade", "blast"}));
    EXPECT_THAT(column(played, "reached"), ElementsAre(59, 29, 76, 6, 103));
    EXPECT_THAT(column(played, "gave_way"), ElementsAre(16, 11, 53, 6, 91));
    EXPECT_THAT(column(played, "detached"), ElementsAre(2, 4, 7, 11, 9));
    EXPECT_EQ(played["fragments"], 34);
    EXPECT_THAT(played["digest"].get<std::string>(), testing::MatchesRegex("[0-9a-f]{16}"));
}

TEST_F(Play, ABleedingMaterialReportsItsBloodAndTheDigestCoversIt) {
    const std::string shot = R"([{"tick": 3, "bore": {"from": [0, 0, 1], "to": [0, 0, -1], "radius": 0.035}}])";
    Json script = humanoid;
    script["ticks"] = 10'000'000;
    const Json bled = play(script, shot);
    EXPECT_EQ(bled.at("wounds"), 2);
    EXPECT_GT(bled.at("stains"), 1000);
    EXPECT_EQ(bled.at("stains"), bled.at("drops"));
    EXPECT_GT(bled.at("pools"), 0);
    EXPECT_EQ(play(script, shot)["digest"], bled["digest"]);

    script["blood"] = {{"speed_scale", 0.25}, {"gravity", 18}};
    const Json slower = play(script, shot);
    EXPECT_EQ(slower["stains"], bled["stains"]);
    EXPECT_NE(slower["digest"], bled["digest"]);

    script["blood"] = {{"fluid", false}};
    const Json dry = play(script, shot);
    EXPECT_TRUE(dry["wounds"] == 2 && dry["stains"] == 0 && dry["pools"] == 0);

    // The script ends as the drops leave.
    const Json brief = play(humanoid, shot);
    EXPECT_TRUE(brief["wounds"] == 2 && brief["drops"] > 0 && brief["stains"] == 0);

    const Json stone = play(slab, R"([{"tick": 0, "slice": {"at": [0, 1, 0], "normal": [0, 1, 0]}}])");
    EXPECT_TRUE(stone["islands"] == 2 && stone["wounds"] == 0 && stone["stains"] == 0 && stone["pools"] == 0);

    script["blood"] = {{"gravity", -1}};
    script["events"] = Json::array();
    write("script.json", script.dump());
    expect_failure({"play", "script.json"}, 1, {"blood.gravity"});
}

TEST_F(Play, TheHolesTableComesOutExactly) {
    const Json played = play(script_at("/demos/bullet_holes.json"));
    EXPECT_THAT(column(played, "fragments"), ElementsAre(13, 20, 27, 34, 41));
    EXPECT_THAT(column(played, "islands"), testing::Each(1));
    EXPECT_THAT(column<double>(played, "removed"),
                testing::Pointwise(testing::DoubleNear(1e-5), {0.00079, 0.00174, 0.00221, 0.00318, 0.00367}));
    EXPECT_EQ(played["plugs"], 3 + 4 + 5 + 6 + 8);
}

TEST_F(Play, WithNoOutputTheReportIsTheSame) {
    const Json written = play(script_at("/demos/bullet_holes.json"));
    const Json unwritten = report({"play", "script.json"});
    for (const char* key : {"plugs", "digest", "removed", "fragments", "snapshot_bytes"}) {
        EXPECT_EQ(unwritten[key], written[key]) << key;
    }
}

TEST_F(Play, SplitChoosesBetweenAHoleAndShards) {
    const auto fragments = [this](double radius, const char* split) {
        Json bore = {{"from", {0, 1, 1}}, {"to", {0, 1, -1}}, {"radius", radius}, {"split", split}};
        return play(slab, Json{{{"tick", 0}, {"bore", std::move(bore)}}}.dump())["fragments"];
    };
    EXPECT_EQ(fragments(0.02, "auto"), 1);
    EXPECT_EQ(fragments(0.02, "always"), 8);
    EXPECT_EQ(fragments(0.5, "auto"), 8);
    EXPECT_EQ(fragments(0.5, "never"), 1);
}

TEST_F(Play, AListOfBoresIsOneEventThatRemovesWhatTheyWouldInTurn) {
    Json bores;
    Json in_turn;
    for (const double x : {-1.0, 0.0, 0.01, 5.0}) {
        bores.push_back({{"from", {x, 1, 1}}, {"to", {x, 1, -1}}, {"radius", 0.02}});
        in_turn.push_back({{"tick", 0}, {"bore", bores.back()}});
    }
    const Json at_once = play(wall, Json{{{"tick", 0}, {"bores", bores}}}.dump());
    EXPECT_EQ(column<std::string>(at_once, "kind"), Words{"bores"});
    EXPECT_GT(at_once["removed"], 0);
    EXPECT_NEAR(at_once["removed"], play(wall, in_turn.dump())["removed"], 1e-8);
}

TEST_F(Play, AnEventTellsWhatItSetLooseAndWhatIsThenDrawn) {
    Json script = slab;
    script["bake"].update({{"density", 1000}, {"relief", 0}});
    const Json played = play(script, R"([{"tick": 0, "snapshot": {}},
                                         {"tick": 1, "slice": {"at": [0, 1, 0], "normal": [1, 0, 0]}},
                                         {"tick": 2, "slice": {"at": [0, 1.5, 0], "normal": [0, 1, 0]}},
                                         {"tick": 3, "snapshot": {}},
                                         {"tick": 4, "bore": {"from": [0, 1, 9], "to": [0, 1, -9], "radius": 9}}])");
    EXPECT_THAT(column(played, "detached_islands"), ElementsAre(0, 0, 2, 0, 0));
    EXPECT_THAT(column<double>(played, "detached_mass"),
                testing::Pointwise(testing::DoubleNear(0.01), {0.0, 0.0, 3 * 0.5 * 0.3 * 1000, 0.0, 0.0}));
    const Counts triangles = column(played, "triangles");
    EXPECT_EQ(triangles[0], 12);
    EXPECT_TRUE(triangles[0] < triangles[1] && triangles[1] < triangles[2] && triangles[2] == triangles[3]);
    EXPECT_TRUE(triangles[4] >= 2 * 12 && triangles[4] < triangles[3]);
    EXPECT_THAT(column<double>(played, "draw_ms"), testing::Each(testing::Ge(0)));
    EXPECT_GT(played["snapshot_bytes"], play(slab, "[]")["snapshot_bytes"]);
}

TEST_F(Play, TheBoredBustComesOutExactly) {
    Json script = Json::parse(R"({"model": "builtin:bust", "events": [{"tick": 0, "snapshot": {}}],
        "bake": {"pieces": 12, "min_fraction": 0.15,
                 "bores": [{"from": [0.08, 0.1, -0.4], "to": [0.08, 0.1, 0.4], "radius": 0.05}]}})");
    const Json played = play(script);
    EXPECT_EQ(played["fragments"], 12);
    EXPECT_EQ(played["plugs"], 4);
    EXPECT_NEAR(played["events"][0]["removed"], 0.0022, 1e-4);
    EXPECT_NEAR(volume_in_glb(true), 0.0022, 1e-4);
    EXPECT_NEAR(volume_in_glb(false), 0.2472, 1e-4);

    script["frontier"] = 1;
    EXPECT_EQ(play(script)["fragments"], 9);
}

TEST_F(Play, TheTableIsReadableWithoutJson) {
    const Finished finished = run({"play", source_dir + "/demos/sever.json"});
    EXPECT_EQ(finished.status, 0);
    EXPECT_THAT(finished.out, testing::ContainsRegex("tick +event +reached +gave way +detached"));
    EXPECT_THAT(finished.out, testing::ContainsRegex("\n +80 +slash +76 +53 +7 +34 "));
    EXPECT_THAT(files(), testing::IsEmpty());
}

TEST_F(Play, SnapshotsChangeNothing) {
    for (const char* path : {"/demos/sever.json", "/demos/bullet_holes.json", "/tests/cli/scripts/wall.json",
                             "/tests/cli/scripts/pane.json"}) {
        SCOPED_TRACE(path);
        const Json plain = script_at(path);
        const Json digest = play(plain)["digest"];
        const std::string glb = read("out.glb");

        Json interrupted = plain;
        for (const Json& event : plain["events"]) {
            const Json snapshot{{"with_asset", interrupted["events"].size() % 2 == 0}};
            interrupted["events"].push_back({{"tick", event["tick"]}, {"snapshot", snapshot}});
        }
        EXPECT_EQ(play(interrupted)["digest"], digest);
        EXPECT_TRUE(read("out.glb") == glb);
    }
}

TEST_F(Play, TheDigestCoversTheBodyAndThePlugs) {
    Json script = script_at("/demos/bullet_holes.json");
    std::set<Json> digests{play(script)["digest"]};
    script["events"][4]["bore"]["shatter"] = 7;
    digests.insert(play(script)["digest"]);
    script["events"].push_back(Json::parse(R"({"tick": 170, "blast": {"at": [0, 0, 0], "inner": 1, "outer": 2}})"));
    digests.insert(play(script)["digest"]);
    EXPECT_EQ(digests.size(), 3U);
}

TEST_F(Play, EventsRunByTickAndThenAsListed) {
    const Json played = play(humanoid, R"([
        {"tick": 9999999, "snapshot": true},
        {"tick": 5, "slice": {"at": [0, 0.5, 0], "normal": [0, 1, 0]}},
        {"tick": 5, "blast": {"at": [0, 0, 0], "inner": 0, "outer": 0.1}},
        {"tick": 0, "snapshot": {}}])");
    EXPECT_EQ(column<std::string>(played, "kind"), Words({"snapshot", "slice", "blast", "snapshot"}));
    EXPECT_THAT(column(played, "fragments"), ElementsAre(6, 7, 7, 7));
    EXPECT_EQ(played["ticks"], 10'000'000);
}

TEST_F(Play, TheWallStandsOnItsFootWhateverItsMaterialAndScale) {
    Json script = slab;
    const std::string low_cuts = R"([{"tick": 0, "slice": {"at": [0, 0.1, 0], "normal": [0, 1, 0]}},
                                     {"tick": 1, "slice": {"at": [0, 1, 0], "normal": [0, 1, 0]}},
                                     {"tick": 2, "slice": {"at": [2, 0, 0], "normal": [1, 0, 0]}}])";
    EXPECT_THAT(column(play(script, low_cuts), "fragments"), ElementsAre(2, 2, 2));

    script["bake"].update({{"material", "wood"}, {"scale", 2}});
    const Json played = play(script, low_cuts);
    EXPECT_THAT(column(played, "fragments"), ElementsAre(2, 2, 3));
    EXPECT_THAT(column(played, "detached"), ElementsAre(1, 0, 0));
}

TEST_F(Play, ACutActsOnEveryAnchoredIsland) {
    const Json played = play(slab, R"([{"tick": 0, "slice": {"at": [0, 1, 0], "normal": [1, 0, 0]}},
                                       {"tick": 1, "snapshot": {}},
                                       {"tick": 2, "slice": {"at": [0, 1, 0], "normal": [0, 1, 0]}}])");
    EXPECT_THAT(column(played, "islands"), ElementsAre(2, 2, 4));
    EXPECT_THAT(column(played, "detached"), ElementsAre(0, 0, 2));
}

TEST_F(Play, AProjectileEntersOneAnchoredIslandAndABlastReachesAll) {
    const auto reached = [this](const std::string& kind, double x, const std::string& scope) {
        Json script = wall;
        script["scope"] = scope;
        script["events"] = Json::parse(R"([{"tick": 0, "slice": {"at": [0.5, 1, 0], "normal": [1, 0, 0]}}])");
        script["events"].push_back({{"tick", 1}, {kind, {{"at", {x, 1, 0}}, {"inner", 50}, {"outer", 60}}}});
        return column(play(script), "reached");
    };
    const int left = reached("projectile", -1, "body")[1];
    const int right = reached("projectile", 1.2, "body")[1];
    EXPECT_GT(left, right);
    EXPECT_GT(right, 0);
    EXPECT_EQ(reached("blast", 0, "body")[1], left + right);

    // The graph also has the bonds across the slice, and is struck once.
    const int whole = reached("blast", 0, "graph")[1];
    EXPECT_GT(whole, left + right);
    EXPECT_LT(whole, 2 * (left + right));
}

TEST_F(Play, EventsDoNothingOnceTheBodyIsBoredAway) {
    const Json played = play(humanoid, R"([
        {"tick": 0, "bore": {"from": [0, 0, 5], "to": [0, 0, -5], "radius": 5}},
        {"tick": 1, "projectile": {"at": [0, 0, 0], "inner": 1, "outer": 2}},
        {"tick": 2, "snapshot": {}},
        {"tick": 3, "slice": {"at": [0, 0, 0], "normal": [0, 1, 0]}}])");
    EXPECT_THAT(column(played, "fragments"), testing::Each(0));
    EXPECT_EQ(played["events"][1]["reached"], 0);
    EXPECT_EQ(played["islands"], 0);
    EXPECT_NEAR(volume_in_glb(true), report({"inspect", "builtin:humanoid"})["volume"], 1e-5);
}

TEST_F(Play, ACutOverTheBudgetIsRefusedAndPlayGoesOn) {
    Json script = humanoid;
    script["budget"] = 8;
    const Json played = play(script, R"([
        {"tick": 0, "snapshot": {}},
        {"tick": 1, "bore": {"from": [0, 0, 1], "to": [0, 0, -1], "radius": 0.03, "split": "always"}},
        {"tick": 2, "slice": {"at": [0, 0.5, 0], "normal": [0, 1, 0]}}])");
    EXPECT_THAT(column(played, "fragments"), ElementsAre(6, 6, 7));
    EXPECT_THAT(played["events"][1].value("refused", ""), HasSubstr("budget"));
    EXPECT_FALSE(played["events"][2].contains("refused"));
    EXPECT_EQ(played["plugs"], 0);
    EXPECT_THAT(run({"play", "script.json"}).out, HasSubstr("refused: "));
}

TEST_F(Play, TheThresholdOrTheAmountDecidesWhatGivesWay) {
    // The neck feels a severity of 0.6, and has a health of 0.0676 times flesh's toughness of 1.5.
    const std::string blast = R"({"tick": 0, "blast": {"at": [0, 0.4, 0], "inner": 0, "outer": 0.2}})";
    const std::string thrice = (Json{Json::parse(blast), Json::parse(blast), Json::parse(blast)}).dump();
    Json script = humanoid;
    EXPECT_EQ(column(play(script, thrice), "detached"), Counts({1, 0, 0}));
    script["threshold"] = 0.7;
    EXPECT_EQ(column(play(script, thrice), "detached"), Counts({0, 0, 0}));
    script.erase("threshold");
    script["amount"] = 0.07;
    EXPECT_EQ(column(play(script, thrice), "detached"), Counts({0, 0, 1}));
}

TEST_F(Play, TheGlbHoldsEveryFragmentAndPlug) {
    const Json played = play(script_at("/tests/cli/scripts/wall.json"));
    std::set<int> numbers;
    std::set<int> fragment_islands;
    std::set<int> all_islands;
    for (const Json& node : fragment_nodes(read_glb("out.glb"))) {
        const Json& extras = node["extras"]["sunder"];
        numbers.insert(extras["fragment"].get<int>());
        all_islands.insert(extras["island"].get<int>());
        if (!extras.contains("ejecta")) fragment_islands.insert(extras["island"].get<int>());
    }
    const auto plugs = played["plugs"].get<std::size_t>();
    EXPECT_GT(plugs, 0U);
    EXPECT_EQ(numbers.size(), played["fragments"].get<std::size_t>() + plugs);
    EXPECT_EQ(fragment_islands.size(), played["islands"]);
    EXPECT_EQ(all_islands.size(), fragment_islands.size() + plugs);
    EXPECT_NEAR(volume_in_glb(true), played["removed"], 1e-6);
    EXPECT_NEAR(volume_in_glb(true) + volume_in_glb(false), 3 * 2 * 0.3, 1e-4);
}

TEST_F(Play, EjectaSoftenChangesThePlugsAlone) {
    Json script = script_at("/demos/bullet_holes.json");
    const auto meshes = [&] {
        play(script);
        const Json glb = read_glb("out.glb");
        const auto corners = [&](const Json& node) {
            const Json& primitive = primitives_of(glb, node)[0];
            return glb["accessors"][primitive["indices"].get<std::size_t>()]["count"].get<int>();
        };
        return std::pair(corners(fragment_nodes(glb).front()), corners(fragment_nodes(glb).back()));
    };
    const auto soft = meshes();
    script["bake"]["ejecta_soften"] = 0;
    const auto sharp = meshes();
    EXPECT_EQ(sharp.first, soft.first);
    EXPECT_LT(sharp.second, soft.second);
}

TEST_F(Play, BakeOptionsAreThoseOfTheCommandLineAndPathsAreFromTheScript) {
    write_cubes("cubes.gltf", R"([{"children": [1, 2, 3]}, {"name": "a", "mesh": 0},
        {"name": "b", "mesh": 0, "translation": [1, 0, 0]}, {"name": "c", "mesh": 0, "translation": [2, 0, 0]}])");
    write("cell.obj", cube_obj);
    const std::vector<std::pair<std::string, Words>> cases = {
        {R"({"material": "wood", "seed": "0x1F", "pieces": 9, "grain_axis": [0, 1, 0], "bleeds": true, "threads": 2})",
         {"--material", "wood", "--seed", "31", "--pieces", "9", "--grain-axis", "0,1,0", "--bleeds", "1"}},
        {R"({"skip": "a", "keep": ["b"], "sheet": ["c"], "scale": 2, "pattern": "voronoi", "search": ".."})",
         {"--skip", "a", "--keep", "b", "--sheet", "c", "--scale", "2", "--pattern", "voronoi"}},
        {R"({"site": [[0.1, 0.5, 0.5], [0.9, 0.4, 0.5]]})", {"--site", "0.1,0.5,0.5", "--site", "0.9,0.4,0.5"}},
        {R"({"cells": "../cell.obj", "skip": ["b", "c"]})", {"--cells", "cell.obj", "--skip", "b", "--skip", "c"}},
    };
    for (auto [bake, words] : cases) {
        SCOPED_TRACE(bake);
        const Json script = {{"model", "../cubes.gltf"}, {"bake", Json::parse(bake)}, {"events", Json::array()}};
        write("scripts/still.json", script.dump());
        report({"play", "scripts/still.json", "-o", "played.glb"});
        words.insert(words.begin(), {"shatter", "cubes.gltf", "-o", "shattered.glb"});
        report(words);
        for (const char* key : {"meshes", "accessors", "materials"}) {
            EXPECT_TRUE(read_glb("played.glb")[key] == read_glb("shattered.glb")[key]) << key;
        }
    }
}

TEST_F(Play, AByteOrderMarkAndCrlfAreAccepted) {
    std::string text = "\xEF\xBB\xBF";
    for (const char letter : tools::read_file(source_dir + "/demos/sever.json")) {
        if (letter == '\n') text += '\r';
        text += letter;
    }
    write("windows.json", text);
    EXPECT_EQ(report({"play", "windows.json"})["digest"], play(script_at("/demos/sever.json"))["digest"]);
}

TEST_F(Play, APathMayHaveBackslashes) {
    write("props/cube.obj", cube_obj);
    write("script.json", R"({"model": "props\\cube.obj", "events": []})");
    EXPECT_EQ(report({"play", "script.json"})["model"], "props/cube.obj");
}

}  // namespace
}  // namespace sunder::cli_test
