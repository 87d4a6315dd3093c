// Hole filling: closes the boundary loops of an open shell with new triangles, called patches.
#pragma once

#include "geometry/outline.hpp"

namespace sunder::detail {

/// The area and volume that patches would add to a shell, estimated with a fan from each loop's centroid. That is
/// enough to tell a solid from a sheet.
struct PatchEstimate {
    double area = 0;
    double volume = 0;  ///< Signed, of the tetrahedra from the origin to the fans.
};

/// The loops must run in the direction of the patches' edges, which is opposite to the shell's boundary edges.
PatchEstimate estimate_patches(std::span<const Vec3> positions, const Loops& loops);

struct PatchTriangle {
    IndexTriple points{};
    Vec3 normal;  ///< Of its whole patch.
};

/// Triangulates each loop. A loop that lies in the plane of a larger one, inside it and running the other way, becomes
/// a hole in that one's patch, as at the end of a thick pipe.
void fill_loops(std::span<const Vec3> positions, const Loops& loops, Array<PatchTriangle>& patches, Memory* scratch);

}  // namespace sunder::detail
