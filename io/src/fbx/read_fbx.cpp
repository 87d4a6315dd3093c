#include "fbx/read_fbx.hpp"

#include "fbx/deformers.hpp"
#include "fbx/materials.hpp"
#include "fbx/mesh.hpp"
#include "fbx/moved_skins.hpp"
#include "fbx/rig.hpp"
#include "fbx/sizes.hpp"
#include "refusal.hpp"

#include <algorithm>
#include <map>

namespace sunder::io::detail {
namespace fbx {
namespace {

class SceneReader {
public:
    SceneReader(const Document& document, Reading& reading, ModelBuilder& builder)
        : reading_(reading),
          builder_(builder),
          rigger_(builder.begin_rig(conversion_of(document))),
          nodes_(list_nodes(document)),
          own_node_count_(nodes_.size()),
          material_reader_(document) {
        for (std::size_t node = 0; node < nodes_.size(); ++node) {
            first_nodes_.try_emplace(nodes_[node].model, node);
        }
        skeleton_copies_ = copy_skeletons_of_moved_skins(document, first_nodes_, nodes_, reading.budget);
        numbers_ = add_rig(document, nodes_, rigger_, reading);
    }

    Appearance read() {
        for (std::size_t node = 0; node < own_node_count_; ++node) {
            for (const Object* mesh : meshes_of(node)) {
                add_skin(*mesh, node);
            }
        }
        for (std::size_t node = 0; node < own_node_count_; ++node) {
            add_node(node);
        }
        return convert_materials(materials_, reading_);
    }

private:
    /// A mesh on a node. All the nodes that show a rigid mesh share it.
    using Showing = std::pair<const Object*, std::size_t>;
    static constexpr std::size_t any_node = SIZE_MAX;

    struct KeptBatch {
        std::int64_t material = 0;
        const Geometry* geometry = nullptr;
    };

    struct KeptMesh {
        std::vector<KeptBatch> batches;
        std::vector<std::string_view> uv_set_names;
    };

    std::vector<const Object*> meshes_of(std::size_t node) const {
        return nodes_[node].model->children_of("Geometry", "Mesh");
    }

    void add_skin(const Object& mesh, std::size_t node) {
        const NodeOfModel& skeleton = skeleton_copies_.contains(node) ? skeleton_copies_[node] : first_nodes_;
        std::vector<Bone> bones;
        for (const Cluster& cluster : clusters_of(mesh)) {
            const auto bone = skeleton.find(cluster.bone);
            if (bone == skeleton.end()) refuse("has a bone that is not in its scene: " + in_quotes(cluster.bone->name));
            bones.push_back({numbers_[bone->second], cluster.mesh_to_bone * geometric_transform(*nodes_[node].model)});
        }
        if (!bones.empty()) skins_[{&mesh, node}] = rigger_.add_skin(std::move(bones));
    }

    std::vector<std::string> path_of(std::size_t node) const {
        std::vector<std::string> path;
        for (std::optional<std::size_t> step = node; step; step = nodes_[*step].parent) {
            const std::string& name = nodes_[*step].model->name;
            path.push_back(name.empty() ? reading_.model_name : name);
        }
        std::reverse(path.begin(), path.end());
        return path;
    }

    void add_node(std::size_t node) {
        const Object& model = *nodes_[node].model;
        for (const Object* geometry : model.children_of("Geometry")) {
            if (geometry->subclass() == "Line") reading_.warn_of_points_or_lines();
            if (geometry->subclass().ends_with("Surface") || geometry->subclass() == "Nurbs" ||
                geometry->subclass() == "Patch") {
                reading_.warn_of_free_forms();
            }
        }
        const std::vector<const Object*> meshes = meshes_of(node);
        if (meshes.empty()) return;

        builder_.begin_node(path_of(node), nodes_[node].undrawn);
        const std::vector<const Object*> materials = model.children_of("Material");
        for (const Object* mesh : meshes) {
            const KeptMesh& kept = keep(*mesh, node);
            for (const auto& [index, geometry] : kept.batches) {
                const Object* material = index >= 0 && index < std::ssize(materials) ? materials[index] : nullptr;
                const bool is_skinned = !geometry->joint_sets.empty();
                const Transform instance = is_skinned ? Transform{} : geometric_transform(model);
                builder_.add_part(*geometry, numbers_[node], instance, slot_of(material, kept));
            }
        }
    }

    const KeptMesh& keep(const Object& mesh, std::size_t node) {
        const auto [entry, is_new] = kept_.try_emplace({&mesh, skins_.contains({&mesh, node}) ? node : any_node});
        if (!is_new) return entry->second;

        const std::string name = "mesh " + in_quotes(nodes_[node].model->name);
        FbxMesh read = read_mesh(mesh, name, reading_);
        entry->second.uv_set_names = std::move(read.uv_set_names);
        for (Batch& batch : read.batches) {
            if (!batch.geometry.joint_sets.empty()) {
                Pose pose = rigger_.pose(skins_.at({&mesh, node}), numbers_[node]);
                pose.unweighted = pose.unweighted * geometric_transform(*nodes_[node].model);
                apply_pose(batch.geometry, pose, name);
            }
            entry->second.batches.push_back({batch.material, &builder_.keep(std::move(batch.geometry))});
        }
        return entry->second;
    }

    std::uint32_t slot_of(const Object* material, const KeptMesh& mesh) {
        const auto [entry, is_new] = slots_.try_emplace(material, static_cast<std::uint32_t>(materials_.size()));
        if (is_new)
            materials_.push_back(material != nullptr ? material_reader_.read(*material, mesh.uv_set_names)
                                                     : SourceMaterial{});
        return entry->second;
    }

    Reading& reading_;
    ModelBuilder& builder_;
    Rigger& rigger_;
    std::vector<SceneNode> nodes_;
    std::size_t own_node_count_;  ///< The rest are copies of bones.
    NodeOfModel first_nodes_;
    std::map<std::size_t, NodeOfModel> skeleton_copies_;
    std::vector<std::uint32_t> numbers_;  ///< The rigger's, as are those of the skins.
    std::map<Showing, std::size_t> skins_;
    std::map<Showing, KeptMesh> kept_;
    MaterialReader material_reader_;
    std::map<const Object*, std::uint32_t> slots_;
    std::vector<SourceMaterial> materials_;  ///< By slot.
};

}  // namespace
}  // namespace fbx

Appearance read_fbx(const InputFile& file, Reading& reading, ModelBuilder& builder) {
    const Bytes bytes = file.read_all();
    const fbx::Document document(bytes, reading.budget);
    fbx::check_scene_size(document, reading);
    return fbx::SceneReader(document, reading, builder).read();
}

}  // namespace sunder::io::detail
