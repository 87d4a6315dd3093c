// What other libraries take for the nearest job that they can do.
#pragma once

#include "bench/timing.hpp"
#include "script/subjects.hpp"

namespace sunder::bench {

/// manifold-3d's best time in milliseconds to halve the subject `levels` times over, to meshes alone.
double manifold_time(const script::Subject& subject, int levels, int repeats);

/// The same to part the subject into a plug and the rest, by a straight prism of the bore's length, radius and sides.
double manifold_bore_time(const script::Subject& subject, const Bore& bore, int repeats);

/// The same to take the last of the bores out of a wall of this size that has had the others, and to make its mesh. The
/// wall stands on y = 0, about the y axis. The prisms have the bores' flare, and no jaggedness.
double manifold_late_bore_time(Vec3 wall_size, std::span<const Bore> bores, int repeats);

/// voro++ making the cells of `sites` random sites in a cube.
Work voro_work(int sites);

}  // namespace sunder::bench
