// The last step of building a render mesh: fills the vertex and index buffers of a `Mesh` from drafts.
#pragma once

#include <sunder/mesh.hpp>

#include "mesh/draft.hpp"

namespace sunder::detail {

/// Writes the drafts as one mesh, with a primitive for each surface and slot. Positions are in model units, relative to
/// `mesh.origin`. The mesh's key and origin are left as they are.
void write_mesh(std::span<const Draft* const> drafts, const Subject& subject, bool with_sources, Mesh& mesh,
                Memory* scratch);

}  // namespace sunder::detail
