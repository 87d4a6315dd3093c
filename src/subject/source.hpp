// The asset's own copy of the caller's meshes, with transforms applied.
#pragma once

#include <sunder/options.hpp>
#include <sunder/part.hpp>
#include <sunder/result.hpp>

#include "geometry/solid.hpp"
#include "math/aabb.hpp"
#include "subject/work_space.hpp"

namespace sunder::detail {

struct SourcePart {
    Index first_vertex = 0;
    Index first_triangle = 0;
    std::uint32_t slot = 0;
    std::uint32_t interior_slot = 0;
    std::uint64_t tag = 0;
    Role role = Role::automatic;
    std::uint32_t keep_group = 0;
    Material material;
    bool has_tangents = false;
    Index uv_set_count = 0;
    Index color_set_count = 0;
};

struct SourceTriangle {
    IndexTriple vertices{};
    Index part = 0;
    bool reversed = false;     ///< Its last two corners are swapped from the caller's order.
    bool moves_apart = false;  ///< A corner's joints are not those of the point that it was joined to.

    void reverse() {
        std::swap(vertices[1], vertices[2]);
        reversed = !reversed;
    }
};

/// Vertices and triangles of all parts, end to end. A channel that no part has is empty.
struct Source {
    explicit Source(Memory* memory)
        : parts(memory),
          triangles(memory),
          normals(memory),
          tangents(memory),
          uvs(memory),
          colors(memory),
          influences(memory) {}

    /// Adds a vertex with another's attributes, and returns its index.
    Index copy_vertex(Index vertex);

    /// Covers what drawn meshes take from the source, but for tags.
    std::uint64_t fingerprint() const;

    Array<SourcePart> parts;
    PlainArray<SourceTriangle> triangles;

    Array<Vec3> normals;  ///< Unit, or zero where one is yet to be made.
    Array<Vec4> tangents;
    Index uv_set_count = 0;
    Array<Vec2> uvs;  ///< All the sets of one vertex, then of the next.
    Index color_set_count = 0;
    Array<Vec4> colors;
    Array<Influence> influences;
};

struct PlacedVertices {
    WorkSpace space;
    Aabb model_bounds;
    Array<Vec3> positions;     ///< In work space.
    Array<std::uint8_t> used;  ///< Whether a triangle names the vertex.
};

/// The parts must be valid. A mirrored part's triangles are reversed.
void copy_source(std::span<const Part> parts, const Material& default_material, Source& source);

/// Fails if the subject has no extent, or one that floats cannot hold.
Result<PlacedVertices> place_vertices(std::span<const Part> parts, Memory* scratch);

}  // namespace sunder::detail
