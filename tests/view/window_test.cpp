// The real window, on a virtual display, under keys and clicks.
#include "view/viewer.hpp"

namespace sunder::app::view::test {
namespace {

/// What the viewer printed. Its window is 640 by 480, in the display's corner. See drive_window.sh for the steps.
std::string drive(const tools::ScratchFolder& folder, const Words& arguments, const Words& steps) {
    Words words{"xvfb-run", "--auto-servernum", "--server-args=-screen 0 800x600x24"};
    words.emplace_back(SUNDER_SOURCE_DIR "/tests/view/drive_window.sh");
    words.insert(words.end(), {SUNDER_VIEW_BINARY, "--width", "640", "--height", "480"});
    words.insert(words.end(), arguments.begin(), arguments.end());
    words.emplace_back("--");
    words.insert(words.end(), steps.begin(), steps.end());
    const tools::Finished finished = tools::run_program(words, folder.path());
    EXPECT_EQ(finished.status, 0) << finished.out << finished.err;
    return finished.out;
}

// One test, since two displays that start together may take the same number.
TEST(Window, TakesKeysAndClicks) {
    const tools::ScratchFolder folder;
    const std::string from_menu =
        drive(folder, {},
              {"key 2", "await opened sever", "mousemove 10 200 key 1", "await projectile: missed",
               "mousemove 320 180 click 1", "await gave way", "key r g", "await 6 pieces", "key 5", "await blast: "});
    EXPECT_THAT(from_menu, testing::ContainsRegex("projectile: [0-9]+ bonds reached, [1-9][0-9]* gave way"));
    EXPECT_THAT(from_menu, testing::ContainsRegex("blast: 5 bonds reached, 5 gave way; 5 pieces came loose"));
    EXPECT_THAT(from_menu, testing::ContainsRegex("sever: frames=[1-9][0-9]* digest="));

    // The pointer starts over the panel, which keeps clicks until a frame has seen it leave. So the export comes first.
    const std::string own_model = drive(folder, {"builtin:bust", "--pieces", "8"},
                                        {"mousemove 320 250 key e", "await written to", "click 1", "await bore: "});
    EXPECT_THAT(own_model, testing::ContainsRegex("bore: [1-9][0-9]* plugs thrown out; nothing new came loose"));
    EXPECT_THAT(files_in(folder.path()), testing::Contains("bust_pieces.glb"));
}

}  // namespace
}  // namespace sunder::app::view::test
