// The buffers of one triangle mesh, whatever format they came from.
#pragma once

#include "reading.hpp"

#include <sunder/part.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace sunder::io::detail {

/// Every channel is empty or as long as `positions`.
struct Geometry {
    std::vector<std::uint32_t> indices;
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    std::vector<Vec4> tangents;
    std::vector<std::vector<Vec2>> uv_sets;
    std::vector<std::vector<Vec4>> color_sets;
    /// Four influences a set, with as many sets of weights as of joints. Posing leaves one of each.
    std::vector<std::vector<Joints>> joint_sets;
    std::vector<std::vector<Vec4>> weight_sets;
};

/// Refuses an index out of range, or a position that is not finite. `name` says which mesh it is, for the message.
void check_geometry(const Geometry& geometry, const std::string& name);

/// Replaces normals, tangents, UVs and colours that mean nothing, with a warning. They do not alter the shape.
void repair_channels(Geometry& geometry, const std::string& name, Reading& reading);

/// Makes one vertex of those equal in every channel, and drops those that no triangle uses.
void join_vertices(Geometry& geometry);

bool has_unused_vertices(const Geometry& geometry);

/// Gives each corner of each triangle a vertex of its own, in the order of the indices.
void split_corners(Geometry& geometry);

/// Gives each corner the normal of its triangle.
void make_flat_normals(Geometry& geometry);

std::uint64_t byte_count(const Geometry& geometry);

}  // namespace sunder::io::detail
