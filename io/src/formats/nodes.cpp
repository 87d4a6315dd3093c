#include "formats/nodes.hpp"

#include "limits.hpp"
#include "refusal.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace sunder::io::detail {
namespace {

Transform to_transform(const aiMatrix4x4& m) {
    return {{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}, {m.a4, m.b4, m.c4}};
}

/// Assimp spells out an FBX node's pivots and offsets as a chain of extra nodes above it.
bool is_pivot(const aiNode& node) {
    return std::string_view(node.mName.C_Str()).find("_$AssimpFbx$_") != std::string_view::npos;
}

template <class T>
T setting_or(const aiScene& scene, const std::string& key, T fallback) {
    T value = fallback;
    return scene.mMetaData != nullptr && scene.mMetaData->Get(key, value) ? value : fallback;
}

/// From the file's own unit and axes to metres, with X to the right, Y up and Z to the front.
Transform fbx_conversion(const aiScene& scene) {
    // Its type depends on Assimp's version.
    const auto centimetres = setting_or<double>(scene, "UnitScaleFactor", setting_or(scene, "UnitScaleFactor", 1.0F));
    if (centimetres <= 0 || !std::isfinite(centimetres)) refuse("has a unit scale that is not above 0");

    constexpr std::array<const char*, 3> keys{"CoordAxis", "UpAxis", "FrontAxis"};
    constexpr std::array<Vector, 3> directions{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    std::array<Vector, 3> images{};
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const auto axis = static_cast<std::size_t>(setting_or(scene, keys[i], static_cast<std::int32_t>(i)));
        if (axis >= images.size() || images[axis] != Vector{}) refuse("has up, front and side axes that do not differ");
        const double sign = setting_or<std::int32_t>(scene, std::string(keys[i]) + "Sign", 1) < 0 ? -1 : 1;
        images[axis] = directions[i] * (sign * centimetres / 100);
    }
    return {images[0], images[1], images[2], {}};
}

}  // namespace

Transform conversion_of(const aiScene& scene, Format format) {
    return format == Format::fbx ? fbx_conversion(scene) : Transform{};
}

SceneNodes::SceneNodes(const aiScene& scene, Rigger& rigger) {
    // The root is Assimp's own, and later versions put their conversion there, so its transform is not used.
    visit(*scene.mRootNode, Rigger::root, 0, rigger);
}

void SceneNodes::visit(const aiNode& node, std::uint32_t number, std::size_t depth, Rigger& rigger) {
    check_nesting(depth, "has nodes");
    numbers_[&node] = number;
    by_name_.try_emplace(node.mName.C_Str(), number);
    if (node.mNumMeshes > 0) with_meshes_.push_back(&node);
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
        const std::uint32_t added = rigger.add_node(child->mName.C_Str(), number, to_transform(child->mTransformation));
        visit(*child, added, is_pivot(*child) ? depth : depth + 1, rigger);
    }
}

std::optional<std::uint32_t> SceneNodes::find(const aiString& name) const {
    const auto found = by_name_.find(name.C_Str());
    return found == by_name_.end() ? std::nullopt : std::optional(found->second);
}

std::vector<Bone> SceneNodes::bones_of(const aiMesh& mesh) const {
    std::vector<Bone> bones;
    for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
        const std::optional<std::uint32_t> node = find(bone->mName);
        if (!node) refuse("has a bone with no node: " + in_quotes(bone->mName.C_Str()));
        bones.push_back({*node, to_transform(bone->mOffsetMatrix)});
    }
    return bones;
}

std::vector<std::string> node_path(const aiNode& node, const std::string& model_name) {
    std::vector<std::string> path;
    for (const aiNode* step = &node; step->mParent != nullptr; step = step->mParent) {
        if (is_pivot(*step)) continue;
        std::string name = step->mName.C_Str();
        std::replace(name.begin(), name.end(), space_stand_in, ' ');
        const bool is_made_up = name.empty() || name == "defaultobject" || name == "<unnamed>";
        const std::size_t separator = name.find(group_separator);
        if (separator != std::string::npos) path.push_back(name.substr(separator + 1));
        path.push_back(is_made_up ? model_name : name.substr(0, separator));
    }
    if (path.empty()) path.push_back(model_name);
    std::reverse(path.begin(), path.end());
    return path;
}

}  // namespace sunder::io::detail
