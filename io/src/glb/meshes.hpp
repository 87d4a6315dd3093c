// A fragment's drawn mesh and its collider, as glTF meshes.
#pragma once

#include "appearance.hpp"
#include "glb/binary_chunk.hpp"
#include "glb/palette.hpp"

#include <sunder/fragment.hpp>
#include <sunder/mesh.hpp>

#include <string>

namespace sunder::io::detail {

/// Both refuse what would make an invalid file: no triangle, a range or index out of bounds, a position not finite.
/// Normals, tangents and colours are brought into the ranges that glTF allows.
Json drawn_mesh(const Mesh& mesh, const std::string& name, Palette& palette, BinaryChunk& chunk);
Json collider_mesh(const Hull& hull, const std::string& name, BinaryChunk& chunk);

}  // namespace sunder::io::detail
