// A glTF file's node hierarchy, and where it puts things.
#pragma once

#include "limits.hpp"
#include "rigger.hpp"
#include "transform.hpp"

#include <sunder/io/model.hpp>

#include <tiny_gltf.h>

#include <optional>
#include <string>
#include <vector>

namespace sunder::io::detail {

struct Hierarchy {
    std::vector<std::optional<std::size_t>> parents;  ///< For each node.
    std::vector<std::size_t> order;                   ///< Every node, depth first.
    std::vector<std::size_t> shown;                   ///< Those of the default scene, in the same order.
};

/// Refuses a cycle, a node with two parents, and nesting past the limit. A file with no scene shows every node.
Hierarchy read_hierarchy(const tinygltf::Model& model);

/// From the root down. A node with no name takes its mesh's, or else its number.
std::vector<std::string> node_path(const tinygltf::Model& model, const Hierarchy& hierarchy, std::size_t node);

/// For each node, whether KHR_node_visibility hides it or MSFT_lod has it as a coarser level, or an ancestor.
std::vector<std::optional<Undrawn>> find_undrawn(const tinygltf::Model& model, const Hierarchy& hierarchy);

/// Gives the rigger every node, and returns its number for each.
std::vector<std::uint32_t> add_nodes(const tinygltf::Model& model, const Hierarchy& hierarchy, Rigger& rigger);

/// The joints of the skin with that index.
std::vector<Bone> bones_of(const tinygltf::Model& model, int index, const std::vector<std::uint32_t>& node_numbers,
                           const Budget& budget);

/// How many times a node draws its mesh: 1, unless it uses EXT_mesh_gpu_instancing.
std::size_t instance_count(const tinygltf::Model& model, const tinygltf::Node& node);

/// For each of those times, the transform relative to the node.
std::vector<Transform> instance_transforms(const tinygltf::Model& model, const tinygltf::Node& node,
                                           const Budget& budget);

}  // namespace sunder::io::detail
