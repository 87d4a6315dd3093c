// The boundary of a fragment's skin, and the points that a draft has on the subject's surface.
#pragma once

#include "math/pair_map.hpp"
#include "mesh/draft.hpp"
#include "rough/skin_mesh.hpp"

namespace sunder::detail {

/// An edge of the skin's boundary, with the skin on its left. It lies within one source triangle.
struct SkinRimEdge {
    Corner from;
    Corner to;
    Index source = 0;
};

/// The edges of the solid's skin that no other face of its skin has, but for those of sheets.
Array<SkinRimEdge> find_rim(const Solid& solid, const SkinMesh& mesh, Memory* scratch);

/// Makes the draft's points for places on the skin. Each vertex of the surface has only one.
class SkinPoints {
public:
    /// The draft must have its solid's points.
    SkinPoints(Draft& draft, const SkinMesh& mesh, Memory* scratch);

    Index point_at(const SkinPlace& place);

private:
    Draft& draft_;
    const SkinMesh& mesh_;
    PairMap of_vertex_;
};

}  // namespace sunder::detail
