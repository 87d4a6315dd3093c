// Builds a render mesh's index buffer: sorts triangles into primitives, and decides which corners share a vertex.
#pragma once

#include <sunder/mesh.hpp>

#include "base/buffer.hpp"
#include "mesh/draft.hpp"

namespace sunder::detail {

/// Consecutive triangles of one of a draft's lists that all belong to one primitive and one shell.
struct MeshRun {
    enum class List : std::uint8_t { whole, skin, caps };

    Primitive kind;
    Index draft = 0;
    List list = List::whole;
    Index first = 0;
    Index end = 0;

    // The range of vertices that this run is the first to use.
    Index first_vertex = 0;
    Index end_vertex = 0;
};

/// Where a vertex takes its attributes from. A skin vertex has barycentric coordinates in a source triangle. A vertex
/// of a patch or of a faceted cap has a normal instead.
struct VertexOrigin {
    Vec3 barycentric_or_normal;
    Index face = 0;               ///< The source triangle, the patch's triangle, or the cap.
    Index own_vertex = no_index;  ///< The source vertex that it coincides with, if any.
};

struct MeshLayout {
    /// Fills the mesh's indices and primitives.
    MeshLayout(std::span<const Draft* const> drafts, const Subject& subject, Mesh& mesh, Memory* scratch);

    Index triangle_count;
    Index vertex_count = 0;
    Array<MeshRun> runs;
    Buffer<Index> points;             ///< For each vertex, its point in its run's draft.
    Buffer<VertexOrigin, 0> origins;  ///< Those of caps that are not faceted have only their `face`.
};

}  // namespace sunder::detail
