#include "gltf/read_gltf.hpp"

#include "gltf/animations.hpp"
#include "gltf/document.hpp"
#include "gltf/nodes.hpp"
#include "gltf/primitive.hpp"
#include "refusal.hpp"

#include <map>
#include <optional>
#include <tuple>

namespace sunder::io::detail {
namespace {

class SceneReader {
public:
    SceneReader(const Document& document, Reading& reading, ModelBuilder& builder)
        : document_(document),
          model_(document.model),
          reading_(reading),
          builder_(builder),
          hierarchy_(read_hierarchy(model_)),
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
            rigger_.add_animation(read_animation(model_, animation, node_numbers_, reading_.budget));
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

    /// A primitive with no material gets the slot after the last.
    std::uint32_t slot_of(const tinygltf::Primitive& primitive) const {
        if (primitive.material < 0) return document_.material_count;
        const auto slot = static_cast<std::uint32_t>(primitive.material);
        if (slot >= document_.material_count) {
            refuse("has an index out of range: there is no material " + std::to_string(slot));
        }
        return slot;
    }

    void add_node(std::size_t node) {
        builder_.begin_node(node_path(model_, hierarchy_, node));
        const std::vector<const Geometry*>& geometries = geometries_of(node);
        if (geometries.empty()) return;
        for (const Transform& instance : instance_transforms(model_, model_.nodes[node], reading_.budget)) {
            for (std::size_t i = 0; i < geometries.size(); ++i) {
                builder_.add_part(*geometries[i], node_numbers_[node], instance, slot_of(mesh_of(node).primitives[i]));
            }
        }
    }

    /// A mesh, its morph weights, and the node if that has a skin.
    using Showing = std::tuple<int, std::vector<double>, std::optional<std::size_t>>;

    const Document& document_;
    const tinygltf::Model& model_;
    Reading& reading_;
    ModelBuilder& builder_;
    Hierarchy hierarchy_;
    Rigger& rigger_;
    std::vector<std::uint32_t> node_numbers_;  ///< The rigger's, as are those of the skins.
    std::map<int, std::size_t> skin_numbers_;
    std::map<Showing, std::vector<const Geometry*>> geometries_;
};

}  // namespace

std::shared_ptr<const Appearance> read_gltf(const InputFile& file, Reading& reading, ModelBuilder& builder) {
    const Document document = load_document(file, reading);
    SceneReader(document, reading, builder).read();
    return document.appearance;
}

}  // namespace sunder::io::detail
