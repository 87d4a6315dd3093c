// A glTF file that a test can put together, damage, or take apart.
#pragma once

#include "support.hpp"

#include <nlohmann/json.hpp>

#include <cstdint>
#include <cstring>
#include <string>
#include <type_traits>
#include <vector>

namespace sunder::io::testing {

using Json = nlohmann::json;

struct GltfFile {
    Json json = Json::parse(R"({"asset": {"version": "2.0"}})");
    std::string binary;

    /// A unit square in the plane z = 0, as one indexed primitive on one node. Accessor 0 has its positions.
    static GltfFile square() {
        GltfFile file;
        file.primitive()["attributes"]["POSITION"] = file.add<float>("VEC3", {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0});
        file.primitive()["indices"] = file.add<std::uint16_t>("SCALAR", {0, 1, 2, 0, 2, 3});
        file.json["nodes"][0] = {{"mesh", 0}, {"name", "square"}};
        file.json["scenes"][0]["nodes"] = {0};
        return file;
    }

    static GltfFile from_glb(const std::string& bytes) {
        std::uint32_t size = 0;
        std::memcpy(&size, &bytes.at(12), sizeof(size));
        return {Json::parse(bytes.substr(20, size)), bytes.substr(std::min<std::size_t>(bytes.size(), 28 + size))};
    }

    Json& primitive() { return json["meshes"][0]["primitives"][0]; }

    std::size_t add_view(const std::string& bytes) {
        json["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", binary.size()}, {"byteLength", bytes.size()}});
        binary += bytes;
        binary.resize((binary.size() + 3) / 4 * 4);
        json["buffers"][0]["byteLength"] = binary.size();
        return json["bufferViews"].size() - 1;
    }

    /// Returns the index of a new accessor.
    template <class T>
    std::size_t add(const std::string& type, const std::vector<T>& values, bool normalized = false) {
        int component = 5120 + 2 * static_cast<int>(sizeof(T) - 1) + (std::is_unsigned_v<T> ? 1 : 0);
        if (sizeof(T) == 4) component = std::is_floating_point_v<T> ? 5126 : 5125;
        const std::size_t view = add_view(bytes_of(values));
        json["accessors"].push_back({{"bufferView", view},
                                     {"componentType", component},
                                     {"type", type},
                                     {"count", values.size() / width_of(type)},
                                     {"normalized", normalized}});
        return json["accessors"].size() - 1;
    }

    std::string view_bytes(const Json& index) const {
        const Json& view = json.at("bufferViews").at(index.get<std::size_t>());
        return binary.substr(view.at("byteOffset"), view.at("byteLength"));
    }

    /// The components of a tightly packed accessor.
    template <class T>
    std::vector<T> values(const Json& index) const {
        const Json& accessor = json.at("accessors").at(index.get<std::size_t>());
        std::vector<T> found(accessor.at("count").get<std::size_t>() * width_of(accessor.at("type")));
        const std::string bytes = view_bytes(accessor.at("bufferView")).substr(accessor.value("byteOffset", 0U));
        std::memcpy(found.data(), bytes.data(), std::min(bytes.size(), found.size() * sizeof(T)));
        return found;
    }

    std::string glb() const {
        std::string text = json.dump();
        text.resize((text.size() + 3) / 4 * 4, ' ');
        const auto word = [](std::size_t value) {
            return bytes_of<std::uint32_t>({static_cast<std::uint32_t>(value)});
        };
        return "glTF" + word(2) + word(28 + text.size() + binary.size()) + word(text.size()) + "JSON" + text +
               word(binary.size()) + std::string("BIN\0", 4) + binary;
    }

    /// As text whose buffer is at `uri`.
    std::string gltf(const std::string& uri) const {
        Json copy = json;
        copy["buffers"][0]["uri"] = uri;
        return copy.dump();
    }

    static std::size_t width_of(const std::string& type) {
        if (type == "MAT4") return 16;
        return type == "SCALAR" ? 1 : std::stoul(type.substr(3));
    }
};

/// The triangles of `GltfFile::square`, moved by `offset`.
inline std::vector<Triangle> square_triangles(const Point& offset = {}) {
    const auto at = [&](double x, double y) { return Point{x + offset[0], y + offset[1], offset[2]}; };
    return {{at(0, 0), at(1, 0), at(1, 1)}, {at(0, 0), at(1, 1), at(0, 1)}};
}

}  // namespace sunder::io::testing
