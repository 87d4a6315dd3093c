#include "transform.hpp"

#include <sunder/io/rig.hpp>

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

namespace sunder::io {
namespace detail {
namespace {

bool is_number(float value) {
    return std::isfinite(value);
}

/// Null if it has none.
const char* fault_of(const AnimationChannel& channel, std::size_t node_count) {
    const std::vector<float>& times = channel.times;
    if (channel.node >= node_count) return "a channel whose node is out of range";
    if (channel.property > Property::scale || channel.interpolation > Interpolation::cubic) {
        return "a channel of an unknown kind";
    }
    if (times.empty()) return "a channel with no keys";
    if (channel.values.size() != times.size() * (channel.interpolation == Interpolation::cubic ? 3 : 1)) {
        return "a channel whose count of values does not suit its count of times";
    }
    if (!std::all_of(times.begin(), times.end(), is_number) ||
        !std::all_of(channel.values.begin(), channel.values.end(), [](Vec4 value) { return is_finite(value); })) {
        return "a key that is NaN or infinite";
    }
    const bool rises = std::adjacent_find(times.begin(), times.end(), std::greater_equal<>()) == times.end();
    return rises && times.front() >= 0 ? nullptr : "times that do not rise from 0";
}

const char* fault_of(const Animation& animation, std::size_t node_count) {
    std::set<std::pair<std::uint32_t, Property>> targets;
    for (const AnimationChannel& channel : animation.channels) {
        if (const char* fault = fault_of(channel, node_count)) return fault;
        if (!targets.emplace(channel.node, channel.property).second) return "two channels for one property of a node";
    }
    return nullptr;
}

Error faulty(const std::string& what, const char* fault) {
    return {ErrorCode::invalid_input, what + " has " + fault};
}

}  // namespace
}  // namespace detail

Status validate(const Rig& rig) {
    using namespace detail;
    for (std::size_t i = 0; i < rig.nodes.size(); ++i) {
        const RigNode& node = rig.nodes[i];
        if (node.parent != RigNode::none && node.parent >= i) {
            return faulty("node '" + node.name + "'", "a parent that does not come before it");
        }
        if (!is_finite(node.translation) || !is_finite(node.rotation) || !is_finite(node.scale)) {
            return faulty("node '" + node.name + "'", "a transform that is NaN or infinite");
        }
    }
    if (rig.joints.size() > no_joint) return faulty("the skeleton", "more than 65,535 joints");
    for (const RigJoint& joint : rig.joints) {
        if (joint.node >= rig.nodes.size()) return faulty("the skeleton", "a joint whose node is out of range");
        if (!std::all_of(joint.inverse_bind.begin(), joint.inverse_bind.end(), is_number)) {
            return faulty("joint '" + rig.nodes[joint.node].name + "'", "a bind matrix that is NaN or infinite");
        }
    }
    for (const Animation& animation : rig.animations) {
        const char* fault = fault_of(animation, rig.nodes.size());
        if (fault != nullptr) return faulty("animation '" + animation.name + "'", fault);
    }
    return {};
}

}  // namespace sunder::io
