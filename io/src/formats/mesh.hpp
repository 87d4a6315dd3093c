// One of Assimp's meshes as indexed triangles, in glTF's conventions.
#pragma once

#include "formats/format.hpp"
#include "geometry.hpp"
#include "reading.hpp"

#include <assimp/mesh.h>

#include <string>

namespace sunder::io::detail {

/// Not yet posed: its joints are indices into the mesh's bones.
Geometry convert_mesh(const aiMesh& mesh, Format format, const FaceData& faces, const std::string& name,
                      Reading& reading);

}  // namespace sunder::io::detail
