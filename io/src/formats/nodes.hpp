// The node hierarchy of one of Assimp's scenes, and where it puts things.
#pragma once

#include "formats/format.hpp"
#include "rigger.hpp"
#include "transform.hpp"

#include <assimp/scene.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace sunder::io::detail {

/// From the file's space to model space, which for FBX is in metres with Y up.
Transform conversion_of(const aiScene& scene, Format format);

class SceneNodes {
public:
    /// Gives the rigger every node. Refuses nesting past the limit. The scene must outlive this.
    SceneNodes(const aiScene& scene, Rigger& rigger);

    /// Those that have meshes, depth first.
    const std::vector<const aiNode*>& with_meshes() const { return with_meshes_; }

    // Both give the rigger's number for a node.
    std::uint32_t number(const aiNode& node) const { return numbers_.at(&node); }
    std::optional<std::uint32_t> find(const aiString& name) const;

    std::vector<Bone> bones_of(const aiMesh& mesh) const;

private:
    void visit(const aiNode& node, std::uint32_t number, std::size_t depth, Rigger& rigger);

    std::vector<const aiNode*> with_meshes_;
    std::map<const aiNode*, std::uint32_t> numbers_;
    std::map<std::string, std::uint32_t> by_name_;
};

/// The file's own names from the root down, without the nodes that Assimp adds. Never empty.
std::vector<std::string> node_path(const aiNode& node, const std::string& model_name);

}  // namespace sunder::io::detail
