// The mesh that repair works on: the source's triangles over welded positions, and the shells that are made of them.
#pragma once

#include "geometry/outline.hpp"
#include "subject/source.hpp"

namespace sunder::detail {

/// A T-junction: another face's vertex that lies on an edge. Half-edge 3 t + i runs from corner i of triangle t.
struct EdgePoint {
    Index half = 0;
    float fraction = 0;  ///< Of the way along the half-edge.
    Index position = 0;

    friend auto operator<=>(const EdgePoint&, const EdgePoint&) = default;
};

/// Faces keep the source's winding here. Repair only notes which to flip, since it may yet change its mind.
struct Soup {
    Soup(const Source& its_source, Array<Vec3> its_positions, Memory* memory)
        : source(its_source),
          positions(std::move(its_positions)),
          origins(memory),
          faces(source.triangles.size(), memory),
          flipped(faces.size(), 0, memory),
          two_sided(faces.size(), 0, memory),
          edge_points(memory),
          family_of_part(memory) {}

    Index part_of(Index face) const { return source.triangles[face].part; }
    Index family_of(Index face) const { return family_of_part[part_of(face)]; }

    /// The face's corners, flipped if it is to be.
    IndexTriple wound(Index face) const {
        const auto [a, b, c] = faces[face];
        return flipped[face] != 0 ? IndexTriple{a, c, b} : IndexTriple{a, b, c};
    }

    Vec3 normal_of(Index face) const { return narrow(unit(area_vector(positions, wound(face)), Vec3d{})); }

    /// Adds a position for a patch. On a skinned subject it will move as `origin` does.
    Index add_position(Vec3 position, Index origin) {
        positions.push_back(position);
        origins.push_back(origin);
        return count_of(positions) - 1;
    }

    std::span<const EdgePoint> edge_points_of(Index face) const;

    /// Appends triangles that have the face's corners and edge points as their corners, wound as the source's face.
    void split(Index face, Array<std::array<Corner, 3>>& triangles) const;

    const Source& source;
    Array<Vec3> positions;  ///< Those of the source's vertices, and then the added ones.
    Array<Index> origins;   ///< One for each added position.
    PlainArray<IndexTriple> faces;
    Array<std::uint8_t> flipped;
    Array<std::uint8_t> two_sided;  ///< A face that is wound the other way lies on it, so both of its sides are drawn.
    Array<EdgePoint> edge_points;   ///< Sorted.
    Array<Index> family_of_part;    ///< Only parts of one family are joined.
};

/// An edge that may be open, or may be shared by several surfaces. It runs as the source's face is wound.
struct RimEdge {
    Edge edge;
    Index face = 0;
};

struct PatchTriangle {
    IndexTriple points{};
    Vec3 normal;
};

enum class Matter : std::uint8_t {
    solid,
    sheet,
    none,  ///< It is drawn, and that is all: a second copy of some faces, a sheet inside a solid, or an outline.
};

/// A shell while repair is still deciding what it is.
struct ShellDraft {
    explicit ShellDraft(Memory* memory) : faces(memory), rim(memory), patches(memory), holes(memory) {}

    struct Hole {
        Index edge_count = 0;
        Index position = 0;
    };

    /// Another shell has taken its faces and patches.
    bool is_gone() const { return faces.empty() && patches.empty(); }
    bool is_solid() const { return matter == Matter::solid && !is_gone(); }

    Array<Index> faces;  ///< Ascending.
    Array<RimEdge> rim;  ///< The edges that its faces leave open.
    Array<PatchTriangle> patches;
    Array<Hole> holes;  ///< Those that the patches close, for the report.
    Matter matter = Matter::solid;
    Index part = 0;     ///< The part that gives it the most area.
    double area = 0;    ///< Of its faces.
    double volume = 0;  ///< Signed, of its faces and patches.
    bool is_turned = false;
    bool may_self_intersect = false;
    bool is_one_sided = false;   ///< A sheet that would spoil the picture if it were drawn from behind too.
    Index container = no_index;  ///< The shell that it is a cavity in.
};

/// Turns the shell inside out.
void turn(ShellDraft& shell, Soup& soup);

/// A sheet has no outside, so it keeps the winding that it is drawn with, and it has no patches.
void make_sheet(ShellDraft& shell, Matter matter, Soup& soup);

/// Whether most of its faces are.
bool is_two_sided(const ShellDraft& shell, const Soup& soup);

Array<IndexTriple> wound_faces(std::span<const Index> faces, const Soup& soup, Memory* memory);
Aabb box_of(const ShellDraft& shell, const Soup& soup);

/// The shell's faces and patches as a solid of their own. Every face has source 0.
Solid solid_of(const ShellDraft& shell, const Soup& soup, Memory* memory);

struct SurfaceSample {
    Vec3 point;
    Vec3 normal;
    Vec3 scatter;  ///< A random unit vector. Added to a normal, it gives directions as often as eyes look along them.
};

/// Points that are spread evenly over the triangles by area. There are none if they have no area.
Array<SurfaceSample> sample_surface(std::span<const Vec3> positions, std::span<const IndexTriple> triangles,
                                    Index count, Memory* memory);
Array<SurfaceSample> sample_shell(const ShellDraft& shell, const Soup& soup, Index count, Memory* memory);

}  // namespace sunder::detail
