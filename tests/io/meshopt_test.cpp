// KHR_meshopt_compression. The system's meshoptimizer may be too old to encode it, so the streams are given here.
#include "gltf_file.hpp"

namespace sunder::io::testing {
namespace {

constexpr int vertex_count = 48;

// From meshoptimizer 1.3, at its highest level. Between them they have each of the three kinds of difference.
const std::string encoded_positions =
    "oTVqnwC4/0j19lxbUXt8UlxbUif5zc5c19XXSEfVzZMkzkjr6+vpALj/4Sgoj4+4FBS4j4+4J/nMzI+jo6Ph4aPMkyTM4VFRUVEAAP965OMAQk"
    "Gi8vFewsFelJNEgH8ugH8wgH8wamkuVFMsQD8YQD8WQD8YQD8YQD8CP1VAAH9+fQBs2/////////////+2bf/////////////btv//////////"
    "////AD64zU8opOFlFJD1eQB69o8TZuKjJ1DOtz0+uM1PKKThZRSQ9XkAevaPE2bioydQAAoeNEZecISarsTW7P/r1cOtmYNvXUUzHQkKHjRGXn"
    "CEmq7E1uz/69XDrZmDb11FJQAAiCKKiqquBCJCJCRCQkREAAAAAAAAAAAAAAAAAAAAAAAAAMhCASIA";
const std::string encoded_colors =
    "oburACkrKysrKSsrKykrKysrKykrKysrKSsrKykrKykrKyspKysrKykrKyspKysrKykrAFhWWFhWWFZYVlhWWFZYVlhWWFZYWFZYVlhWWFhWWF"
    "ZYVlhWWFhWWFZYVlhYVlhWAIGBg4OBgYGDgYGBg4GDgYGBg4GDgYGDgYGBg4GBg4GBgYOBg4GBg4GBgYODgYGBAAAAAAAAAAAAAAAAAAD/CAD+"
    "/wb/DwEB";

class Meshopt : public InFolder {
protected:
    Meshopt() {
        add_stream("POSITION", encoded_positions, 12, {{"componentType", 5126}, {"type", "VEC3"}});
        add_stream("COLOR_0", encoded_colors, 8, {{"componentType", 5123}, {"type", "VEC4"}, {"normalized", true}});
        stream(1)["filter"] = "COLOR";
    }

    Json& stream(std::size_t view) { return json["bufferViews"][view]["extensions"]["KHR_meshopt_compression"]; }

    Json json = Json::parse(R"({"asset": {"version": "2.0"}, "extensionsRequired": ["KHR_meshopt_compression"],
        "buffers": [{"byteLength": 576, "extensions": {"KHR_meshopt_compression": {"fallback": true}}}]})");

private:
    void add_stream(const char* semantic, const std::string& base64, int stride, Json accessor) {
        const std::size_t view = json["buffers"].size() - 1;
        const std::size_t size = base64.size() / 4 * 3;
        json["buffers"].push_back({{"byteLength", size}, {"uri", "data:;base64," + base64}});
        json["bufferViews"][view] = {{"buffer", 0}, {"byteLength", stride * vertex_count}};
        stream(view) = {{"buffer", view + 1},
                        {"byteLength", size},
                        {"byteStride", stride},
                        {"count", vertex_count},
                        {"mode", "ATTRIBUTES"}};
        accessor.update({{"bufferView", view}, {"count", vertex_count}});
        json["accessors"].push_back(accessor);
        json["meshes"][0]["primitives"][0]["attributes"][semantic] = view;
    }
};

TEST_F(Meshopt, DecodesVersion1AndTheColourFilter) {
    const Model model = read("a.gltf", json.dump());
    const Part& part = model.parts.at(0);
    ASSERT_EQ(part.indices.size(), vertex_count);
    for (int i = 0; i < vertex_count; ++i) {
        const int triangle = i / 3;
        const Vec3 position{static_cast<float>(triangle * 0.37 + (i % 3 == 1 ? 1 : 0)), i % 3 == 2 ? 1.5F : 0,
                            static_cast<float>(100 + i * i * 0.01)};
        EXPECT_EQ(part.positions[part.indices[i]], position);
        const Vec4 color = part.color_sets.at(0)[part.indices[i]];
        EXPECT_NEAR(color.x, i / 47.0, 1e-3);
        EXPECT_NEAR(color.y, 1 - i / 47.0, 1e-3);
        EXPECT_NEAR(color.z, 0.25, 1e-3);
        EXPECT_EQ(color.w, 1);
    }
}

TEST_F(Meshopt, RefusesAStreamThatIsCutShort) {
    for (std::size_t size = 1; size < encoded_positions.size() / 4 * 3; ++size) {
        stream(0)["byteLength"] = size;
        expect_refused("a.gltf", json.dump(), "meshopt data that is damaged");
    }
}

}  // namespace
}  // namespace sunder::io::testing
