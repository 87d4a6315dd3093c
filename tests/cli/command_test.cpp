#include "cli/command_test.hpp"

#include "script/shapes.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>

namespace sunder::cli_test {
namespace {

template <class T>
std::string bytes_of(const std::vector<T>& items) {
    return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T)};
}

constexpr std::string_view cube_gltf = R"({
    "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
    "accessors": [
        {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 24, "min": [0, 0, 0], "max": [1, 1, 1]},
        {"bufferView": 1, "componentType": 5125, "type": "SCALAR", "count": 36}],
    "bufferViews": [{"buffer": 0, "byteLength": 288}, {"buffer": 0, "byteOffset": 288, "byteLength": 144}],
    "buffers": [{"uri": "cube.bin", "byteLength": 432}]})";

}  // namespace

Finished CommandTest::run(Words arguments) const {
    arguments.insert(arguments.begin(), SUNDER_BINARY);
    return tools::run_program(arguments, folder_.path());
}

Finished CommandTest::run_limited(const std::string& limit, Words arguments) const {
    arguments.insert(arguments.begin(), {"sh", "-c", "ulimit " + limit + R"( && exec "$0" "$@")", SUNDER_BINARY});
    return tools::run_program(arguments, folder_.path());
}

Json CommandTest::report(Words arguments) const {
    arguments.emplace_back("--json");
    const Finished finished = run(arguments);
    EXPECT_EQ(finished.status, 0) << finished.err;
    return Json::parse(finished.out);
}

void CommandTest::expect_failure(const Words& arguments, int status, const Words& texts) const {
    SCOPED_TRACE(testing::PrintToString(arguments));
    const Finished finished = run(arguments);
    EXPECT_EQ(finished.status, status);
    EXPECT_EQ(finished.out, "");
    EXPECT_THAT(finished.err, testing::MatchesRegex("sunder: [^\n]+\n"));
    for (const std::string& text : texts) {
        EXPECT_THAT(finished.err, testing::HasSubstr(text));
    }
}

void CommandTest::write(const std::string& name, const std::string& bytes) const {
    std::filesystem::create_directories((folder_ / name).parent_path());
    std::ofstream(folder_ / name, std::ios::binary) << bytes;
}

std::string CommandTest::read(const std::string& name) const {
    return tools::read_file(folder_ / name);
}

void CommandTest::write_cubes(const std::string& name, const std::string& nodes) const {
    const script::Shape cube = script::box_shape({0.5F, 0.5F, 0.5F}, {0.5F, 0.5F, 0.5F});
    write("cube.bin", bytes_of(cube.positions) + bytes_of(cube.indices));
    Json gltf = Json::parse(cube_gltf);
    gltf["nodes"] = Json::parse(nodes);
    write(name, gltf.dump());
}

Json CommandTest::read_glb(const std::string& name) const {
    const std::string bytes = read(name);
    if (!bytes.starts_with("glTF") || bytes.size() < 20) throw std::runtime_error(name + " is not a GLB");
    std::uint32_t length = 0;
    std::memcpy(&length, &bytes[12], sizeof(length));
    return Json::parse(bytes.substr(20, length));
}

Words CommandTest::files(const std::string& folder) const {
    Words names;
    for (const auto& entry : std::filesystem::directory_iterator(folder_ / folder)) {
        names.push_back(entry.path().filename().string());
    }
    std::sort(names.begin(), names.end());
    return names;
}

Json column(const Json& rows, const std::string& key) {
    Json values = Json::array();
    for (const Json& row : rows) {
        values.push_back(row.at(key));
    }
    return values;
}

std::vector<Json> fragment_nodes(const Json& glb) {
    std::vector<Json> nodes;
    for (const Json& node : glb.at("nodes")) {
        if (node.contains("/extras/sunder/fragment"_json_pointer)) nodes.push_back(node);
    }
    return nodes;
}

const Json& primitives_of(const Json& glb, const Json& fragment) {
    const Json& child = glb.at("nodes").at(fragment.at("children").at(0).get<std::size_t>());
    return glb.at("meshes").at(child.at("mesh").get<std::size_t>()).at("primitives");
}

}  // namespace sunder::cli_test
