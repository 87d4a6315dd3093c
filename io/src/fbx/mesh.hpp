// An FBX mesh as triangles, one batch for each of its materials.
#pragma once

#include "fbx/document.hpp"
#include "geometry.hpp"

#include <string>
#include <vector>

namespace sunder::io::detail::fbx {

struct Batch {
    std::int64_t material = 0;  ///< Among those of the node that shows the mesh.
    Geometry geometry{};        ///< Not yet posed: its joints are indices into `clusters_of`.
};

struct FbxMesh {
    std::vector<Batch> batches{};
    std::vector<std::string_view> uv_set_names{};
};

/// A faulty layer of normals, UVs or colours is left out with a warning. `name` is for messages.
FbxMesh read_mesh(const Object& mesh, const std::string& name, Reading& reading);

}  // namespace sunder::io::detail::fbx
