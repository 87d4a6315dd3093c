#include "gltf/sizes.hpp"

#include "gltf/accessors.hpp"
#include "gltf/document.hpp"
#include "gltf/draco.hpp"
#include "gltf/nodes.hpp"
#include "gltf/primitive.hpp"

#include <sunder/part.hpp>

#include <algorithm>
#include <map>

namespace sunder::io::detail {
namespace {

/// How many times each mesh is shown. A count stops just past the limit, so that no product overflows.
using InstanceCounts = std::map<int, std::uint64_t>;

InstanceCounts count_instances(const tinygltf::Model& model, const Hierarchy& hierarchy) {
    InstanceCounts counts;
    for (const std::size_t index : hierarchy.shown) {
        const tinygltf::Node& node = model.nodes[index];
        if (node.mesh < 0) continue;
        std::uint64_t& count = counts[node.mesh];
        count = std::min(count + instance_count(model, node), max_triangles + 1);
    }
    return counts;
}

void check_triangles(const tinygltf::Model& model, const InstanceCounts& counts,
                     std::uint64_t (*triangles_of)(const tinygltf::Model&, const tinygltf::Primitive&)) {
    std::uint64_t triangles = 0;
    for (const auto& [mesh, instances] : counts) {
        for (const tinygltf::Primitive& primitive : element(model.meshes, mesh, "mesh").primitives) {
            triangles += instances * triangles_of(model, primitive);
            check_triangle_count(triangles);
        }
    }
}

std::uint64_t decoded_element_size(const tinygltf::Accessor& accessor) {
    const auto width = tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor.type));
    return static_cast<std::uint64_t>(width) * sizeof(float);
}

/// Primitives may share one long accessor, of which each keeps only the vertices that it uses.
void charge_vertices(const tinygltf::Model& model, const tinygltf::Primitive& primitive, Budget& budget) {
    const std::uint64_t corners = 3 * declared_triangles(model, primitive);
    if (corners == 0) return;
    Budget while_decoding = budget;
    for (const auto& [semantic, index] : primitive.attributes) {
        if (semantic.starts_with('_')) continue;  // An application's own, which is not read.
        const tinygltf::Accessor& accessor = checked_accessor(model, index);
        const std::uint64_t count = accessor.count;
        while_decoding.take(count, decoded_element_size(accessor));
        budget.take(accessor.bufferView < 0 ? count : std::min(count, corners), decoded_element_size(accessor));
    }
}

void charge_keys(const tinygltf::Model& model, const tinygltf::Animation& animation, Budget& budget) {
    for (const tinygltf::AnimationChannel& channel : animation.channels) {
        if (channel.target_node < 0 || channel.target_path == "weights") continue;
        const tinygltf::AnimationSampler& sampler = element(animation.samplers, channel.sampler, "animation sampler");
        budget.take(checked_accessor(model, sampler.input).count, sizeof(float));
        budget.take(checked_accessor(model, sampler.output).count, sizeof(Vec4));
    }
}

/// Each node with a mesh gets a copy of the names above it.
void charge_node_paths(const tinygltf::Model& model, const Hierarchy& hierarchy, Budget& budget) {
    std::vector<std::uint64_t> path_sizes(model.nodes.size());
    for (const std::size_t node : hierarchy.order) {
        const std::optional<std::size_t> parent = hierarchy.parents[node];
        path_sizes[node] = (parent ? path_sizes[*parent] : 0) + sizeof(std::string) + model.nodes[node].name.size();
    }
    for (const std::size_t node : hierarchy.shown) {
        if (model.nodes[node].mesh >= 0) budget.take(path_sizes[node]);
    }
}

}  // namespace

void check_declared_sizes(const tinygltf::Model& model, Budget budget) {
    const Hierarchy hierarchy = read_hierarchy(model);
    const InstanceCounts counts = count_instances(model, hierarchy);
    check_triangles(model, counts, declared_triangles);

    charge_node_paths(model, hierarchy, budget);
    for (const auto& [mesh, instances] : counts) {
        for (const tinygltf::Primitive& primitive : element(model.meshes, mesh, "mesh").primitives) {
            budget.take(instances, sizeof(Part));
            charge_vertices(model, primitive, budget);
        }
    }
    for (const tinygltf::Animation& animation : model.animations) {
        charge_keys(model, animation, budget);
    }
}

void check_draco_sizes(const tinygltf::Model& model) {
    check_triangles(model, count_instances(model, read_hierarchy(model)), draco_triangles);
}

}  // namespace sunder::io::detail
