#include "channel.hpp"
#include "transform.hpp"

#include <sunder/io/rig.hpp>

namespace sunder::io {
namespace detail {
namespace {

std::array<double, 4> as_quaternion(Vec4 v) {
    return {v.x, v.y, v.z, v.w};
}

void set_property(Decomposed& node, Property property, Vec4 value) {
    if (property == Property::rotation) {
        node.rotation = as_quaternion(value);
    } else {
        (property == Property::scale ? node.scale : node.translation) = {value.x, value.y, value.z};
    }
}

}  // namespace
}  // namespace detail

void animated_pose(const Rig& rig, const Animation& animation, float time, std::vector<Matrix>& out) {
    using namespace detail;
    std::vector<Decomposed> local;
    local.reserve(rig.nodes.size());
    for (const RigNode& node : rig.nodes) {
        local.push_back({widen(node.translation), as_quaternion(node.rotation), widen(node.scale)});
    }
    for (const AnimationChannel& channel : animation.channels) {
        set_property(local[channel.node], channel.property, sample(channel, time));
    }

    std::vector<Transform> placed(rig.nodes.size());
    for (std::size_t node = 0; node < placed.size(); ++node) {
        const Transform own = compose(local[node].translation, local[node].rotation, local[node].scale);
        const std::uint32_t parent = rig.nodes[node].parent;
        placed[node] = parent == RigNode::none ? own : placed[parent] * own;
    }
    out.clear();
    for (const RigJoint& joint : rig.joints) {
        out.push_back((placed[joint.node] * from_columns(joint.inverse_bind.data())).to_matrix());
    }
}

void default_pose(const Rig& rig, std::vector<Matrix>& out) {
    animated_pose(rig, {}, 0, out);
}

}  // namespace sunder::io
