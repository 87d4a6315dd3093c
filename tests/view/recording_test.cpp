// sunder-view --record, with no display.
#include "view/viewer.hpp"

#include <nlohmann/json.hpp>

#include <fstream>

namespace sunder::app::view::test {
namespace {

Words small(Words arguments) {
    arguments.insert(arguments.end(), {"--width", "240", "--height", "160"});
    return arguments;
}

class EachDemo : public testing::TestWithParam<std::string> {};

TEST_P(EachDemo, RecordsFramesThatChangeAndEndsTheSameTwice) {
    const tools::ScratchFolder folder;
    const auto record = [&](const char* out) {
        Words arguments = small({GetParam(), "--record", out, "--stride", "50", "--no-text", "--json"});
        // Its script is long, and another test plays the whole of it.
        if (GetParam() == "range") arguments.insert(arguments.end(), {"--ticks", "200"});
        // So is this one's. Other tests bring its buildings down.
        if (GetParam() == "collapse") arguments.insert(arguments.end(), {"--ticks", "31", "--stride", "10"});
        return run_viewer(folder, arguments);
    };
    const tools::Finished first = record("first");
    ASSERT_EQ(first.status, 0) << first.err;
    auto report = nlohmann::json::parse(first.out);
    auto again = nlohmann::json::parse(record("second").out);
    EXPECT_EQ(report.at("ms").size(), 4U);
    report.erase("ms");
    again.erase("ms");
    EXPECT_EQ(again, report);

    EXPECT_LE(report.at("most_draws").get<int>(), 80);
    EXPECT_THAT(report.at("log").dump(), Not(HasSubstr("missed")));
    const Words names = files_in(folder / "first");
    ASSERT_EQ(names.size(), report.at("frames").get<std::size_t>());
    ASSERT_GE(names.size(), 4U);
    const auto start = read_frame(folder / "first" / names[0]);
    std::size_t most_changed = 0;
    for (const std::string& name : names) {
        const auto frame = read_frame(folder / "first" / name);
        EXPECT_GT(frame.color_count(), 300U) << name;
        most_changed = std::max(most_changed, pixels_changed(start, frame));
    }
    EXPECT_GT(most_changed, 100U);
}

INSTANTIATE_TEST_SUITE_P(Recording, EachDemo, testing::ValuesIn(demo_names()),
                         [](const auto& demo) { return demo.param; });

TEST(Recording, CarnageLasts382Frames) {
    const tools::ScratchFolder folder;
    const tools::Finished finished = run_viewer(folder, small({"carnage", "--record", "out", "--stride", "381"}));
    EXPECT_EQ(files_in(folder / "out").size(), 2U) << finished.err;
    EXPECT_THAT(run_viewer(folder, small({"carnage", "--record", "last", "--stride", "382"})).out,
                HasSubstr("frames=1 "));
}

TEST(Recording, EndsWithItsLineWhateverTheSizeOrThePace) {
    const tools::ScratchFolder folder;
    const auto digest_and_counts = [&](const Words& arguments) {
        const std::string line = run_viewer(folder, arguments).out;
        EXPECT_THAT(line, testing::MatchesRegex("carnage: frames=[0-9]+ digest=[0-9a-f]{16} wounds=[1-9][0-9]* "
                                                "stains=[1-9][0-9]* pools=[1-9][0-9]*\n"));
        return line.substr(std::min(line.find("digest"), line.size()));
    };
    EXPECT_EQ(digest_and_counts(small({"carnage", "--record", "a", "--ticks", "90", "--stride", "45"})),
              digest_and_counts({"carnage", "--record", "b", "--ticks", "90", "--fps", "2", "--width", "64"}));
    EXPECT_EQ(files_in(folder / "a").size(), 2U);
    EXPECT_EQ(files_in(folder / "b").size(), 3U);
    EXPECT_EQ(read_frame(folder / "b" / "frame_00000.png").width, 64);
}

TEST(Recording, MakesAGifAndAnMp4OfAnyName) {
    const tools::ScratchFolder folder;
    for (const std::string name : {"./-y a:b%d.GIF", "./it's; odd.mp4"}) {
        const Words arguments{"explode", "--record", name, "--ticks", "60", "--stride", "10"};
        const tools::Finished finished = run_viewer(folder, small(arguments));
        ASSERT_EQ(finished.status, 0) << finished.err;
        const tools::Finished probed =
            tools::run_program({"ffprobe", "-v", "error", "-count_frames", "-show_entries",
                                "stream=width,height,nb_read_frames", "-of", "csv=p=0", "file:" + name},
                               folder.path());
        EXPECT_EQ(probed.out, "240,160,6\n") << name << probed.err;
    }
    EXPECT_EQ(files_in(folder.path()).size(), 2U);
}

TEST(Recording, AGifHasNoMoreColorsThanItIsGiven) {
    const tools::ScratchFolder folder;
    const tools::Finished finished =
        run_viewer(folder, small({"explode", "--record", "a.gif", "--ticks", "1", "--colors", "24"}));
    ASSERT_EQ(finished.status, 0) << finished.err;
    EXPECT_THAT(read_frame(folder / "a.gif").color_count(), testing::AllOf(testing::Gt(12U), testing::Le(24U)));
}

TEST(Recording, ToursAModelAndPlaysAScript) {
    const tools::ScratchFolder folder;
    const tools::Finished toured =
        run_viewer(folder, small({"builtin:bust", "--pieces", "12", "--record", "a", "--stride", "400", "--json"}));
    EXPECT_THAT(toured.out, testing::AllOf(HasSubstr("bore: "), HasSubstr("slice: "), HasSubstr("blast: ")));

    std::ofstream(folder / "cut.json") << R"({"model": "builtin:bust", "bake": {"pieces": 2},
        "events": [{"tick": 3, "slice": {"at": [0, 0.2, 0], "normal": [0, 1, 0]}}]})";
    const tools::Finished played = run_viewer(folder, small({"cut.json", "--record", "b", "--stride", "99", "--json"}));
    EXPECT_THAT(played.out, HasSubstr("1 piece came loose"));
}

void expect_refusal(const Words& arguments, const Words& settings, int status, const std::string& text) {
    const tools::ScratchFolder folder;
    const tools::Finished finished = run_viewer(folder, arguments, settings);
    EXPECT_EQ(finished.status, status);
    EXPECT_THAT(finished.err, HasSubstr(text));
    EXPECT_EQ(std::count(finished.err.begin(), finished.err.end(), '\n'), 1) << finished.err;
    EXPECT_EQ(finished.out, "");
    EXPECT_THAT(files_in(folder.path()), testing::IsEmpty());
}

// The model is not there, so each of these is noticed before it is read.
TEST(Recording, NamesWhatTheMachineLacksBeforeAnyWork) {
    expect_refusal({"absent.glb"}, {}, 1, "--record");
    expect_refusal({"absent.glb", "--record", "a.gif"}, {"PATH=/nowhere"}, 1, "install the package ffmpeg");
    expect_refusal({"absent.glb", "--record", "a"}, {"__EGL_VENDOR_LIBRARY_FILENAMES=/nowhere"}, 1, "libegl-mesa0");
}

TEST(Recording, RefusesBadInputAndLeavesNothing) {
    expect_refusal({"absent.glb", "--record", "a.gif"}, {}, 1, "absent.glb");
    expect_refusal({"builtin:mannequin", "--animation", "trot", "--record", "a"}, {}, 1, "walk");
    expect_refusal({"carnege", "--record", "a"}, {}, 1, "carnage");
    expect_refusal({"sever", "--record", "no/such/a.gif"}, {}, 1, "cannot be written");
    expect_refusal({"sever", "--record", "a.avi"}, {}, 2, ".mp4");
    expect_refusal({"sever", "--record", "a", "--stride", "0"}, {}, 2, "--stride");
    expect_refusal({"sever", "--pieces", "3"}, {}, 2, "--pieces");
    expect_refusal({"--record", "a"}, {}, 2, "needs a demo");
}

}  // namespace
}  // namespace sunder::app::view::test
