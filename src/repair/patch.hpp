// Closing a shell's holes.
#pragma once

#include "geometry/outline.hpp"

namespace sunder::detail {

/// What fans from each loop's middle would add to a shell: enough to tell a solid from a sheet.
struct PatchEstimate {
    double area = 0;
    double volume = 0;  ///< Of the cone from the origin.
};

/// The loops run as the patches' edges must.
PatchEstimate estimate_patches(std::span<const Vec3> positions, const Loops& loops);

struct PatchTriangle {
    IndexTriple points{};
    Vec3 normal;  ///< Of its whole patch.
};

/// Fills each loop. One that lies flat inside another is left open as a hole in it, as at the end of a thick pipe.
void fill_loops(std::span<const Vec3> positions, const Loops& loops, Array<PatchTriangle>& patches, Memory* scratch);

}  // namespace sunder::detail
