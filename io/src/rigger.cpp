#include "rigger.hpp"

#include "refusal.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace sunder::io::detail {
namespace {

RigNode rig_node(const std::string& name, std::uint32_t parent, const Decomposed& parts) {
    const auto [x, y, z, w] = parts.rotation;
    const double size = std::sqrt(x * x + y * y + z * z + w * w);
    const Vec3 axis = size > 0 ? narrow(Vector{x, y, z} * (1 / size)) : Vec3{};
    return {one_line(name),
            parent,
            narrow(parts.translation),
            {axis.x, axis.y, axis.z, size > 0 ? static_cast<float>(w / size) : 1},
            narrow(parts.scale)};
}

/// Exporters write a jump as two keys at one time.
void part_equal_times(std::vector<float>& times) {
    float written = times.empty() ? 0 : times.front();
    for (std::size_t key = 1; key < times.size(); ++key) {
        if (std::exchange(written, times[key]) != times[key]) continue;
        times[key] = std::nextafter(times[key - 1], std::numeric_limits<float>::max());
    }
}

/// Maya writes a scale of 0 as 1e-12.
bool is_flat(double scale) {
    return std::abs(scale) < 1e-9;
}

bool flattens(const Transform& local) {
    return is_flat(length(local.x)) || is_flat(length(local.y)) || is_flat(length(local.z));
}

/// No pose could restore a mesh that was bound with a scale of 0, so it is bound with 1 there.
Transform unflattened(const RigNode& node) {
    const auto or_one = [](double scale) { return is_flat(scale) ? 1 : scale; };
    const auto [x, y, z, w] = node.rotation;
    return compose(widen(node.translation), {x, y, z, w},
                   {or_one(node.scale.x), or_one(node.scale.y), or_one(node.scale.z)});
}

Transform inverse_or_identity(const Transform& transform) {
    return inverse(transform).value_or(Transform{});
}

}  // namespace

Rigger::Rigger(const Transform& conversion, bool in_bind_pose) : in_bind_pose_(in_bind_pose) {
    rig_.nodes.push_back(rig_node("model", RigNode::none, decompose(conversion)));
    nodes_.push_back({conversion, conversion});
}

std::uint32_t Rigger::add_node(const std::string& name, std::uint32_t parent, const Transform& local) {
    rig_.nodes.push_back(rig_node(name, parent, decompose(local)));
    nodes_.push_back({local, nodes_[parent].standing * local});
    nodes_.back().is_flattened = nodes_[parent].is_flattened || flattens(local);
    return static_cast<std::uint32_t>(nodes_.size() - 1);
}

std::uint32_t Rigger::add_node(const std::string& name, std::uint32_t parent, const Decomposed& local) {
    const std::uint32_t number = add_node(name, parent, compose(local.translation, local.rotation, local.scale));
    rig_.nodes.back() = rig_node(name, parent, local);
    return number;
}

std::size_t Rigger::add_skin(std::vector<Bone> bones) {
    const Transform stance = stance_of(bones);
    Skin skin{std::move(bones), stance};
    const Transform to_mesh = inverse_or_identity(stance);
    for (const Bone& bone : skin.bones) {
        const Transform inverse_bind = bone.inverse_bind * to_mesh;
        if (!nodes_[bone.node].bound) nodes_[bone.node].bound = inverse(inverse_bind);
        skin.numbers.push_back(joint_for(bone.node, inverse_bind));
    }
    skins_.push_back(std::move(skin));
    return skins_.size() - 1;
}

void Rigger::add_animation(Animation animation) {
    animation.name = one_line(animation.name);
    if (animation.name.empty()) animation.name = "animation_" + std::to_string(rig_.animations.size());
    for (AnimationChannel& channel : animation.channels) {
        part_equal_times(channel.times);
        nodes_[channel.node].is_animated = true;
    }
    rig_.animations.push_back(std::move(animation));
}

Transform Rigger::transform(std::uint32_t node) const {
    return in_bind_pose_ ? bind_transform(node) : nodes_[node].standing;
}

Pose Rigger::pose(std::size_t skin, std::uint32_t node) const {
    Pose pose{{}, transform(node), skins_[skin].numbers};
    for (const Bone& bone : skins_[skin].bones) {
        pose.joints.push_back(in_bind_pose_ ? skins_[skin].stance : nodes_[bone.node].standing * bone.inverse_bind);
    }
    return pose;
}

std::optional<std::uint16_t> Rigger::attach(std::uint32_t node) {
    for (; node != root; node = rig_.nodes[node].parent) {
        if (!nodes_[node].joints.empty()) return nodes_[node].joints.front();
        if (nodes_[node].is_animated) return joint_for(node, inverse_or_identity(bind_transform(node)));
    }
    return std::nullopt;
}

bool Rigger::hangs_from_skin(std::uint32_t node) const {
    while (node != root && !nodes_[node].bound) {
        node = rig_.nodes[node].parent;
    }
    return node != root;
}

std::shared_ptr<const Rig> Rigger::finish(double scale) {
    if (rig_.joints.empty()) return nullptr;
    rig_.nodes[root].scale = narrow(widen(rig_.nodes[root].scale) * scale);
    for (std::size_t number = 0; number < rig_.joints.size(); ++number) {
        RigJoint& joint = rig_.joints[number];
        const Transform to_node =
            in_bind_pose_ ? inverse_binds_[number] : inverse_or_identity(nodes_[joint.node].standing);
        joint.inverse_bind = (to_node * uniform_scale(1 / scale)).to_matrix();
    }
    if (const Status valid = validate(rig_); !valid) refuse(valid.error().message);
    return std::make_shared<Rig>(std::move(rig_));
}

/// A node that no skin tells of keeps its default place on its parent.
Transform Rigger::bind_transform(std::uint32_t node) const {
    if (!hangs_from_skin(node) && !nodes_[node].is_flattened) return nodes_[node].standing;
    Transform below;
    for (; node != root && !nodes_[node].bound; node = rig_.nodes[node].parent) {
        const bool can_grow = nodes_[node].is_animated && flattens(nodes_[node].local);
        below = (can_grow ? unflattened(rig_.nodes[node]) : nodes_[node].local) * below;
    }
    return nodes_[node].bound.value_or(nodes_[node].standing) * below;
}

/// Clothes line up with the body by a joint that they share. Otherwise the skin's first joint stays where it is.
Transform Rigger::stance_of(const std::vector<Bone>& bones) const {
    if (bones.empty()) return {};
    const auto rank = [&](const Bone& bone) { return std::pair{!nodes_[bone.node].bound, bone.node}; };
    const Bone& anchor =
        *std::min_element(bones.begin(), bones.end(), [&](const Bone& a, const Bone& b) { return rank(a) < rank(b); });
    const Transform stance = bind_transform(anchor.node) * anchor.inverse_bind;
    return inverse(stance) ? stance : Transform{};
}

/// Skins that bind a node alike share its joint.
std::uint16_t Rigger::joint_for(std::uint32_t node, const Transform& inverse_bind) {
    for (const std::uint16_t joint : nodes_[node].joints) {
        if (is_nearly(inverse_binds_[joint], inverse_bind)) return joint;
    }
    if (rig_.joints.size() >= no_joint) refuse("has more than 65,535 joints", ErrorCode::limit_exceeded);
    nodes_[node].joints.push_back(static_cast<std::uint16_t>(rig_.joints.size()));
    rig_.joints.push_back({node});
    inverse_binds_.push_back(inverse_bind);
    return nodes_[node].joints.back();
}

}  // namespace sunder::io::detail
