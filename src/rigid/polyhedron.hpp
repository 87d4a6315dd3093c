// A collider with whole faces, since an engine finds a resting contact by clipping one face against another.
#pragma once

#include "rigid/arithmetic.hpp"

#include <sunder/fragment.hpp>

#include <cstdint>
#include <vector>

namespace sunder::rigid {

struct Face {
    Vec3d normal;
    double offset = 0;                   ///< No point is further along the normal.
    std::vector<std::uint32_t> corners;  ///< Counter-clockwise from outside.
};

struct Polyhedron {
    std::vector<Vec3d> points;
    std::vector<Face> faces;
    Vec3d middle;             ///< The mean of the points.
    double inner_radius = 0;  ///< From `middle` to the nearest face.
    double outer_radius = 0;  ///< From `middle` to the furthest point.
};

/// The hull has at least one point.
double enclosed_volume(const Hull& hull);

/// The hull's points in a frame of its own.
std::vector<Vec3d> points_of(const Hull& hull, const Matrix& frame_to_rest);

/// The hull as it lies in a frame of its own, with coplanar triangles joined.
Polyhedron polyhedron_of(const Hull& hull, const Matrix& frame_to_rest);

}  // namespace sunder::rigid
