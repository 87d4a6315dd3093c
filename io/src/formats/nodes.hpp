// The node hierarchy of one of Assimp's scenes, and where it puts things.
#pragma once

#include "formats/format.hpp"
#include "skinning.hpp"
#include "transform.hpp"

#include <assimp/scene.h>

#include <map>
#include <string>
#include <vector>

namespace sunder::io::detail {

class SceneNodes {
public:
    /// Refuses nesting past the limit. The scene must outlive this.
    SceneNodes(const aiScene& scene, Format format);

    /// Those that have meshes, depth first.
    const std::vector<const aiNode*>& with_meshes() const { return with_meshes_; }

    /// To model space, which for FBX is in metres with Y up.
    const Transform& transform(const aiNode& node) const { return transforms_.at(&node); }

    /// The default pose of a skinned mesh on `node`, with a joint for each of the mesh's bones.
    Pose pose(const aiNode& node, const aiMesh& mesh) const;

private:
    void visit(const aiNode& node, const Transform& to_model, std::size_t depth);

    std::vector<const aiNode*> with_meshes_;
    std::map<const aiNode*, Transform> transforms_;
    std::map<std::string, const aiNode*> by_name_;
};

/// The file's own names from the root down, without the nodes that Assimp adds. Never empty.
std::vector<std::string> node_path(const aiNode& node, const std::string& model_name);

}  // namespace sunder::io::detail
