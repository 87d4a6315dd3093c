// The geometry of one bullet mark: a hexagonal fan, projected onto the triangles that were hit and clipped to them,
// less what bores have since taken from under it.
#pragma once

#include <sunder/decals.hpp>

#include "decal/mark_mesh.hpp"
#include "math/affine.hpp"

#include <span>

namespace sunder::detail {

/// Where a mark goes. Every number must be finite.
struct MarkPlace {
    Vec3 at;
    Vec3 normal;  ///< A unit vector.
    float radius = 0;
    float lift = 0;
    double turns = 0;  ///< How far the fan is turned about the normal.
};

/// It goes with three corners for each triangle, which are in the mark's own space and lie on the surface.
struct MarkShape {
    std::size_t corner_count = 0;
    Affine frame{identity_matrix};  ///< From the mark's own space to that of its place.
    double lift = 0;                ///< How far along z the corners are drawn.
};

/// `corners` must have room for as many triangles as `mesh`, which is working memory. With no receiver, the mark is a
/// plain fan. With a receiver that has no triangle under the mark, it is empty.
MarkShape shape_mark(MarkPlace place, const Receiver& receiver, MarkMesh& mesh, std::span<MarkCorner> corners);

/// Takes out of the mark what lies on the convex volume behind all these planes.
void subtract_cavity(std::span<const CavityPlane> cavity, MarkMesh& mesh, MarkShape& shape,
                     std::span<MarkCorner> corners);

/// Simplifies a mark that was shaped for a larger slot. Its corners go from `stored` to `corners`.
void refit_mark(std::span<const MarkCorner> stored, MarkMesh& mesh, MarkShape& shape, std::span<MarkCorner> corners);

}  // namespace sunder::detail
