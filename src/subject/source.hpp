// The asset's own copy of the game's input meshes, with their transforms applied. Render meshes take their vertex
// attributes from here.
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
    Material material;      ///< It has a style.
    Index material_id = 0;  ///< Equal for equal materials, which are numbered in the order of their first parts.
    bool has_tangents = false;
    Index uv_set_count = 0;
    Index color_set_count = 0;
};

struct SourceTriangle {
    IndexTriple vertices{};
    Index part = 0;
    bool reversed = false;     ///< Its last two corners are swapped from the caller's order.
    bool moves_apart = false;  ///< A corner's skinning weights differ from those of the point that it was welded to.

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

    /// A hash of everything that render meshes take from the source, except for tags.
    std::uint64_t fingerprint() const;

    Array<SourcePart> parts;
    PlainArray<SourceTriangle> triangles;

    Array<Vec3> normals;  ///< Unit length, or zero where a normal has yet to be generated.
    Array<Vec4> tangents;
    Index uv_set_count = 0;
    Array<Vec2> uvs;  ///< Interleaved: all the sets of one vertex, and then those of the next.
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

/// Copies all but the positions. The parts must be valid. A mirrored part's triangles are reversed.
void copy_source(std::span<const Part> parts, const BakeOptions& options, Source& source);

/// Sets each part's `material_id`.
void number_materials(Source& source);

/// Chooses the work space, and transforms the positions into it. Fails if the subject has no extent, or is too large,
/// too small or too far away for floats.
Result<PlacedVertices> place_vertices(std::span<const Part> parts, Memory* scratch);

}  // namespace sunder::detail
