#include "glb/skeleton.hpp"

#include "channel_names.hpp"
#include "refusal.hpp"
#include "transform.hpp"

#include <map>
#include <set>
#include <utility>

namespace sunder::io::detail {
namespace {

Vec4 valid_rotation(Vec4 q) {
    const double size = std::sqrt(length_squared(Vector{q.x, q.y, q.z}) + double{q.w} * q.w);
    if (size == 0) return {0, 0, 0, 1};
    const Vec3 axis = narrow(Vector{q.x, q.y, q.z} * (1 / size));
    return {axis.x, axis.y, axis.z, static_cast<float>(q.w / size)};
}

class SkeletonWriter {
public:
    SkeletonWriter(const Rig& rig, Json& root, BinaryChunk& chunk)
        : rig_(rig), root_(root), chunk_(chunk), top_(root["nodes"].size()) {}

    void write() {
        root_["scenes"][0]["nodes"].push_back(top_);
        root_["nodes"].push_back({{"name", "skeleton"}});
        for (const RigNode& node : rig_.nodes) {
            const Vec4 rotation = valid_rotation(node.rotation);
            add_child(node.parent == RigNode::none ? top_ : index_of(node.parent),
                      {{"name", node.name},
                       {"translation", {node.translation.x, node.translation.y, node.translation.z}},
                       {"rotation", {rotation.x, rotation.y, rotation.z, rotation.w}},
                       {"scale", {node.scale.x, node.scale.y, node.scale.z}}});
        }
        add_skin();
        for (const Animation& animation : rig_.animations) {
            if (!animation.channels.empty()) add_animation(animation);
        }
    }

private:
    std::size_t index_of(std::uint32_t node) const { return top_ + 1 + node; }

    std::size_t add_child(std::size_t parent, Json node) {
        Json& nodes = root_["nodes"];
        nodes.push_back(std::move(node));
        nodes[parent]["children"].push_back(nodes.size() - 1);
        return nodes.size() - 1;
    }

    /// A skin may name a node only once, so a second joint on one gets a child to stand for it.
    void add_skin() {
        Json skin;
        std::set<std::uint32_t> named_nodes;
        std::vector<float> inverse_binds;
        for (const RigJoint& joint : rig_.joints) {
            const std::size_t node = index_of(joint.node);
            const bool is_first = named_nodes.insert(joint.node).second;
            skin["joints"].push_back(is_first ? node : add_child(node, {{"name", rig_.nodes[joint.node].name}}));
            inverse_binds.insert(inverse_binds.end(), joint.inverse_bind.begin(), joint.inverse_bind.end());
        }
        skin["joints"].push_back(top_);
        inverse_binds.insert(inverse_binds.end(), identity_matrix.begin(), identity_matrix.end());
        skin["inverseBindMatrices"] = chunk_.add_numbers(inverse_binds, identity_matrix.size());
        root_["skins"].push_back(std::move(skin));
    }

    std::size_t add_values(const AnimationChannel& channel) {
        const bool is_rotation = channel.property == Property::rotation;
        std::vector<float> numbers;
        for (std::size_t i = 0; i < channel.values.size(); ++i) {
            const bool is_tangent = channel.interpolation == Interpolation::cubic && i % 3 != 1;
            const Vec4 value = is_rotation && !is_tangent ? valid_rotation(channel.values[i]) : channel.values[i];
            numbers.insert(numbers.end(), {value.x, value.y, value.z});
            if (is_rotation) numbers.push_back(value.w);
        }
        return chunk_.add_numbers(numbers, is_rotation ? 4 : 3);
    }

    void add_animation(const Animation& animation) {
        Json written{{"name", animation.name}};
        for (const AnimationChannel& channel : animation.channels) {
            const auto [times, is_new] = accessors_of_times_.try_emplace(channel.times);
            if (is_new) times->second = chunk_.add_numbers(channel.times, 1);
            const Json target{{"node", index_of(channel.node)},
                              {"path", property_names[static_cast<std::size_t>(channel.property)]}};
            const std::size_t sampler = written["samplers"].size();
            written["channels"].push_back({{"sampler", sampler}, {"target", target}});
            written["samplers"].push_back(
                {{"input", times->second},
                 {"output", add_values(channel)},
                 {"interpolation", interpolation_names[static_cast<std::size_t>(channel.interpolation)]}});
        }
        root_["animations"].push_back(std::move(written));
    }

    const Rig& rig_;
    Json& root_;
    BinaryChunk& chunk_;
    std::size_t top_;
    std::map<std::vector<float>, std::size_t> accessors_of_times_;
};

/// glTF wants each joint named once, and joint 0 where there is no weight.
void make_valid(Joints& joints, Vec4& packed, std::uint16_t still_joint, const std::string& name) {
    std::array weights{packed.x, packed.y, packed.z, packed.w};
    float total = 0;
    for (std::size_t i = 0; i < weights.size(); ++i) {
        if (!std::isfinite(weights[i]) || weights[i] <= 0) weights[i] = 0;
        if (weights[i] > 0 && joints[i] >= still_joint) refuse(name + " has a joint that the rig lacks");
        total += weights[i];
        for (std::size_t earlier = 0; earlier < i; ++earlier) {
            if (weights[earlier] > 0 && joints[earlier] == joints[i]) weights[earlier] += std::exchange(weights[i], 0);
        }
        if (weights[i] == 0) joints[i] = 0;
    }
    if (total > 0) {
        packed = {weights[0] / total, weights[1] / total, weights[2] / total, weights[3] / total};
    } else {
        joints = {still_joint};
        packed = {1, 0, 0, 0};
    }
}

}  // namespace

void add_skeleton(const Rig& rig, Json& root, BinaryChunk& chunk) {
    SkeletonWriter(rig, root, chunk).write();
}

Mesh bound_mesh(Mesh mesh, const Rig& rig, const std::string& name) {
    mesh.joints.resize(mesh.positions.size());
    mesh.weights.resize(mesh.positions.size());
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        mesh.positions[i] = narrow(widen(mesh.positions[i]) + widen(mesh.origin));
        make_valid(mesh.joints[i], mesh.weights[i], static_cast<std::uint16_t>(rig.joints.size()), name);
    }
    mesh.origin = {};
    return mesh;
}

void add_influences(const Mesh& mesh, Json& drawn, BinaryChunk& chunk) {
    std::size_t written = 0;
    for (const Primitive& primitive : mesh.primitives) {
        if (primitive.index_count == 0) continue;
        Json& attributes = drawn["primitives"][written++]["attributes"];
        const auto own = [&](const auto& channel) {
            return std::span(channel).subspan(primitive.first_vertex, primitive.vertex_count);
        };
        attributes["JOINTS_0"] = chunk.add(own(mesh.joints));
        attributes["WEIGHTS_0"] = chunk.add(own(mesh.weights));
    }
}

}  // namespace sunder::io::detail
