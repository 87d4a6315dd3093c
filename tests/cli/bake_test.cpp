// `sunder bake`, and a .sunder file as the model of every command.
#include "cli/command_test.hpp"

namespace sunder::cli_test {
namespace {

using testing::HasSubstr;

class StoredModel : public CommandTest {
protected:
    StoredModel() { write("open.obj", topless_cube_obj); }

    static Words with(Words words, const Words& more) {
        words.insert(words.end(), more.begin(), more.end());
        return words;
    }

    Json play(const Json& script) const {
        write("script.json", script.dump());
        return report({"play", "script.json", "-o", "out.glb"});
    }

    /// Less what names the file or times the work.
    Json findings(const Words& words) const {
        Json found = report(words);
        for (const char* key : {"model", "ms", "output"}) {
            found.erase(key);
        }
        return found;
    }
};

TEST_F(StoredModel, GivesTheSameReportsAndGlbAsItsSource) {
    const std::vector<Words> sources = {{"open.obj", "--material", "glass", "--pieces", "7", "--scale", "3"},
                                        {"builtin:humanoid", "--keep", "head"},
                                        {"builtin:vase", "--pattern", "voronoi"}};
    for (const Words& source : sources) {
        SCOPED_TRACE(source[0]);
        const Json shattered = findings(with({"shatter", "-o", "source.glb"}, source));
        EXPECT_EQ(findings(with({"bake", "-o", "Stored.SUNDER"}, source)), shattered);
        EXPECT_EQ(findings({"shatter", "Stored.SUNDER", "-o", "stored.glb", "--threads", "2"}), shattered);
        EXPECT_TRUE(read("stored.glb") == read("source.glb"));
        EXPECT_EQ(findings({"inspect", "Stored.SUNDER"}), findings(with({"inspect"}, source)));

        EXPECT_TRUE(report({"bake", "Stored.SUNDER", "-o", "again.sunder"})["ms"].contains("write"));
        EXPECT_TRUE(read("again.sunder") == read("Stored.SUNDER"));
    }
}

TEST_F(StoredModel, PlaysAsItsSourceDoes) {
    Json script = Json::parse(tools::read_file(SUNDER_SOURCE_DIR "/tests/cli/scripts/wall.json"));
    const Json digest = play(script)["digest"];
    const std::string glb = read("out.glb");

    report({"bake", "builtin:wall", "--pieces", "60", "--seed", "7", "-o", "wall.sunder"});
    script["model"] = "wall.sunder";
    script.erase("bake");
    EXPECT_EQ(play(script)["digest"], digest);
    EXPECT_TRUE(read("out.glb") == glb);
}

TEST_F(StoredModel, PiecesPicksAFrontier) {
    report({"bake", "builtin:humanoid", "--pieces", "34", "--min-fraction", "0.08", "-o", "body.sunder"});
    const Json found = report({"shatter", "body.sunder", "--pieces", "12", "-o", "out.glb"});
    EXPECT_EQ(found["pieces"], 12);
    EXPECT_EQ(found["bonds"], 27);
    EXPECT_EQ(play({{"model", "body.sunder"}, {"bake", {{"pieces", 20}}}, {"events", Json::array()}})["fragments"], 20);
    EXPECT_THAT(run({"inspect", "body.sunder", "--pieces", "50"}).err, HasSubstr("34 pieces of the 50 asked for"));
}

TEST_F(StoredModel, TakesNoOtherBakeOption) {
    report({"bake", "open.obj", "-o", "a.sunder"});
    expect_failure({"inspect", "a.sunder", "--min-fraction", "0.1"}, 2, {"--min-fraction", "a.sunder"});
    expect_failure({"shatter", "open.obj", "a.sunder", "--material", "wood", "-o", "out"}, 2, {"--material"});
    expect_failure({"bake", "a.sunder", "--scale", "2", "-o", "b.sunder"}, 2, {"--scale"});
    expect_failure({"bake", "a.sunder", "--pieces", "2", "-o", "b.sunder"}, 2, {"--pieces"});
    write("script.json", R"({"model": "a.sunder", "bake": {"seed": 1}, "events": []})");
    expect_failure({"play", "script.json"}, 1, {"script.json: bake.seed", "a.sunder"});
}

TEST_F(StoredModel, IsWrittenWholeOrNotAtAll) {
    write("old.sunder", "old");
    expect_failure({"bake", "absent.obj", "-o", "old.sunder"}, 1, {"absent.obj"});
    expect_failure({"bake", "old.sunder", "-o", "old.sunder"}, 1, {"also an input"});
    expect_failure({"bake", "open.obj", "-o", "absent/a.sunder"}, 1, {"absent/a.sunder"});
    expect_failure({"bake", "open.obj", "-o", "a.glb"}, 2, {"name it .sunder"});
    expect_failure({"shatter", "open.obj", "-o", "a.sunder"}, 2, {"name it .glb"});
    expect_failure({"bake", "open.obj"}, 2, {"--output"});
    EXPECT_EQ(read("old.sunder"), "old");
    EXPECT_EQ(files(), Words({"old.sunder", "open.obj"}));
}

TEST_F(StoredModel, ABadFileIsRefused) {
    report({"bake", "open.obj", "-o", "good.sunder"});
    const std::string good = read("good.sunder");
    const auto expect_refused = [this](const std::string& bytes, const std::string& cause) {
        write("bad.sunder", bytes);
        expect_failure({"shatter", "bad.sunder", "-o", "out.glb"}, 1, {"bad.sunder: ", cause});
    };
    std::string flipped = good;
    flipped[good.size() / 2] ^= 1;
    std::string newer = good;
    ++newer[8];
    expect_refused(flipped, "corrupt");
    expect_refused(good.substr(0, good.size() / 2), "truncated");
    expect_refused(newer, "release");
    expect_refused(cube_obj, "not");
    expect_refused("", "is empty");

    std::filesystem::resize_file(folder() / "bad.sunder", (std::uintmax_t{2} << 30U) + 1);
    expect_failure({"inspect", "bad.sunder"}, 1, {"bad.sunder", "2 GiB"});
}

}  // namespace
}  // namespace sunder::cli_test
