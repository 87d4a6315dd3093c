#include "formats/animations.hpp"

#include <algorithm>
#include <span>

namespace sunder::io::detail {
namespace {

Vec4 value_of(const aiVectorKey& key) {
    return {key.mValue.x, key.mValue.y, key.mValue.z, 0};
}

Vec4 value_of(const aiQuatKey& key) {
    return {key.mValue.x, key.mValue.y, key.mValue.z, key.mValue.w};
}

}  // namespace

Animation convert_animation(const aiAnimation& animation, const SceneNodes& nodes, Budget& budget) {
    constexpr double usual_rate = 25;
    const double rate = animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : usual_rate;
    Animation converted{animation.mName.C_Str()};
    const auto add_channel = [&](std::uint32_t node, Property property, auto keys) {
        if (keys.empty()) return;
        budget.take(keys.size(), sizeof(float) + sizeof(Vec4));
        AnimationChannel& channel = converted.channels.emplace_back(AnimationChannel{node, property});
        for (const auto& key : keys) {
            channel.times.push_back(static_cast<float>(std::max(key.mTime / rate, 0.0)));
            channel.values.push_back(value_of(key));
        }
    };
    for (const aiNodeAnim* track : std::span(animation.mChannels, animation.mNumChannels)) {
        const std::optional<std::uint32_t> node = nodes.find(track->mNodeName);
        if (!node) continue;
        add_channel(*node, Property::translation, std::span(track->mPositionKeys, track->mNumPositionKeys));
        add_channel(*node, Property::rotation, std::span(track->mRotationKeys, track->mNumRotationKeys));
        add_channel(*node, Property::scale, std::span(track->mScalingKeys, track->mNumScalingKeys));
    }
    return converted;
}

}  // namespace sunder::io::detail
