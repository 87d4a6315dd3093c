// Rules about the source tree itself.
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

namespace sunder::test {
namespace {

namespace fs = std::filesystem;

struct Layer {
    std::string folder;
    std::vector<std::string> may_include;  ///< How an include may start, besides the standard library's.
};

const std::vector<Layer>& layers() {
    static const std::vector<Layer> table{
        {"include/sunder", {"sunder/"}},
        {"src/math", {"sunder/vector.hpp", "math/"}},
        {"src/geometry", {"sunder/", "math/", "geometry/"}},
        {"src/bake", {"sunder/", "math/", "geometry/", "bake/"}},
        {"src/modes", {"sunder/modes.hpp", "math/", "modes/"}},
        {"src/damage", {"sunder/", "math/", "geometry/", "bake/", "modes/", "damage/"}},
        {"src/blood",
         {"math/", "blood/", "sunder/blood", "sunder/bleeding.hpp", "sunder/feel.hpp", "sunder/pools.hpp",
          "sunder/pose.hpp", "sunder/ribbons.hpp", "sunder/spatter.hpp", "sunder/wound.hpp"}},
        {"src/decal", {"math/", "decal/", "sunder/decals.hpp"}},
        {"adapters/rigid", {"sunder/", "rigid/"}},
        {"adapters/bullet", {"sunder/", "rigid/", "bullet/", "btBullet", "BulletCollision/", "LinearMath/"}},
        {"adapters/jolt", {"sunder/", "rigid/", "jolt/", "Jolt/"}},
        {"bindings/c/include", {"sunder/c/", "stddef.h", "stdint.h"}},
        {"apps/script", {"sunder/", "script/", "nlohmann/"}},
        {"apps/common", {"sunder/", "script/", "common/", "CLI/", "fmt/", "nlohmann/", "unistd.h", "io.h"}},
        {"apps/cli",
         {"sunder/", "script/", "common/", "cli/", "CLI/", "fmt/", "nlohmann/", "sys/", "unistd.h", "malloc.h"}},
        {"apps/view/stage",
         {"sunder/", "script/", "common/", "view/vectors", "view/failure", "view/stage/", "glm/", "btBullet"}},
        {"apps/view/demos",
         {"sunder/", "script/", "common/", "view/vectors", "view/failure", "view/embedded", "view/stage/",
          "view/demos/", "glm/", "fmt/"}},
        {"apps/view/draw",
         {"sunder/", "view/vectors", "view/failure", "view/embedded", "view/stage/", "view/demos/", "view/draw/",
          "glm/", "fmt/", "epoxy/", "stb_"}},
        {"apps/view/show",
         {"sunder/", "script/", "common/", "view/", "fmt/", "CLI/", "nlohmann/", "epoxy/", "GLFW/", "imgui.h",
          "backends/imgui", "stb_", "fcntl.h", "spawn.h", "sys/", "unistd.h"}},
    };
    return table;
}

struct Line {
    fs::path file;
    std::string text;
};

std::vector<Line> lines_under(const std::string& folder) {
    std::vector<Line> lines;
    for (const auto& entry : fs::recursive_directory_iterator(fs::path(SUNDER_SOURCE_DIR) / folder)) {
        const fs::path extension = entry.path().extension();
        if (extension != ".hpp" && extension != ".cpp" && extension != ".h") continue;
        std::ifstream file(entry.path());
        for (std::string text; std::getline(file, text);) {
            lines.push_back({entry.path(), text});
        }
    }
    return lines;
}

/// Empty if the line is no include, or is one of the standard library's, which have no dot.
std::string included_by(const std::string& line) {
    if (!line.starts_with("#include ") || line.find('.') == std::string::npos) return {};
    return line.substr(10, line.find_first_of("\">", 10) - 10);
}

bool is_allowed(const Layer& layer, const std::string& header) {
    const bool is_core = layer.folder.starts_with("src/") || layer.folder.starts_with("include/");
    const bool is_adapter =
        header == "sunder/rigid.hpp" || header == "sunder/bullet.hpp" || header == "sunder/jolt.hpp";
    if (header.find("..") != std::string::npos) return false;
    if (is_core && (is_adapter || header.starts_with("sunder/io/"))) return false;
    return std::any_of(layer.may_include.begin(), layer.may_include.end(),
                       [&](const std::string& start) { return header.starts_with(start); });
}

TEST(Layout, IncludesRunOneWay) {
    for (const Layer& layer : layers()) {
        const std::vector<Line> lines = lines_under(layer.folder);
        EXPECT_FALSE(lines.empty()) << layer.folder;
        for (const Line& line : lines) {
            const std::string header = included_by(line.text);
            EXPECT_TRUE(header.empty() || is_allowed(layer, header)) << line.file << " includes " << header;
        }
    }
}

TEST(Layout, AnIncludeThatRunsTheWrongWayIsNoticed) {
    const Layer& geometry = layers()[2];
    EXPECT_TRUE(is_allowed(geometry, included_by("#include \"math/vec.hpp\"")));
    EXPECT_FALSE(is_allowed(geometry, included_by("#include \"bake/piece.hpp\"")));
    EXPECT_FALSE(is_allowed(geometry, included_by("#include \"math/../bake/piece.hpp\"")));
    EXPECT_FALSE(is_allowed(geometry, included_by("#include <sunder/io/model.hpp>")));
    EXPECT_FALSE(is_allowed(geometry, included_by("#include <sunder/bullet.hpp>")));
    EXPECT_FALSE(is_allowed(geometry, included_by("#include <sunder/jolt.hpp>")));
}

TEST(Layout, EveryFolderOfTheCoreAndEveryAdapterHasARule) {
    for (const std::string parent : {"src", "adapters"}) {
        for (const auto& entry : fs::directory_iterator(fs::path(SUNDER_SOURCE_DIR) / parent)) {
            const std::string folder = parent + "/" + entry.path().filename().string();
            const auto is_it = [&](const Layer& layer) { return layer.folder == folder; };
            EXPECT_TRUE(!entry.is_directory() || std::any_of(layers().begin(), layers().end(), is_it)) << folder;
        }
    }
}

TEST(Layout, IoAndTheCApiUseThePublicApiAlone) {
    std::vector<Line> lines = lines_under("io");
    for (const Line& line : lines_under("bindings/c")) {
        lines.push_back(line);
    }
    for (const Line& line : lines) {
        for (const char* folder : {"math/", "geometry/", "bake/", "damage/", "script/", "cli/", ".."}) {
            EXPECT_FALSE(included_by(line.text).starts_with(folder)) << line.file << ": " << line.text;
        }
    }
}

TEST(Layout, TheCoreAvoidsWhatDiffersBetweenPlatforms) {
    const std::vector<std::string> banned{"std::sin",  "std::cos",   "std::tan",    "std::exp",  "std::log",
                                          "std::pow",  "std::cbrt",  "std::fma",    "std::atan", "std::acos",
                                          "std::asin", "std::hypot", "<random>",    "unordered", "nth_element",
                                          " long ",    "std::round", "thread_local"};
    for (const Line& line : lines_under("src")) {
        const std::string code = line.text.substr(0, line.text.find("//"));
        for (const std::string& word : banned) {
            EXPECT_EQ(code.find(word), std::string::npos) << line.file << ": " << line.text;
        }
    }
}

}  // namespace
}  // namespace sunder::test
