#include "gltf/document.hpp"

#include "appearance.hpp"
#include "gltf/container.hpp"
#include "gltf/materials.hpp"
#include "gltf/meshopt.hpp"
#include "gltf/schema.hpp"

#include <utility>

namespace sunder::io::detail {
namespace {

/// tinygltf sees only the structure. Left to load buffers and images, it would follow any path, reject meshopt's
/// empty fallback buffers, and decode every picture.
tinygltf::Model parse_structure(Json& root) {
    Json structure = Json::object();
    structure["asset"] = root["asset"];
    for (const char* key : {"scene", "scenes", "nodes", "skins", "animations", "meshes", "accessors", "bufferViews"}) {
        if (root.contains(key)) structure[key] = std::move(root[key]);
    }

    // It also rejects indices that have no view, as Draco's and sparse ones may, so they borrow one.
    const auto borrowed_view = static_cast<int>(structure["bufferViews"].size());
    structure["bufferViews"].push_back({{"buffer", 0U}, {"byteLength", 0U}});
    for (Json& accessor : structure["accessors"]) {
        if (accessor.value("bufferView", -1) >= borrowed_view) {
            refuse("has an index out of range: there is no buffer view " + accessor["bufferView"].dump());
        }
        accessor.emplace("bufferView", borrowed_view);
    }
    for (const Json& mesh : member(structure, "meshes")) {
        for (const Json& primitive : member(mesh, "primitives")) {
            if (!primitive.contains("attributes")) refuse("has a mesh primitive with no attributes");
        }
    }

    const std::string text = structure.dump();
    tinygltf::Model model;
    std::string error;
    std::string warning;
    if (!tinygltf::TinyGLTF().LoadASCIIFromString(&model, &error, &warning, text.data(),
                                                  static_cast<unsigned>(text.size()), "")) {
        refuse("is not valid glTF: " + error);
    }
    model.bufferViews.pop_back();
    for (tinygltf::Accessor& accessor : model.accessors) {
        if (accessor.bufferView == borrowed_view) accessor.bufferView = -1;
    }
    return model;
}

Bytes read_buffer_uri(const std::string& uri, const Folders& folders) {
    if (is_data_uri(uri)) {
        std::optional<Bytes> bytes = decode_data_uri(uri);
        if (!bytes) refuse("has an embedded buffer that is not base64");
        return *std::move(bytes);
    }
    const std::string reference = decode_uri(uri);
    const std::string name = "its buffer " + in_quotes(reference) + ' ';
    const Location location = folders.locate(reference);
    if (!location.path) refuse(name + location.problem, ErrorCode::file_access);
    try {
        return read_file(*location.path);
    } catch (const Refusal& refusal) {
        refuse(name + refusal.what(), refusal.code());
    }
}

std::vector<tinygltf::Buffer> load_buffers(const Json& root, ByteView binary_chunk, Reading& reading) {
    std::vector<tinygltf::Buffer> buffers;
    for (const Json& description : member(root, "buffers")) {
        const std::size_t index = buffers.size();
        Bytes& bytes = buffers.emplace_back().data;
        if (member(member(member(description, "extensions"), "EXT_meshopt_compression"), "fallback") == true) continue;

        if (description.contains("uri")) {
            bytes = read_buffer_uri(description["uri"].get<std::string>(), reading.folders);
        } else if (index == 0) {
            bytes.assign(binary_chunk.begin(), binary_chunk.end());
        } else {
            continue;  // Only a fallback may have no bytes at all. A view of any other is refused when it is checked.
        }
        const std::uint64_t length = description.value("byteLength", std::uint64_t{0});
        if (bytes.size() < length) {
            refuse("buffer " + std::to_string(index) + " is truncated: it has " + std::to_string(bytes.size()) +
                   " of its " + std::to_string(length) + " bytes");
        }
        reading.budget.take(bytes.size());
    }
    return buffers;
}

}  // namespace

Document load_document(ByteView file, Reading& reading) {
    const Chunks chunks = split_chunks(file);
    Json root = parse_gltf_json(chunks.json);

    Document document;
    document.model = parse_structure(root);
    document.model.buffers = load_buffers(root, chunks.binary, reading);
    decode_meshopt_views(document.model, reading.budget);
    for (const tinygltf::BufferView& view : document.model.bufferViews) {
        view_bytes(document.model, view);
    }

    auto appearance = std::make_shared<Appearance>(read_appearance(root, document.model, reading));
    document.material_count = static_cast<std::uint32_t>(appearance->materials.size());
    document.appearance = std::move(appearance);
    return document;
}

ByteView view_bytes(const tinygltf::Model& model, const tinygltf::BufferView& view) {
    const Bytes& buffer = element(model.buffers, view.buffer, "buffer").data;
    if (!fits(view.byteOffset, view.byteLength, buffer.size())) {
        refuse("has a buffer view that runs past the end of buffer " + std::to_string(view.buffer));
    }
    return ByteView(buffer).subspan(view.byteOffset, view.byteLength);
}

const tinygltf::Value& extension_of(const tinygltf::ExtensionMap& extensions, const std::string& name) {
    static const tinygltf::Value none{tinygltf::Value::Object{}};
    const auto found = extensions.find(name);
    return found != extensions.end() && found->second.IsObject() ? found->second : none;
}

int integer_or(const tinygltf::Value& object, const std::string& key, int fallback) {
    return object.Has(key) && object.Get(key).IsInt() ? object.Get(key).Get<int>() : fallback;
}

}  // namespace sunder::io::detail
