#include "gltf/animations.hpp"

#include "channel_names.hpp"
#include "gltf/accessors.hpp"
#include "gltf/document.hpp"

namespace sunder::io::detail {
namespace {

Interpolation interpolation_of(const tinygltf::AnimationSampler& sampler) {
    const auto found = named<Interpolation>(interpolation_names, sampler.interpolation);
    if (!found) refuse("has an animation with the unknown interpolation " + in_quotes(sampler.interpolation));
    return *found;
}

void read_keys(const tinygltf::Model& model, const tinygltf::AnimationSampler& sampler, AnimationChannel& channel,
               Budget& budget) {
    const bool is_rotation = channel.property == Property::rotation;
    channel.interpolation = interpolation_of(sampler);
    channel.times = read_numbers(model, sampler.input, 1, budget).values;
    const Numbers values = read_numbers(model, sampler.output, is_rotation ? 4 : 3, budget);
    budget.take(channel.times.size() * sizeof(float) + values.count() * sizeof(Vec4));
    channel.values.reserve(values.count());
    for (std::size_t key = 0; key < values.count(); ++key) {
        const float* value = values.at(key);
        channel.values.push_back({value[0], value[1], value[2], is_rotation ? value[3] : 0});
    }
}

}  // namespace

Animation read_animation(const tinygltf::Model& model, const tinygltf::Animation& animation,
                         const std::vector<std::uint32_t>& node_numbers, Reading& reading) {
    Animation read{animation.name};
    for (const tinygltf::AnimationChannel& source : animation.channels) {
        const auto property = named<Property>(property_names, source.target_path);
        if (source.target_path == "weights") reading.warn_of_morph_animation();
        if (!property || source.target_node < 0) continue;
        AnimationChannel& channel = read.channels.emplace_back();
        channel.node = element(node_numbers, source.target_node, "node");
        channel.property = *property;
        read_keys(model, element(animation.samplers, source.sampler, "animation sampler"), channel, reading.budget);
    }
    return read;
}

}  // namespace sunder::io::detail
