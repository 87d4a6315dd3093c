// The command `modes`, and impacts in scripts.
#include "cli/command_test.hpp"

namespace sunder::cli_test {
namespace {

class ModesCommand : public CommandTest {
protected:
    void SetUp() override {
        write("bar.JSON", R"({"masses": [1, 1, 1, 1, 1, 1, 1, 1, 1, 1], "faces": [[0, 1, 1], [1, 2, 1], [2, 3, 1],
            [3, 4, 1], [4, 5, 0.05], [5, 6, 1], [6, 7, 1], [7, 8, 1], [8, 9, 1]]})");
    }
};

TEST_F(ModesCommand, GivesTheBarsFigures) {
    const Json modes = report({"modes", "bar.JSON", "--count", "3"});
    ASSERT_EQ(modes["modes"].size(), 3U);
    EXPECT_NEAR(modes["modes"][0]["energy"], 0.1414, 0.5e-4);
    EXPECT_NEAR(modes["modes"][0]["values"][9], -0.3162, 0.5e-4);
    EXPECT_FALSE(modes.contains("groups"));

    const Json least = report({"modes", "bar.JSON", "--count", "3", "--cell", "9", "--groups", "2"});
    const Json struck =
        report({"modes", "bar.JSON", "--count", "3", "--cell", "9", "--impulse", least["impulse"].dump()});
    EXPECT_EQ(struck["groups"], Json::parse("[[0, 1, 2, 3, 4], [5, 6, 7, 8, 9]]"));
    EXPECT_EQ(struck["broken"], Json::parse("[4]"));
    EXPECT_THAT(run({"modes", "bar.JSON", "--cell", "0", "--impulse", "0"}).out, testing::HasSubstr("1 group"));
}

TEST_F(ModesCommand, RefusesBadGraphsAndBadUsage) {
    const auto refuses = [&](const std::string& graph, const std::string& text) {
        write("bad.json", graph);
        expect_failure({"modes", "bad.json"}, 1, {"bad.json", text});
    };
    refuses(R"({"masses": [], "faces": []})", "masses");
    refuses(R"({"masses": [1, 0], "faces": []})", "masses[1]");
    refuses(R"({"masses": [1, 1], "faces": [[0, 2, 1]]})", "faces[0][1]");
    refuses(R"({"masses": [1, 1], "faces": [[0, 1, -1]]})", "faces[0][2]");
    refuses(R"({"masses": [1, 1], "faces": [[0, 1]]})", "two cells and an area");
    refuses(R"({"masses": [1, 1], "faces": [[1, 1, 1]]})", "itself");
    expect_failure({"modes", "bar.JSON", "--cell", "10", "--impulse", "1"}, 1, {"no cell 10"});
    expect_failure({"modes", "bar.JSON", "--count", "1", "--cell", "0", "--groups", "3"}, 1, {"at most 2"});
    expect_failure({"modes", "bar.JSON", "--cell", "1"}, 2, {"--impulse"});
    expect_failure({"modes", "bar.JSON", "--pieces", "4"}, 2, {"--pieces"});
}

TEST_F(ModesCommand, StoredModesAreTheModelsAndPlayAlike) {
    report({"bake", "builtin:vase", "--modes", "5", "-o", "with.sunder"});
    report({"bake", "builtin:vase", "-o", "without.sunder"});
    const auto found_in = [&](const Words& arguments) {
        Json found = report(arguments);
        EXPECT_EQ(found["model"], arguments[1]);
        found.erase("model");
        return found;
    };
    const Json modes = found_in({"modes", "builtin:vase", "--count", "5"});
    EXPECT_EQ(modes["fragment_ids"].size(), modes["modes"][4]["values"].size());
    EXPECT_EQ(found_in({"modes", "with.sunder"}), modes);
    EXPECT_EQ(found_in({"modes", "without.sunder", "--count", "5"}), modes);

    const auto play = [&](const std::string& head) {
        write("hit.json", head + R"(, "events": [{"tick": 0, "impact": {"at": [0, 0.3, 0], "pieces": 3}},
                                                 {"tick": 1, "impact": {"at": [0, 0.3, 0], "impulse": 1e9}}]})");
        return report({"play", "hit.json"});
    };
    const Json played = play(R"({"model": "builtin:vase", "modes": 5)");
    EXPECT_EQ(played["events"][0]["islands"], 3);
    EXPECT_GT(played["events"][1]["islands"], 3);
    EXPECT_EQ(play(R"({"model": "with.sunder")")["digest"], played["digest"]);
    EXPECT_EQ(play(R"({"model": "without.sunder", "modes": 5)")["digest"], played["digest"]);

    write("hit.json", R"({"model": "builtin:vase", "events": [{"tick": 0, "impact": {"at": [0, 0, 0]}}]})");
    expect_failure({"play", "hit.json"}, 1, {"events[0].impact", "either"});
}

}  // namespace
}  // namespace sunder::cli_test
