// The ways to close a hole with new triangles, called a patch. A lid spans the hole, a band joins it to another hole,
// and a pocket is a lid that has been pushed in. Loops run as the patch's edges must, which is against the shell's.
#pragma once

#include "geometry/outline.hpp"
#include "repair/soup.hpp"

namespace sunder::detail {

using Patch = Array<PatchTriangle>;

struct PatchMeasure {
    double area = 0;
    double volume = 0;  ///< Signed, of the tetrahedra from the origin.
};

PatchMeasure measure_patch(std::span<const Vec3> positions, std::span<const PatchTriangle> patch);

/// One loop, with those that lie flat inside it and run the other way, as at the end of a thick pipe.
struct Opening {
    explicit Opening(Memory* memory) : loops(memory) {}

    Loops loops;  ///< The outer one is first.
    Vec3d area;   ///< The outer loop's normal, as long as twice its area.
    Aabb box;
    float warp = 0;  ///< How far it is from flat.
};

/// Largest first.
Array<Opening> find_openings(std::span<const Vec3> positions, const Loops& loops, Memory* scratch);

/// A lid for an opening that is flat, or nearly so.
Patch make_flat_lid(std::span<const Vec3> positions, const Opening& opening, Memory* scratch);

/// Whether some of a flat lid faces backward, as when its loop crosses itself in projection.
bool is_crumpled(std::span<const Vec3> positions, const Patch& flat_lid);

/// The lid of least area, for a loop that turns corners. It keeps from folding back onto the faces around the hole,
/// whose normals are `skin_normals`, one for the edge from each point of the loop. It takes cubic time.
Patch make_bent_lid(std::span<const Vec3> positions, std::span<const Index> loop, std::span<const Vec3> skin_normals,
                    Memory* scratch);

/// The band of least area between two loops that run opposite ways. It takes time and memory for each pair of points.
Patch make_band(std::span<const Vec3> positions, std::span<const Index> loop, std::span<const Index> other,
                Memory* scratch);

/// The lid moved inward by `depth` and narrowed by `inset`, with walls up to the opening. It adds positions.
Patch make_pocket(Soup& soup, const Opening& opening, const Patch& lid, float depth, float inset, Memory* scratch);

}  // namespace sunder::detail
