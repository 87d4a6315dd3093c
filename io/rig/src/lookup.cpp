#include <sunder/io/rig.hpp>

#include <algorithm>

namespace sunder::io {
namespace {

std::string_view without_prefix(std::string_view name) {
    const std::size_t bar = name.rfind('|');
    return bar == std::string_view::npos ? name : name.substr(bar + 1);
}

Error unknown_animation(const Rig& rig, std::string_view name, bool is_ambiguous) {
    std::string message = is_ambiguous ? "several animations are called '" : "no animation is called '";
    message.append(name).append(rig.animations.empty() ? "'; the model has none" : "'; there are ");
    for (const Animation& animation : rig.animations) {
        message.append(&animation == rig.animations.data() ? "" : ", ").append(animation.name);
    }
    return {ErrorCode::invalid_input, message};
}

}  // namespace

Result<const Animation*> find_animation(const Rig& rig, std::string_view name) {
    std::vector<const Animation*> by_ending;
    for (const Animation& animation : rig.animations) {
        if (animation.name == name) return &animation;
        if (without_prefix(animation.name) == name) by_ending.push_back(&animation);
    }
    if (by_ending.size() == 1) return by_ending.front();
    for (std::size_t number = 0; number < rig.animations.size() && by_ending.empty(); ++number) {
        if (std::to_string(number) == name) return &rig.animations[number];
    }
    return unknown_animation(rig, name, !by_ending.empty());
}

float duration_of(const Animation& animation) {
    float duration = 0;
    for (const AnimationChannel& channel : animation.channels) {
        duration = std::max(duration, channel.times.back());
    }
    return duration;
}

std::vector<std::uint16_t> joint_parents(const Rig& rig) {
    // For each node, its first joint or else the nearest above it.
    std::vector<std::uint16_t> nearest(rig.nodes.size(), no_joint);
    for (std::size_t joint = rig.joints.size(); joint-- > 0;) {
        nearest[rig.joints[joint].node] = static_cast<std::uint16_t>(joint);
    }
    const auto above = [&](std::size_t node) {
        return rig.nodes[node].parent == RigNode::none ? no_joint : nearest[rig.nodes[node].parent];
    };
    for (std::size_t node = 0; node < nearest.size(); ++node) {
        if (nearest[node] == no_joint) nearest[node] = above(node);
    }

    std::vector<std::uint16_t> parents;
    for (const RigJoint& joint : rig.joints) {
        const bool is_first_of_node = nearest[joint.node] == parents.size();
        parents.push_back(is_first_of_node ? above(joint.node) : nearest[joint.node]);
    }
    return parents;
}

}  // namespace sunder::io
