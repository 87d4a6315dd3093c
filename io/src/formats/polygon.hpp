// Triangles from a polygon of a model file, in a time that is nearly linear in its corners.
// The core's triangulator is for caps: it works in floats, in a subject's work space, and is no part of its API.
#pragma once

#include <sunder/vector.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace sunder::io::detail {

/// Appends n - 2 triangles, wound as the polygon is, as indices into its n corners. It may be concave, bent, or have
/// holes joined to its outline by a doubled edge. A convex one becomes a fan from its first corner.
void triangulate(std::span<const Vec3> corners, std::vector<std::uint32_t>& triangles);

}  // namespace sunder::io::detail
