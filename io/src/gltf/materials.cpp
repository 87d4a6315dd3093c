#include "gltf/materials.hpp"

#include "gltf/container.hpp"
#include "gltf/document.hpp"
#include "images.hpp"

#include <optional>
#include <utility>

namespace sunder::io::detail {
namespace {

/// For each old index, the new one, or nothing for what is left out.
using Renumbering = std::vector<std::optional<std::size_t>>;

/// Returns false if what `index` names is left out.
bool renumber(Json& index, const Renumbering& renumbering, const char* what) {
    if (!index.is_number() || index < 0 || index >= renumbering.size()) {
        refuse("has an index out of range: there is no " + std::string(what) + ' ' + in_quotes(index.dump()));
    }
    const std::optional<std::size_t> renumbered = renumbering[index.get<std::size_t>()];
    if (renumbered) index = *renumbered;
    return renumbered.has_value();
}

std::optional<EncodedImage> read_image(const Json& description, const std::string& name, const tinygltf::Model& model,
                                       Reading& reading) {
    if (description.contains("bufferView")) {
        return make_image(view_bytes(model, description["bufferView"].get<int>()), name, reading);
    }
    const std::string uri = description.value("uri", "");
    if (is_data_uri(uri)) return make_image(decode_data_uri(uri).value_or(Bytes{}), name, reading);
    return load_image(decode_uri(uri), reading);
}

Renumbering add_images(const Json& root, const ImageSource& image_of, Appearance& appearance) {
    Renumbering renumbering;
    for (Json description : member(root, "images")) {
        const std::string name = "image " + std::to_string(renumbering.size());
        std::optional<EncodedImage> image = image_of(description, name);
        renumbering.push_back(image ? std::optional(appearance.images.size()) : std::nullopt);
        if (!image) continue;
        for (const char* key : {"uri", "bufferView", "mimeType"}) {
            description.erase(key);
        }
        appearance.images.push_back(std::move(description));
        appearance.image_data.push_back(*std::move(image));
    }
    return renumbering;
}

/// A texture has its own image, and may have others in extensions. Returns false if it has lost them all.
bool renumber_sources(Json& texture, const Renumbering& images, Appearance& appearance) {
    if (texture.contains("source") && !renumber(texture["source"], images, "image")) texture.erase("source");
    bool has_image = texture.contains("source");

    Json extensions = member(texture, "extensions");
    texture.erase("extensions");
    for (const auto& entry : extensions.items()) {
        Json& extension = entry.value();
        if (extension.contains("source")) {
            if (!renumber(extension["source"], images, "image")) continue;
            if (!has_image) appearance.required_extensions.insert(entry.key());
            has_image = true;
        }
        texture["extensions"][entry.key()] = std::move(extension);
    }
    return has_image;
}

Renumbering add_textures(const Json& root, const Renumbering& images, Appearance& appearance) {
    Renumbering renumbering;
    for (Json texture : member(root, "textures")) {
        if (texture.contains("sampler") && texture["sampler"] >= appearance.samplers.size()) {
            refuse("has an index out of range: there is no sampler " + texture["sampler"].dump());
        }
        const bool has_image = renumber_sources(texture, images, appearance);
        renumbering.push_back(has_image ? std::optional(appearance.textures.size()) : std::nullopt);
        if (has_image) appearance.textures.push_back(std::move(texture));
    }
    return renumbering;
}

}  // namespace

Appearance read_appearance(const Json& root, const ImageSource& image_of) {
    Appearance appearance;
    const Json& copyright = member(member(root, "asset"), "copyright");
    if (copyright.is_string()) appearance.copyright = copyright.get<std::string>();
    if (root.contains("samplers")) appearance.samplers = root["samplers"];
    const Renumbering images = add_images(root, image_of, appearance);
    const Renumbering textures = add_textures(root, images, appearance);
    for (Json material : member(root, "materials")) {
        filter_texture_references(material,
                                  [&](Json& reference) { return renumber(reference["index"], textures, "texture"); });
        appearance.materials.push_back(std::move(material));
    }

    const std::set<std::string> used = used_extensions(appearance);
    for (const Json& name : member(root, "extensionsRequired")) {
        if (used.contains(name.get<std::string>())) appearance.required_extensions.insert(name.get<std::string>());
    }
    for (const auto& extension : member(root, "extensions").items()) {
        if (used.contains(extension.key())) appearance.root_extensions[extension.key()] = extension.value();
    }
    return appearance;
}

Appearance read_appearance(const Json& root, const tinygltf::Model& model, Reading& reading) {
    if (member(root, "extensions").contains("KHR_materials_variants")) {
        reading.warn("its material variants are left out; each mesh keeps its default material");
    }
    return read_appearance(root, [&](const Json& description, const std::string& name) {
        return read_image(description, name, model, reading);
    });
}

}  // namespace sunder::io::detail
