#include "gltf/read_gltf.hpp"

#include "gltf/animations.hpp"
#include "gltf/document.hpp"
#include "gltf/nodes.hpp"
#include "gltf/primitive.hpp"
#include "gltf/volumes.hpp"
#include "refusal.hpp"

#include <cmath>
#include <map>
#include <optional>
#include <tuple>

namespace sunder::io::detail {
namespace {

class SceneReader {
public:
    SceneReader(Document& document, Reading& reading, ModelBuilder& builder)
        : model_(document.model),
          material_count_(document.appearance.materials.size()),
          volumes_(document.appearance.materials, builder.scale()),
          reading_(reading),
          builder_(builder),
          hierarchy_(read_hierarchy(model_)),
          undrawn_(find_undrawn(model_, hierarchy_)),
          rigger_(builder.begin_rig({})),
          node_numbers_(add_nodes(model_, hierarchy_, rigger_)) {}

    void read() {
        std::vector<std::size_t> mesh_nodes;
        for (const std::size_t node : hierarchy_.shown) {
            if (model_.nodes[node].mesh >= 0) mesh_nodes.push_back(node);
        }
        read_rig(mesh_nodes);
        for (const std::size_t node : mesh_nodes) {
            add_node(node);
        }
    }

private:
    const tinygltf::Mesh& mesh_of(std::size_t node) const {
        return element(model_.meshes, model_.nodes[node].mesh, "mesh");
    }

    /// Skins go in the file's order, so that the first keeps its own numbers for its joints.
    void read_rig(const std::vector<std::size_t>& mesh_nodes) {
        for (const std::size_t node : mesh_nodes) {
            if (model_.nodes[node].skin >= 0) skin_numbers_.try_emplace(model_.nodes[node].skin);
        }
        for (auto& [skin, number] : skin_numbers_) {
            number = rigger_.add_skin(bones_of(model_, skin, node_numbers_, reading_.budget));
        }
        for (const tinygltf::Animation& animation : model_.animations) {
            rigger_.add_animation(read_animation(model_, animation, node_numbers_, reading_));
        }
    }

    /// One for each of the mesh's primitives. Nodes that show a mesh alike share them.
    const std::vector<const Geometry*>& geometries_of(std::size_t index) {
        const tinygltf::Node& node = model_.nodes[index];
        const tinygltf::Mesh& mesh = mesh_of(index);
        Deformation deformation{node.weights.empty() ? mesh.weights : node.weights};
        const std::optional<std::size_t> skinned_node = node.skin >= 0 ? std::optional(index) : std::nullopt;
        const auto [entry, is_new] = geometries_.try_emplace({node.mesh, deformation.morph_weights, skinned_node});
        if (!is_new) return entry->second;

        Pose pose;
        if (skinned_node) {
            pose = rigger_.pose(skin_numbers_.at(node.skin), node_numbers_[index]);
            deformation.pose = &pose;
        }
        const std::string name = "mesh " + (mesh.name.empty() ? std::to_string(node.mesh) : in_quotes(mesh.name));
        for (const tinygltf::Primitive& primitive : mesh.primitives) {
            entry->second.push_back(&builder_.keep(read_primitive(model_, primitive, deformation, name, reading_)));
        }
        return entry->second;
    }

    /// `placement` is from the mesh to the scene.
    std::uint32_t slot_of(const tinygltf::Primitive& primitive, const Transform& placement) {
        if (primitive.material < 0) return ModelBuilder::no_material;
        const auto slot = static_cast<std::uint32_t>(primitive.material);
        if (slot >= material_count_) refuse("has an index out of range: there is no material " + std::to_string(slot));
        return volumes_.slot_at(slot, std::cbrt(std::abs(dot(placement.x, cross(placement.y, placement.z)))));
    }

    void add_node(std::size_t node) {
        builder_.begin_node(node_path(model_, hierarchy_, node), undrawn_[node]);
        const std::vector<const Geometry*>& geometries = geometries_of(node);
        if (geometries.empty()) return;
        for (const Transform& instance : instance_transforms(model_, model_.nodes[node], reading_.budget)) {
            const Transform placement = rigger_.transform(node_numbers_[node]) * instance;
            for (std::size_t i = 0; i < geometries.size(); ++i) {
                const std::uint32_t slot = slot_of(mesh_of(node).primitives[i], placement);
                builder_.add_part(*geometries[i], node_numbers_[node], instance, slot);
            }
        }
    }

    /// A mesh, its morph weights, and the node if that has a skin.
    using Showing = std::tuple<int, std::vector<double>, std::optional<std::size_t>>;

    const tinygltf::Model& model_;
    std::size_t material_count_;  ///< In the file.
    VolumeScaler volumes_;
    Reading& reading_;
    ModelBuilder& builder_;
    Hierarchy hierarchy_;
    std::vector<std::optional<Undrawn>> undrawn_;
    Rigger& rigger_;
    std::vector<std::uint32_t> node_numbers_;  ///< The rigger's, as are those of the skins.
    std::map<int, std::size_t> skin_numbers_;
    std::map<Showing, std::vector<const Geometry*>> geometries_;
};

}  // namespace

Appearance read_gltf(const InputFile& file, Reading& reading, ModelBuilder& builder) {
    Document document = load_document(file, reading);
    SceneReader(document, reading, builder).read();
    return std::move(document.appearance);
}

}  // namespace sunder::io::detail
