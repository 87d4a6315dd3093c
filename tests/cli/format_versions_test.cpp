// The files of tests/formats that the command wrote or takes. They never change, and every release must open them.
#include "cli/command_test.hpp"

namespace sunder::cli_test {
namespace {

using FormatVersion1 = CommandTest;

const std::string samples = SUNDER_SOURCE_DIR "/tests/formats/v1/";

TEST_F(FormatVersion1, AnAssetKeepsItsMaterialsNamesAndRig) {
    Json found = report({"inspect", samples + "wedge.sunder"});
    EXPECT_EQ(found["digest"], "15549bf7891649fb");
    EXPECT_EQ(found["source"]["parts"][0]["name"], "wedge");
    EXPECT_EQ(found["animations"], Json::parse(R"([{"name": "rise", "duration": 1}])"));

    EXPECT_EQ(report({"shatter", samples + "wedge.sunder", "--skinned", "-o", "out.glb"})["pieces"], 3);
    Json glb = read_glb("out.glb");
    EXPECT_EQ(glb["materials"][0]["name"], "paint");
    EXPECT_EQ(glb["images"][0]["mimeType"], "image/png");
    EXPECT_EQ(glb["animations"][0]["name"], "rise");
}

// A later release may cut differently, so this asks only what any right cut gives.
TEST_F(FormatVersion1, AScriptPlaysEveryKindOfEvent) {
    Json played = report({"play", samples + "script.json"});
    Words kinds;
    for (Json& event : played["events"]) {
        kinds.push_back(event["kind"]);
        EXPECT_FALSE(event.contains("refused"));
    }
    EXPECT_EQ(kinds, Words({"bore", "pose", "slice", "snapshot", "burst", "projectile", "slash", "pull", "impact",
                            "blade", "blast"}));
    EXPECT_GT(played["events"][2]["detached"], 0);
    EXPECT_GT(played["removed"], 0);
    EXPECT_GT(played["stains"], 0);
    EXPECT_EQ(played["ticks"], 60);
}

}  // namespace
}  // namespace sunder::cli_test
