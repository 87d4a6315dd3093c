// Rules about the source tree itself.
#include <gtest/gtest.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <fstream>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace sunder::test {
namespace {

namespace fs = std::filesystem;

struct Layer {
    std::string folder;
    std::vector<std::string> may_include;  ///< How an include may start, besides the standard library's.
    std::vector<std::string> but_not{};
};

/// The folders of src/ from the bottom up, each with the public headers that it adds. A folder includes only from
/// itself and from those before it.
std::vector<Layer> stacked_layers() {
    std::vector<Layer> stack{
        {"base", {"sunder/result.hpp", "sunder/services.hpp", "sunder/thread_pool.hpp"}},
        {"math", {"sunder/vector.hpp"}},
        {"serial", {}},
        {"geometry", {"sunder/audit.hpp", "sunder/part.hpp"}},
        {"subject", {"sunder/bake.hpp", "sunder/interior.hpp", "sunder/options.hpp"}},
        {"hollow", {}},
        {"repair", {"sunder/report.hpp"}},
        {"piece", {"sunder/bond.hpp", "sunder/fragment.hpp"}},
        {"bonds", {}},
        {"fracture", {"sunder/cell.hpp", "sunder/cut.hpp"}},
        {"mesh", {"sunder/mesh.hpp"}},
        {"rough", {}},
        {"asset", {"sunder/assembly.hpp", "sunder/asset.hpp"}},
        {"bake", {}},
        {"body/state", {"sunder/", "modes/", "stress/"}},
        {"body/query", {}},
        {"body/pose", {}},
        {"body/structure", {}},
        {"body/resolve", {}},
        {"body/apply", {}},
        {"body/save", {}},
        {"body", {}},
        {"rigid", {}},
        {"scene", {"blood/", "decal/"}},
    };
    std::vector<std::string> below;
    for (Layer& layer : stack) {
        below.push_back(layer.folder + "/");
        below.insert(below.end(), layer.may_include.begin(), layer.may_include.end());
        layer = {"src/" + layer.folder, below};
    }
    return stack;
}

std::vector<Layer> layers() {
    std::vector<Layer> table{
        {"include/sunder", {"sunder/"}},
        {"src/modes", {"sunder/modes.hpp", "base/", "math/", "modes/"}},
        {"src/stress", {"base/", "math/", "stress/"}},
        {"src/blood",
         {"base/", "math/", "serial/", "blood/", "sunder/blood", "sunder/bleeding.hpp", "sunder/feel.hpp",
          "sunder/pools.hpp", "sunder/pose.hpp", "sunder/ribbons.hpp", "sunder/spatter.hpp", "sunder/wound.hpp"}},
        {"src/decal", {"base/", "math/", "serial/", "decal/", "sunder/decals.hpp"}},
        {"io/rig", {"sunder/", "math/vec.hpp"}},
        {"io/include", {"sunder/"}},
        {"io/src",
         {"sunder/", "fbx/", "formats/", "glb/", "gltf/", "math/aabb.hpp", "transform.hpp", "draco/", "fast_float/",
          "meshoptimizer.h", "nlohmann/", "stb_", "tiny_gltf.h", "fcntl.h", "sys/", "unistd.h"}},
        {"adapters/driver", {"sunder/", "rigid/", "driver/"}},
        {"adapters/bullet", {"sunder/", "rigid/", "driver/", "bullet/", "btBullet", "BulletCollision/", "LinearMath/"}},
        {"adapters/jolt", {"sunder/", "rigid/", "driver/", "jolt/", "Jolt/"}},
        {"bindings/c/include", {"sunder/c/", "stddef.h", "stdint.h"}},
        {"bindings/c/src", {"sunder/"}, {"sunder/io/", "sunder/bullet", "sunder/jolt"}},
        {"bindings/js/wasm", {"sunder/sunder.h", "malloc.h"}},
        {"apps/script", {"sunder/", "script/", "fast_float/", "nlohmann/"}, {"sunder/bullet", "sunder/jolt"}},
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
          "glm/", "fmt/", "epoxy/"}},
        {"apps/view/show",
         {"sunder/", "script/", "common/", "view/", "fmt/", "CLI/", "nlohmann/", "epoxy/", "GLFW/", "imgui.h",
          "backends/imgui", "stb_", "fcntl.h", "spawn.h", "sys/", "unistd.h"}},
        {"examples", {"sunder/", "btBullet", "Jolt/"}},
    };
    const std::vector<Layer> stack = stacked_layers();
    table.insert(table.end(), stack.begin(), stack.end());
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
    if (!line.starts_with("#include ")) return {};
    const std::string header = line.substr(10, line.find_first_of("\">", 10) - 10);
    return header.find('.') == std::string::npos ? std::string() : header;
}

bool is_allowed(const Layer& layer, const std::string& header) {
    const bool is_core = layer.folder.starts_with("src/") || layer.folder.starts_with("include/");
    const bool is_adapter = header == "sunder/bullet.hpp" || header == "sunder/jolt.hpp";
    if (header.find("..") != std::string::npos) return false;
    if (is_core && (is_adapter || header.starts_with("sunder/io/") || header.ends_with(".h"))) return false;
    const auto starts_it = [&](const std::string& start) { return header.starts_with(start); };
    return std::ranges::any_of(layer.may_include, starts_it) && std::ranges::none_of(layer.but_not, starts_it);
}

/// A header of the layer's own, named from beside its includer or from the layer's folder.
bool is_own(const Layer& layer, const Line& line, const std::string& header) {
    return header.find('/') == std::string::npos && (fs::exists(line.file.parent_path() / header) ||
                                                     fs::exists(fs::path(SUNDER_SOURCE_DIR) / layer.folder / header));
}

TEST(Layout, IncludesRunOneWay) {
    for (const Layer& layer : layers()) {
        const std::vector<Line> lines = lines_under(layer.folder);
        EXPECT_FALSE(lines.empty()) << layer.folder;
        for (const Line& line : lines) {
            const std::string header = included_by(line.text);
            EXPECT_TRUE(header.empty() || is_own(layer, line, header) || is_allowed(layer, header))
                << line.file << " includes " << header;
        }
    }
}

TEST(Layout, AnIncludeThatRunsTheWrongWayIsNoticed) {
    const std::vector<Layer> table = layers();
    const Layer& geometry = *std::ranges::find(table, "src/geometry", &Layer::folder);
    const Layer& resolve = *std::ranges::find(table, "src/body/resolve", &Layer::folder);
    EXPECT_TRUE(is_allowed(resolve, included_by("#include \"body/query/rays.hpp\"")));
    EXPECT_FALSE(is_allowed(resolve, included_by("#include \"body/apply/journal.hpp\"")));
    EXPECT_TRUE(is_allowed(geometry, included_by("#include \"math/vec.hpp\"")));
    EXPECT_FALSE(is_allowed(geometry, included_by("#include \"piece/piece.hpp\"")));
    EXPECT_FALSE(is_allowed(geometry, included_by("#include \"math/../piece/piece.hpp\"")));
    EXPECT_FALSE(is_allowed(geometry, included_by("#include <sunder/io/model.hpp>")));
    EXPECT_FALSE(is_allowed(geometry, included_by("#include <sunder/bullet.hpp>")));
    EXPECT_FALSE(is_allowed(geometry, included_by("#include <sunder/jolt.hpp>")));
}

TEST(Layout, EveryFolderOfTheProductHasARule) {
    for (const std::string parent : {"src", "src/body", "io", "adapters", "bindings", "apps", "apps/view"}) {
        for (const auto& entry : fs::directory_iterator(fs::path(SUNDER_SOURCE_DIR) / parent)) {
            const std::string folder = parent + "/" + entry.path().filename().string();
            const auto is_in_it = [&](const Layer& layer) { return layer.folder.starts_with(folder); };
            EXPECT_TRUE(!entry.is_directory() || std::ranges::any_of(layers(), is_in_it) || lines_under(folder).empty())
                << folder;
        }
    }
}

TEST(Layout, EachHeaderOfTheCoreOpensWithWhatItIsFor) {
    for (const char* folder : {"include", "src"}) {
        std::set<fs::path> seen;
        for (const Line& line : lines_under(folder)) {
            const bool is_first = seen.insert(line.file).second;
            const bool has_header =
                line.file.extension() == ".cpp" && fs::exists(fs::path(line.file).replace_extension(".hpp"));
            EXPECT_TRUE(!is_first || has_header || line.text.starts_with("// ")) << line.file;
        }
    }
}

/// The names in a line of code, less its comment and its strings.
std::set<std::string> words_of(const std::string& line) {
    std::set<std::string> words;
    std::string word;
    bool is_in_string = false;
    for (const char letter : line.substr(0, line.find("//")) + ' ') {
        is_in_string = is_in_string != (letter == '"');
        if (!is_in_string && (std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_')) {
            word += letter;
        } else {
            words.insert(std::exchange(word, {}));
        }
    }
    return words;
}

TEST(Layout, TheCoreAvoidsWhatDiffersBetweenPlatforms) {
    const std::vector<std::string> banned_text{"std::sin", "std::cos",   "std::tan", "std::exp",
                                               "std::log", "std::round", "<random>", "unordered"};
    const std::vector<std::string> banned_words{"sinf", "cosf",  "tanf",  "expf",        "logf", "pow",         "powf",
                                                "cbrt", "cbrtf", "fma",   "fmaf",        "fmod", "atan",        "atan2",
                                                "acos", "asin",  "hypot", "nth_element", "long", "thread_local"};
    for (const char* folder : {"include", "src"}) {
        for (const Line& line : lines_under(folder)) {
            const std::string code = line.text.substr(0, line.text.find("//"));
            const std::set<std::string> words = words_of(code);
            const auto is_in_code = [&](const std::string& text) { return code.find(text) != std::string::npos; };
            const auto is_a_word = [&](const std::string& word) { return words.contains(word); };
            EXPECT_TRUE(std::ranges::none_of(banned_text, is_in_code) && std::ranges::none_of(banned_words, is_a_word))
                << line.file << ": " << line.text;
        }
    }
}

}  // namespace
}  // namespace sunder::test
