#include "gltf/nodes.hpp"

#include "gltf/accessors.hpp"
#include "gltf/document.hpp"
#include "refusal.hpp"

#include <algorithm>
#include <utility>

namespace sunder::io::detail {
namespace {

std::size_t node_index(const tinygltf::Model& model, int index) {
    element(model.nodes, index, "node");
    return static_cast<std::size_t>(index);
}

std::vector<std::optional<std::size_t>> find_parents(const tinygltf::Model& model) {
    std::vector<std::optional<std::size_t>> parents(model.nodes.size());
    for (std::size_t node = 0; node < model.nodes.size(); ++node) {
        for (const int child : model.nodes[node].children) {
            std::optional<std::size_t>& parent = parents[node_index(model, child)];
            if (parent)
                refuse("has a node cycle or a shared child: node " + std::to_string(child) + " has two parents");
            parent = node;
        }
    }
    return parents;
}

/// Appends a node and everything under it. The limit on nesting bounds the recursion.
void visit(const tinygltf::Model& model, std::size_t node, std::size_t depth, std::vector<std::size_t>& order) {
    check_nesting(depth, "has nodes");
    order.push_back(node);
    for (const int child : model.nodes[node].children) {
        visit(model, static_cast<std::size_t>(child), depth + 1, order);
    }
}

std::vector<std::size_t> find_shown(const tinygltf::Model& model, const Hierarchy& hierarchy) {
    if (model.scenes.empty()) return hierarchy.order;
    std::vector<bool> is_shown(model.nodes.size());
    for (const int root : element(model.scenes, std::max(model.defaultScene, 0), "scene").nodes) {
        is_shown[node_index(model, root)] = true;
    }
    std::vector<std::size_t> shown;
    for (const std::size_t node : hierarchy.order) {
        const std::optional<std::size_t> parent = hierarchy.parents[node];
        if (parent && is_shown[*parent]) is_shown[node] = true;
        if (is_shown[node]) shown.push_back(node);
    }
    return shown;
}

std::string node_name(const tinygltf::Model& model, std::size_t index) {
    const tinygltf::Node& node = model.nodes[index];
    std::string name = node.name;
    if (name.empty() && node.mesh >= 0) name = element(model.meshes, node.mesh, "mesh").name;
    return name.empty() ? "node_" + std::to_string(index) : name;
}

/// Each of the three is null where the file leaves it out.
template <class Number>
Decomposed from_parts(const Number* translation, const Number* rotation, const Number* scale) {
    const auto vector_or = [](const Number* v, Vector fallback) {
        return v == nullptr ? fallback : Vector{v[0], v[1], v[2]};
    };
    std::array<double, 4> quaternion{0, 0, 0, 1};
    if (rotation != nullptr) std::copy_n(rotation, quaternion.size(), quaternion.begin());
    return {vector_or(translation, {}), quaternion, vector_or(scale, {1, 1, 1})};
}

template <class Number>
const Number* from_offset(const std::vector<Number>& numbers, std::size_t offset = 0) {
    return numbers.empty() ? nullptr : &numbers[offset];
}

const tinygltf::Value& instance_attributes(const tinygltf::Node& node) {
    return extension_of(node.extensions, "EXT_mesh_gpu_instancing").Get("attributes");
}

}  // namespace

Hierarchy read_hierarchy(const tinygltf::Model& model) {
    Hierarchy hierarchy;
    hierarchy.parents = find_parents(model);
    for (std::size_t node = 0; node < model.nodes.size(); ++node) {
        if (!hierarchy.parents[node]) visit(model, node, 1, hierarchy.order);
    }
    // With one parent each, the only nodes that no root reaches hang from a cycle.
    if (hierarchy.order.size() < model.nodes.size()) refuse("has a node cycle: a node is its own ancestor");
    hierarchy.shown = find_shown(model, hierarchy);
    return hierarchy;
}

std::vector<std::string> node_path(const tinygltf::Model& model, const Hierarchy& hierarchy, std::size_t node) {
    std::vector<std::string> path;
    for (std::optional<std::size_t> step = node; step; step = hierarchy.parents[*step]) {
        path.push_back(node_name(model, *step));
    }
    std::reverse(path.begin(), path.end());
    return path;
}

std::vector<std::optional<Undrawn>> find_undrawn(const tinygltf::Model& model, const Hierarchy& hierarchy) {
    std::vector<std::optional<Undrawn>> reasons(model.nodes.size());
    for (const tinygltf::Node& node : model.nodes) {
        const tinygltf::Value& levels = extension_of(node.extensions, "MSFT_lod").Get("ids");
        for (int i = 0; std::cmp_less(i, levels.ArrayLen()); ++i) {
            reasons[node_index(model, levels.Get(i).GetNumberAsInt())] = Undrawn::coarser_level;
        }
    }
    for (const std::size_t node : hierarchy.order) {
        const tinygltf::Value& visible =
            extension_of(model.nodes[node].extensions, "KHR_node_visibility").Get("visible");
        if (!reasons[node] && visible.IsBool() && !visible.Get<bool>()) reasons[node] = Undrawn::hidden;
        if (!reasons[node] && hierarchy.parents[node]) reasons[node] = reasons[*hierarchy.parents[node]];
    }
    return reasons;
}

std::vector<std::uint32_t> add_nodes(const tinygltf::Model& model, const Hierarchy& hierarchy, Rigger& rigger) {
    std::vector<std::uint32_t> numbers(model.nodes.size());
    for (const std::size_t index : hierarchy.order) {
        const std::optional<std::size_t> parent = hierarchy.parents[index];
        const tinygltf::Node& node = model.nodes[index];
        const std::string name = node.name.empty() ? "node_" + std::to_string(index) : node.name;
        const std::uint32_t above = parent ? numbers[*parent] : Rigger::root;
        const Decomposed parts =
            from_parts(from_offset(node.translation), from_offset(node.rotation), from_offset(node.scale));
        numbers[index] = node.matrix.empty() ? rigger.add_node(name, above, parts)
                                             : rigger.add_node(name, above, from_columns(node.matrix.data()));
    }
    return numbers;
}

std::vector<Bone> bones_of(const tinygltf::Model& model, int index, const std::vector<std::uint32_t>& node_numbers,
                           const Budget& budget) {
    const tinygltf::Skin& skin = element(model.skins, index, "skin");
    std::vector<Bone> bones;
    bones.reserve(skin.joints.size());
    for (const int joint : skin.joints) {
        bones.push_back({element(node_numbers, joint, "node")});
    }
    if (skin.inverseBindMatrices < 0) return bones;

    const Numbers inverse_binds = read_numbers(model, skin.inverseBindMatrices, 16, budget);
    if (inverse_binds.count() < bones.size()) refuse("has a skin with fewer inverse bind matrices than joints");
    for (std::size_t joint = 0; joint < bones.size(); ++joint) {
        bones[joint].inverse_bind = from_columns(inverse_binds.at(joint));
    }
    return bones;
}

std::size_t instance_count(const tinygltf::Model& model, const tinygltf::Node& node) {
    const tinygltf::Value& attributes = instance_attributes(node);
    if (!attributes.IsObject() || attributes.Size() == 0) return 1;
    return checked_accessor(model, integer_or(attributes, attributes.Keys().front(), -1)).count;
}

std::vector<Transform> instance_transforms(const tinygltf::Model& model, const tinygltf::Node& node,
                                           const Budget& budget) {
    const std::size_t count = instance_count(model, node);
    const auto read = [&](const char* semantic, std::size_t width) {
        const int accessor = integer_or(instance_attributes(node), semantic, -1);
        if (accessor < 0) return std::vector<float>{};
        Numbers numbers = read_numbers(model, accessor, width, budget);
        if (numbers.count() != count) refuse("has instance attributes of different lengths");
        return std::move(numbers.values);
    };
    const std::vector<float> translations = read("TRANSLATION", 3);
    const std::vector<float> rotations = read("ROTATION", 4);
    const std::vector<float> scales = read("SCALE", 3);

    std::vector<Transform> transforms(count);
    for (std::size_t i = 0; i < count; ++i) {
        const auto [translation, rotation, scale] =
            from_parts(from_offset(translations, 3 * i), from_offset(rotations, 4 * i), from_offset(scales, 3 * i));
        transforms[i] = compose(translation, rotation, scale);
    }
    return transforms;
}

}  // namespace sunder::io::detail
