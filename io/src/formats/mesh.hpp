// From the polygons of FBX, OBJ, STL and PLY to indexed triangles, in glTF's conventions.
#pragma once

#include "geometry.hpp"
#include "reading.hpp"

#include <span>
#include <string>
#include <vector>

namespace sunder::io::detail {

/// In `mesh`, the indices are the corners of one polygon after another, and `sizes` has each polygon's count of them.
/// With no indices each vertex is a corner, and with no sizes each polygon is a triangle. Its V runs up the image, and
/// its colours are sRGB. `name` says which mesh it is, for messages.
Geometry triangle_mesh(Geometry mesh, std::span<const std::uint32_t> sizes, const std::string& name, Reading& reading);

/// Some scanners write 0 to 255 where OBJ and PLY should have 0 to 1. Such colours are scaled, with a warning.
void scale_byte_colors(std::vector<Vec4>& colors, Reading& reading);

}  // namespace sunder::io::detail
