#include "formats/read_scene.hpp"

#include "formats/animations.hpp"
#include "formats/checks.hpp"
#include "formats/import.hpp"
#include "formats/materials.hpp"
#include "formats/mesh.hpp"
#include "formats/nodes.hpp"
#include "refusal.hpp"

#include <map>
#include <span>

namespace sunder::io::detail {
namespace {

CheckedFile check_file(const InputFile& file, Format format, Reading& reading) {
    switch (format) {
        case Format::obj:
            screen_obj(file);
            return check_obj(file.read_all(), reading);
        case Format::stl:
            screen_stl(file);
            return check_stl(file.read_all(), reading);
        case Format::ply:
            screen_ply(file);
            return check_ply(file.read_all(), reading);
        case Format::fbx:
            break;
    }
    return check_fbx(file.read_all(), reading);
}

std::span<const unsigned> meshes_of(const aiNode& node) {
    return {node.mMeshes, node.mNumMeshes};
}

class SceneConverter {
public:
    SceneConverter(const aiScene& scene, Format format, const FaceData& faces, Reading& reading, ModelBuilder& builder)
        : scene_(scene),
          format_(format),
          faces_(faces),
          reading_(reading),
          builder_(builder),
          rigger_(builder.begin_rig(conversion_of(scene, format))),
          nodes_(scene, rigger_) {}

    std::shared_ptr<const Appearance> convert(const std::string& model_name) {
        read_rig();
        for (const aiNode* node : nodes_.with_meshes()) {
            std::vector<std::string> path = node_path(*node, model_name);
            const std::string name = "mesh " + in_quotes(path.back());
            builder_.begin_node(std::move(path));
            for (const unsigned mesh : meshes_of(*node)) {
                add_part(*node, *scene_.mMeshes[mesh], name);
            }
        }
        return convert_materials(scene_, used_materials_, format_, faces_, reading_);
    }

private:
    void read_rig() {
        for (const aiMesh* mesh : std::span(scene_.mMeshes, scene_.mNumMeshes)) {
            if (mesh->HasBones()) skins_[mesh] = rigger_.add_skin(nodes_.bones_of(*mesh));
        }
        for (const aiAnimation* animation : std::span(scene_.mAnimations, scene_.mNumAnimations)) {
            rigger_.add_animation(convert_animation(*animation, nodes_, reading_.budget));
        }
    }

    void add_part(const aiNode& node, const aiMesh& mesh, const std::string& name) {
        const Geometry*& shared = rigid_geometries_[&mesh];
        if (shared == nullptr) {
            Geometry geometry = convert_mesh(mesh, format_, faces_, name, reading_);
            if (!geometry.joint_sets.empty()) {
                apply_pose(geometry, rigger_.pose(skins_.at(&mesh), nodes_.number(node)), name);
                builder_.add_part(builder_.keep(std::move(geometry)), nodes_.number(node), {}, slot_of(mesh));
                return;
            }
            shared = &builder_.keep(std::move(geometry));
        }
        builder_.add_part(*shared, nodes_.number(node), {}, slot_of(mesh));
    }

    std::uint32_t slot_of(const aiMesh& mesh) {
        if (mesh.mMaterialIndex >= scene_.mNumMaterials) refuse("has a material index out of range");
        const auto next = static_cast<std::uint32_t>(used_materials_.size());
        const auto [entry, is_new] = slots_.try_emplace(mesh.mMaterialIndex, next);
        if (is_new) used_materials_.push_back(mesh.mMaterialIndex);
        return entry->second;
    }

    const aiScene& scene_;
    Format format_;
    const FaceData& faces_;
    Reading& reading_;
    ModelBuilder& builder_;
    Rigger& rigger_;
    SceneNodes nodes_;
    std::map<const aiMesh*, const Geometry*> rigid_geometries_;
    std::map<const aiMesh*, std::size_t> skins_;
    std::map<unsigned, std::uint32_t> slots_;
    std::vector<unsigned> used_materials_;
};

}  // namespace

std::shared_ptr<const Appearance> read_scene(const InputFile& file, Format format, const std::string& model_name,
                                             Reading& reading, ModelBuilder& builder) {
    const CheckedFile checked = check_file(file, format, reading);
    const std::shared_ptr<const aiScene> scene = import_scene(checked, format);
    if (scene->mRootNode == nullptr || !scene->HasMeshes()) refuse_no_triangles();
    return SceneConverter(*scene, format, checked.faces, reading, builder).convert(model_name);
}

}  // namespace sunder::io::detail
