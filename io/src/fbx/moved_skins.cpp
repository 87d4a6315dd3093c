#include "fbx/moved_skins.hpp"

#include "fbx/curve.hpp"
#include "fbx/deformers.hpp"

#include <algorithm>

namespace sunder::io::detail::fbx {
namespace {

bool has_changing_curve(const Object& model, const Document& document) {
    for (const auto& [curve_node, driven] : model.children) {
        if (std::find(value_names.begin(), value_names.end(), driven) == value_names.end()) continue;
        for (const Link& curve : curve_node->children) {
            if (!Curve(*curve.object, document).is_constant()) return true;
        }
    }
    return false;
}

bool has_moved(const std::vector<SceneNode>& nodes, std::size_t node, const Transform& bound,
               const Document& document) {
    Transform standing;
    for (std::optional<std::size_t> step = node; step; step = nodes[*step].parent) {
        if (has_changing_curve(*nodes[*step].model, document)) return true;
        const auto [own, undo] = default_pose_of(nodes, *step);
        standing = compose(own.translation, {0, 0, 0, 1}, undo) * compose({}, own.rotation, own.scale) * standing;
    }
    return !is_nearly(standing, bound);
}

std::size_t top_of(const std::vector<SceneNode>& nodes, std::size_t node) {
    while (nodes[node].parent) {
        node = *nodes[node].parent;
    }
    return node;
}

struct SkeletonCopier {
    /// Copies its ancestors first.
    std::size_t copy(std::size_t original) {
        if (const auto found = copies.find(nodes[original].model); found != copies.end()) return found->second;
        SceneNode node = nodes[original];
        if (!node.parent) node.offset = from_bound_mesh;
        node.parent = node.parent ? copy(*node.parent) : mesh_node;
        budget.take(sizeof(SceneNode));
        nodes.push_back(node);
        return copies[node.model] = nodes.size() - 1;
    }

    std::vector<SceneNode>& nodes;
    std::size_t mesh_node;
    Transform from_bound_mesh;
    NodeOfModel& copies;
    Budget& budget;
};

}  // namespace

std::map<std::size_t, NodeOfModel> copy_skeletons_of_moved_skins(const Document& document, const NodeOfModel& originals,
                                                                 std::vector<SceneNode>& nodes, Budget& budget) {
    std::map<std::size_t, NodeOfModel> copies;
    const std::size_t count = document.is_from_maya() ? nodes.size() : 0;
    for (std::size_t node = 0; node < count; ++node) {
        const std::vector<const Object*> meshes = nodes[node].model->children_of("Geometry", "Mesh");
        const std::vector<Cluster> clusters = meshes.size() == 1 ? clusters_of(*meshes[0]) : std::vector<Cluster>{};
        const auto is_apart = [&](const Cluster& cluster) {
            return originals.contains(cluster.bone) && top_of(nodes, originals.at(cluster.bone)) != top_of(nodes, node);
        };
        if (clusters.empty() || !std::all_of(clusters.begin(), clusters.end(), is_apart)) continue;

        const Transform bound = clusters[0].bone_to_scene * clusters[0].mesh_to_bone;
        const std::optional<Transform> from_bound = inverse(bound);
        if (!from_bound || !has_moved(nodes, node, bound, document)) continue;
        SkeletonCopier copier{nodes, node, *from_bound, copies[node], budget};
        for (const Cluster& cluster : clusters) {
            copier.copy(originals.at(cluster.bone));
        }
    }
    return copies;
}

}  // namespace sunder::io::detail::fbx
