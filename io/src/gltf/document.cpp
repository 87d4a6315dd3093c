#include "gltf/document.hpp"

#include "appearance.hpp"
#include "gltf/buffers.hpp"
#include "gltf/container.hpp"
#include "gltf/materials.hpp"
#include "gltf/meshopt.hpp"
#include "gltf/schema.hpp"
#include "gltf/sizes.hpp"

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

/// A file may be a library of meshes, with no scene or node. Each mesh then stands at the origin.
void give_meshes_nodes(tinygltf::Model& model) {
    if (!model.nodes.empty() || !model.scenes.empty()) return;
    for (std::size_t mesh = 0; mesh < model.meshes.size(); ++mesh) {
        model.nodes.emplace_back().mesh = static_cast<int>(mesh);
    }
}

}  // namespace

Document load_document(const InputFile& file, Reading& reading) {
    const Chunks chunks = read_chunks(file);
    Json root = parse_gltf_json(as_text(chunks.json), reading.max_nodes);

    Document document;
    document.model = parse_structure(root);
    give_meshes_nodes(document.model);
    charge_meshopt_views(document.model, reading.budget);
    check_declared_sizes(document.model, reading.budget);

    document.model.buffers = load_buffers(root, file, chunks, reading);
    decode_meshopt_views(document.model);
    for (const tinygltf::BufferView& view : document.model.bufferViews) {
        view_bytes(document.model, view);
    }
    check_draco_sizes(document.model);

    document.appearance = read_appearance(root, document.model, reading);
    return document;
}

ByteView view_bytes(const tinygltf::Model& model, const tinygltf::BufferView& view) {
    const Bytes& buffer = element(model.buffers, view.buffer, "buffer").data;
    if (!fits(view.byteOffset, view.byteLength, buffer.size())) {
        refuse("has a buffer view that runs past the end of buffer " + std::to_string(view.buffer));
    }
    return ByteView(buffer).subspan(view.byteOffset, view.byteLength);
}

const tinygltf::Value& extension_of(const tinygltf::ExtensionMap& extensions, const char* name) {
    static const tinygltf::Value none{tinygltf::Value::Object{}};
    const auto found = extensions.find(name);
    return found != extensions.end() && found->second.IsObject() ? found->second : none;
}

int integer_or(const tinygltf::Value& object, const std::string& key, int fallback) {
    return object.Has(key) && object.Get(key).IsInt() ? object.Get(key).Get<int>() : fallback;
}

}  // namespace sunder::io::detail
