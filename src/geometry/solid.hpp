// `Solid`, the boundary representation of everything that gets cut. Its "skin" is what remains of the source triangles,
// and its "caps" are the faces that cuts have made. Positions are in work space, where the subject is centred and is 1
// to 2 units across.
#pragma once

#include "base/plain_array.hpp"
#include "geometry/influence.hpp"
#include "math/plane.hpp"

#include <array>
#include <span>
#include <tuple>
#include "math/affine.hpp"

namespace sunder::detail {

/// The basic tolerance: a few units in the last place of a coordinate. Points this near to a plane count as on it.
inline constexpr float rounding_noise = 5e-7F;

using IndexTriple = std::array<Index, 3>;

struct Edge {
    Index from = 0;
    Index to = 0;

    friend auto operator<=>(const Edge&, const Edge&) = default;
};

/// A source triangle that no plane has crossed.
struct Triangle {
    IndexTriple points{};
    Index source = 0;
};

/// A polygon's corner, with its barycentric coordinates in the source triangle. Normals, UVs and colours are
/// interpolated from those only when a mesh is built. On that triangle's edges, one coordinate is exactly 0.
struct Corner {
    Index point = 0;
    Vec3 barycentric{};
};

inline std::array<Corner, 3> with_barycentrics(const Triangle& triangle) {
    const auto [a, b, c] = triangle.points;
    return {{{a, {1, 0, 0}}, {b, {0, 1, 0}}, {c, {0, 0, 1}}}};
}

/// What is left of a source triangle that planes have crossed. It is convex, so what a hole leaves is several.
struct Polygon {
    Index first = 0;  ///< In `Solid::corners`.
    Index count = 0;
    Index source = 0;
};

/// What made a cap. The numbers are stored.
enum class CapKind : std::uint8_t {
    crack,
    bore,  ///< A plane of a bore that split the solid. It gets no relief.
    /// The wall of a hole. It gets no relief, no neighbour lies against it, and the solid is not all behind it.
    hole,
    slice,  ///< It is never rough.
};

/// The cross-section of one shell by one plane, stored as its outline: directed edges, in no order, with the inside on
/// their left. An outline can be cut, measured and compared as it is. Only drawing needs triangles.
struct Cap {
    Plane plane;  ///< Faces out of the solid.
    Index shell = 0;
    Index first = 0;  ///< In `Solid::cap_edges`.
    Index count = 0;
    CapKind kind = CapKind::crack;
};

/// What a sheet, which has no inside, gets in place of a cap: the edge that a plane left across one source triangle.
struct Seam {
    Plane plane;  ///< Faces out of the solid.
    Edge edge;
    Index source = 0;
};

/// Faces over shared points, with two invariants. It is closed: apart from sheets, every edge is used equally often in
/// both directions, by index. And every point is used by exactly one shell.
struct Solid {
    explicit Solid(Memory* memory)
        : points(memory),
          influences(memory),
          triangles(memory),
          polygons(memory),
          corners(memory),
          caps(memory),
          cap_edges(memory),
          seams(memory) {}

    /// A copy in other memory, with no spare capacity.
    Solid(const Solid& other, Memory* memory)
        : points(copy_of(other.points, memory)),
          influences(copy_of(other.influences, memory)),
          triangles(copy_of(other.triangles, memory)),
          polygons(copy_of(other.polygons, memory)),
          corners(copy_of(other.corners, memory)),
          caps(copy_of(other.caps, memory)),
          cap_edges(copy_of(other.cap_edges, memory)),
          seams(copy_of(other.seams, memory)) {}

    Solid(Solid&&) = default;
    Solid& operator=(Solid&&) = default;

    bool empty() const { return points.empty(); }
    std::span<const Corner> corners_of(const Polygon& face) const { return {corners.data() + face.first, face.count}; }
    std::span<const Edge> edges_of(const Cap& cap) const { return {cap_edges.data() + cap.first, cap.count}; }

    PlainArray<Vec3> points;
    PlainArray<Influence> influences;  ///< One for each point of a skinned subject; otherwise empty.
    PlainArray<Triangle> triangles;
    PlainArray<Polygon> polygons;
    PlainArray<Corner> corners;
    PlainArray<Cap> caps;
    PlainArray<Edge> cap_edges;
    PlainArray<Seam> seams;
};

/// A connected surface of the source, with its patches and cavities.
struct Shell {
    bool sheet = false;               ///< It encloses nothing, like a cape, so it gets seams instead of caps.
    bool may_self_intersect = false;  ///< It has patches or non-manifold edges.
    Index part = 0;                   ///< The part that most of it comes from.
    Index cluster = 0;  ///< Shells that touch in the source, directly or through others, have the same cluster.
    float density = 1;
    float size = 1;  ///< The diagonal of its AABB. Tolerances follow it, so that no other shell changes them.
    /// Of a sheet, for its mass, bonds and collider. It is 0 for a sheet that is only drawn, and is no matter.
    /// Of a closed shell that was hollowed, it is its wall's, and the faces that it gained are drawn as `Surface::cut`.
    float thickness = 0;
    float max_joint = 0;     ///< Of a solid: the widest gap across which it is bonded to a shell that faces it.
    bool one_sided = false;  ///< Of a sheet. See `Primitive::one_sided`.
    Index material = 0;      ///< Its part's `SourcePart::material_id`.
};

/// Whether `a` owns the space where two shells overlap. A closed one comes before a patched one. Among closed shells
/// the smallest owns it, as a bone does in flesh. Among patched shells the largest does, since patches may fill a hoop.
inline bool comes_first(const Shell& a, const Shell& b) {
    const auto claim_of = [](const Shell& shell) {
        const float size = shell.may_self_intersect ? -shell.size : shell.size;
        return std::tuple{shell.may_self_intersect, size, -shell.density, shell.material};
    };
    return claim_of(a) < claim_of(b);
}

/// The thinnest that a sheet of matter may be, for floats to give its collider an inside.
inline constexpr float min_sheet_thickness = 1e-5F;

/// The shells of a subject. A convex cell has only caps, and is cut with an empty table.
struct ShellTable {
    std::span<const Shell> shells{};
    std::span<const Index> shell_of_source{};

    /// With one shell this skips the long list, which is seldom in the cache.
    Index shell_of(Index source) const { return shells.size() == 1 ? 0 : shell_of_source[source]; }
    const Shell& of_source(Index source) const { return shells[shell_of(source)]; }
};

/// Calls `visit(points, source)` for triangles that cover every face but the caps.
template <class Visit>
void for_each_skin_triangle(const Solid& solid, Visit visit) {
    for (const Triangle& triangle : solid.triangles) {
        visit(triangle.points, triangle.source);
    }
    for (const Polygon& polygon : solid.polygons) {
        const auto corners = solid.corners_of(polygon);
        for (Index i = 2; i < polygon.count; ++i) {
            visit(IndexTriple{corners[0].point, corners[i - 1].point, corners[i].point}, polygon.source);
        }
    }
}

/// Calls `visit(points, shell)` for a triangle fan over each cap. Triangles may be inverted or lie outside the cap, but
/// their signed sum is exactly the cap.
template <class Visit>
void for_each_cap_fan(const Solid& solid, Visit visit) {
    for (const Cap& cap : solid.caps) {
        const auto edges = solid.edges_of(cap);
        for (const Edge edge : edges.subspan(1)) {
            visit(IndexTriple{edges[0].from, edge.from, edge.to}, cap.shell);
        }
    }
}

/// Both of the above, as `visit(points, shell)`: enough for any integral over the solid.
template <class Visit>
void for_each_signed_triangle(const Solid& solid, const ShellTable& table, Visit visit) {
    for_each_skin_triangle(solid,
                           [&](const IndexTriple& points, Index source) { visit(points, table.shell_of(source)); });
    for_each_cap_fan(solid, visit);
}

/// A copy, turned about the origin by a rotation.
Solid turned(const Solid& solid, const Affine& turn, Memory* memory);

/// Appends `other`'s points and faces to `solid`. Nothing is welded.
void merge_into(Solid& solid, const Solid& other);

/// Splits a solid into `count` solids, by the group of each point. All corners of a skin face must be in one group.
/// Points and faces of group `no_index` are dropped.
Array<Solid> split_by_group(const Solid& solid, std::span<const Index> group_of_point, Index count, Memory* memory);

/// Removes the points that no face uses, and the seams that end at them. The others keep their order.
void drop_unused_points(Solid& solid, Memory* scratch);

/// Splits a solid that has no caps into `count` solids, by the group of each shell.
Array<Solid> split_by_shell(const Solid& uncut, const ShellTable& table, std::span<const Index> group_of_shell,
                            Index count, Memory* memory);

/// One solid for each shell of the table. It is empty for a shell that `uncut` lacks.
Array<Solid> split_by_shell(const Solid& uncut, const ShellTable& table, Memory* memory);

/// One solid for each `Shell::material`, up to the highest. It is empty for a material that the solid lacks.
Array<Solid> split_by_material(const Solid& solid, const ShellTable& table, Memory* memory);

}  // namespace sunder::detail
