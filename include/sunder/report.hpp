// What a bake found in its input, and what it did about it.
#pragma once

#include <sunder/vector.hpp>

#include <cstdint>
#include <vector>

namespace sunder {

/// The comment on each kind says what `Repair::count` counts for it.
enum class RepairKind : std::uint8_t {
    joined,          ///< Vertices welded to another at the same position.
    collapsed,       ///< Triangles left out because two of their corners are one point.
    rewound,         ///< Triangles turned to agree with the rest of their shell.
    turned_outward,  ///< Triangles of a shell that was inside out.
    cavity,          ///< Triangles of an inward shell that lies inside another, and stays hollow.
    patched,         ///< Edges of a hole that was closed.
    sheet,           ///< Triangles of a shell that is treated as a sheet.
    made_normals,    ///< Triangles that had no usable normals.
    empty_cell,      ///< Supplied cells left out because nothing of the subject is in them.
    stitched,        ///< Vertices welded across a hairline gap, or joined to an edge that they lay on.
    no_matter,       ///< Triangles that are drawn but weigh nothing: copies, sheets inside a solid, and outlines.
};

struct Repair {
    RepairKind kind = RepairKind::joined;
    std::uint32_t part = 0;  ///< An index into the parts given to `bake`; for `empty_cell`, into the cells.
    std::uint32_t count = 0;
    Vec3 at{};  ///< A point at or near it, in model space.
};

/// Why there are fewer fragments than were asked for.
enum class Shortfall : std::uint8_t {
    none,
    min_fraction,  ///< `BakeOptions::min_fraction` stopped the cuts.
    max_depth,     ///< `BakeOptions::max_depth` stopped them.
    kept,          ///< All that is left is kept whole.
    missed,        ///< Planes missed what is left, or Voronoi cells held nothing.
};

struct BakeReport {
    std::uint32_t triangles = 0;  ///< In the source.
    std::uint32_t shells = 0;     ///< Sheets and cavities included.
    std::uint32_t sheets = 0;
    Vec3 bounds_min{};  ///< In model space.
    Vec3 bounds_max{};
    std::vector<Repair> repairs;
    Shortfall shortfall = Shortfall::none;
};

}  // namespace sunder
