// What moves the control points of an FBX mesh: blend shapes and a skin.
#pragma once

#include "fbx/document.hpp"
#include "geometry.hpp"

#include <string>
#include <vector>

namespace sunder::io::detail::fbx {

/// One bone of a skin.
struct Cluster {
    const Object* object = nullptr;
    const Object* bone = nullptr;
    // As they were bound.
    Transform mesh_to_bone{};
    Transform bone_to_scene{};
};

/// Empty for a mesh with no skin.
std::vector<Cluster> clusters_of(const Object& mesh);

/// The control points, moved by the blend shapes at their default weights. Their joints are indices into `clusters_of`.
/// Their normals, if there are any, are what the shapes add to the mesh's own. `name` is for messages.
Geometry read_control_points(const Object& mesh, const std::string& name, Reading& reading);

}  // namespace sunder::io::detail::fbx
