// Joins the render meshes of different subjects, for an island that has several modules of an assembly.
#pragma once

#include <sunder/mesh.hpp>

namespace sunder::detail {

/// Both must have the same origin, and no joints. A set of UVs or colours that only one has gets filler in the other.
void append_mesh(Mesh& mesh, const Mesh& more);

}  // namespace sunder::detail
