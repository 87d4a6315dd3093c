#include "appearance.hpp"
#include "model_builder.hpp"

#include <sunder/io/materials.hpp>

#include <algorithm>
#include <utility>

namespace sunder::io {
namespace detail {
namespace {

/// Returns where each of the images now is.
std::vector<std::size_t> join_images(Appearance& joint, const Appearance& more) {
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < more.image_data.size(); ++i) {
        const auto is_same = [&](const EncodedImage& image) { return image.bytes == more.image_data[i].bytes; };
        const auto found = std::ranges::find_if(joint.image_data, is_same);
        places.push_back(static_cast<std::size_t>(found - joint.image_data.begin()));
        if (found != joint.image_data.end()) continue;
        joint.images.push_back(more.images[i]);
        joint.image_data.push_back(more.image_data[i]);
    }
    return places;
}

void join_textures(Appearance& joint, const Appearance& more) {
    const std::vector<std::size_t> images = join_images(joint, more);
    const auto move_source = [&](Json& holder) {
        if (holder.contains("source")) holder["source"] = images.at(holder["source"].get<std::size_t>());
    };
    for (Json texture : more.textures) {
        move_source(texture);
        if (texture.contains("extensions")) {
            std::for_each(texture["extensions"].begin(), texture["extensions"].end(), move_source);
        }
        if (texture.contains("sampler"))
            texture["sampler"] = texture["sampler"].get<std::size_t>() + joint.samplers.size();
        joint.textures.push_back(std::move(texture));
    }
    joint.samplers.insert(joint.samplers.end(), more.samplers.begin(), more.samplers.end());
}

void join_appearance(Appearance& joint, const Appearance& more, std::size_t slots) {
    const std::size_t first_texture = joint.textures.size();
    join_textures(joint, more);
    for (std::size_t slot = 0; slot < slots; ++slot) {
        Json material = slot < more.materials.size() ? more.materials[slot] : plain_material();
        filter_texture_references(material, [&](Json& reference) {
            reference["index"] = reference["index"].get<std::size_t>() + first_texture;
            return true;
        });
        joint.materials.push_back(std::move(material));
    }

    for (const auto& extension : more.root_extensions.items()) {
        joint.root_extensions.emplace(extension.key(), extension.value());
    }
    joint.required_extensions.insert(more.required_extensions.begin(), more.required_extensions.end());
    if (joint.copyright.find(more.copyright) == std::string::npos) {
        joint.copyright += (joint.copyright.empty() ? "" : "; ") + more.copyright;
    }
}

}  // namespace
}  // namespace detail

Model join_materials(std::span<const SlotRun> runs) {
    const detail::Appearance none;
    const auto joint = std::make_shared<detail::Appearance>();
    for (const SlotRun& run : runs) {
        detail::join_appearance(*joint, run.model.data ? *run.model.data->appearance : none, run.count);
    }
    const auto data = std::make_shared<detail::ModelData>();
    data->appearance = joint;
    Model model;
    model.data = data;
    return model;
}

}  // namespace sunder::io
