#pragma once

#include <sunder/mesh.hpp>

#include "mesh/draft.hpp"

namespace sunder::detail {

/// Gives the drafts' triangles their vertices, in model units about `mesh.origin`, a primitive for each surface and
/// slot. It leaves the mesh's key and origin as they are.
void write_mesh(std::span<const Draft> drafts, const Subject& subject, bool with_sources, Mesh& mesh, Memory* scratch);

}  // namespace sunder::detail
