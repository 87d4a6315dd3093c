// Which vertices a drawn mesh needs, and how its triangles index them.
#pragma once

#include <sunder/mesh.hpp>

#include "base/buffer.hpp"
#include "mesh/draft.hpp"

namespace sunder::detail {

/// Triangles that follow each other in one of a draft's lists, and belong to one primitive.
struct MeshRun {
    enum class List : std::uint8_t { whole, skin, caps };

    Primitive kind;
    Index draft = 0;
    List list = List::whole;
    Index first = 0;
    Index end = 0;

    // The vertices that it is the first to use.
    Index first_vertex = 0;
    Index end_vertex = 0;
};

/// Where a vertex of skin or of a patch takes its attributes from. One of a faceted cap has only a normal.
struct VertexOrigin {
    Vec3 barycentric_or_normal;
    Index face = 0;               ///< The source triangle, or the patch's.
    Index own_vertex = no_index;  ///< The source vertex that it is, if it is one.
};

struct MeshLayout {
    /// Fills the mesh's indices and primitives.
    MeshLayout(std::span<const Draft> drafts, const Subject& subject, Mesh& mesh, Memory* scratch);

    Index triangle_count;
    Index vertex_count = 0;
    Array<MeshRun> runs;
    Buffer<Index> points;             ///< Of each vertex, in its run's draft.
    Buffer<VertexOrigin, 0> origins;  ///< Unset for the vertices of caps that are not faceted.
};

}  // namespace sunder::detail
