#include "fuzz/gltf_seeds.hpp"

#include "serial/bytes.hpp"

#include <meshoptimizer.h>
#include <nlohmann/json.hpp>

#include <array>

namespace sunder::test {
namespace {

constexpr std::size_t json_start = 20;
constexpr std::size_t chunk_header_size = 8;

std::string word_of(std::size_t value) {
    Bytes bytes;
    detail::ByteWriter(bytes).word(static_cast<std::uint32_t>(value));
    return std::string(text_of(bytes));
}

/// A tetrahedron's buffer and accessors, which every seed starts from.
class Seed {
public:
    Seed() {
        add(std::vector(corners.begin(), corners.end()), "VEC3", 4, 5126);
        add(std::vector(indices.begin(), indices.end()), "SCALAR", 12, 5125);
        add<float>({0, 0, 1, 0, 0, 1, 1, 1}, "VEC2", 4, 5126);
        add<float>({0, 0, 0, 1, 0, 1, 0, 0, 0.6F, 0, 0, 0.8F, 0.5F, 0.5F, 0, 0}, "VEC4", 4, 5126);
        add<std::uint8_t>({0, 1, 0, 1, 1, 0, 1, 0, 0, 0, 1, 1, 1, 1, 0, 0}, "VEC4", 4, 5121);
        add<float>({0, 0.5F, 1, 2}, "SCALAR", 4, 5126);
        std::vector<float> matrices(identity_matrix.begin(), identity_matrix.end());
        matrices.insert(matrices.end(), identity_matrix.begin(), identity_matrix.end());
        add(matrices, "MAT4", 2, 5126);
    }

    /// Moves the positions and the indices into meshopt streams.
    Seed& compress() {
        std::vector<unsigned char> stream(1024);
        const auto point_at = [&](int view, std::size_t size, const char* mode, int count, int stride) {
            json_["bufferViews"][view]["extensions"]["EXT_meshopt_compression"] = {
                {"buffer", 0},    {"byteOffset", binary_.size()}, {"byteLength", size}, {"mode", mode},
                {"count", count}, {"byteStride", stride}};
            binary_.append(stream.begin(), stream.begin() + static_cast<std::ptrdiff_t>((size + 3) / 4 * 4));
        };
        point_at(0, meshopt_encodeVertexBuffer(stream.data(), stream.size(), corners.data(), 4, 12), "ATTRIBUTES", 4,
                 12);
        point_at(1, meshopt_encodeIndexBuffer(stream.data(), stream.size(), indices.data(), 12), "TRIANGLES", 12, 4);
        return *this;
    }

    /// With the rest of the document, given as JSON whose accessors come after the tetrahedron's.
    Bytes with(Input rest) const {
        nlohmann::json document = nlohmann::json::parse(text_of(rest));
        nlohmann::json& accessors = document["accessors"];
        if (accessors.is_null()) accessors = nlohmann::json::array();
        accessors.insert(accessors.begin(), json_["accessors"].begin(), json_["accessors"].end());
        document["bufferViews"] = json_["bufferViews"];
        document["buffers"][0]["byteLength"] = binary_.size();
        document["asset"]["version"] = "2.0";
        return GlbChunks{document.dump(), binary_}.join();
    }

private:
    static constexpr std::array<float, 12> corners{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1};
    static constexpr std::array<unsigned, 12> indices{0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};

    template <class T>
    void add(const std::vector<T>& values, const char* type, int count, int component_type) {
        const std::string_view bytes = text_of(std::as_bytes(std::span(values)));
        json_["accessors"].push_back({{"bufferView", json_["bufferViews"].size()},
                                      {"componentType", component_type},
                                      {"type", type},
                                      {"count", count}});
        json_["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", binary_.size()}, {"byteLength", bytes.size()}});
        binary_ += bytes;
    }

    nlohmann::json json_;
    std::string binary_;
};

}  // namespace

GlbChunks GlbChunks::split(Input glb) {
    if (glb.size() < json_start + chunk_header_size) return {};
    const auto json_size = detail::load_little_endian<std::uint32_t>(&glb[12]);
    if (json_size > glb.size() - json_start - chunk_header_size) return {};
    const std::string_view text = text_of(glb);
    return {std::string(text.substr(json_start, json_size)),
            std::string(text.substr(json_start + json_size + chunk_header_size))};
}

Bytes GlbChunks::join() const {
    const std::string padded = json + std::string((4 - json.size() % 4) % 4, ' ');
    const std::string chunks =
        word_of(padded.size()) + "JSON" + padded + word_of(binary.size()) + std::string("BIN\0", 4) + binary;
    return bytes_of("glTF" + word_of(2) + word_of(12 + chunks.size()) + chunks);
}

std::vector<Bytes> gltf_seeds() {
    std::vector<Bytes> seeds;
    const std::vector<Bytes> scenes = files_in("tests/fuzz/scenes");
    seeds.reserve(scenes.size() + 1);
    for (const Bytes& scene : scenes) {
        seeds.push_back(Seed().with(scene));
    }
    seeds.push_back(Seed().compress().with(scenes.at(0)));
    return seeds;
}

}  // namespace sunder::test
