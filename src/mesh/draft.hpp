// A fragment's render mesh while it is being shaped: indexed triangles, with no vertex attributes yet. A draft is made
// from a solid, here or by rough/roughen.hpp, changed by relief.hpp and soften.hpp, and turned into a `Mesh` by
// mesh_writer.hpp.
#pragma once

#include "subject/subject.hpp"

namespace sunder::detail {

/// A triangle that lies within a source triangle, or within a triangle of a patch.
struct SkinTriangle {
    std::array<Corner, 3> corners{};
    Index source = 0;
};

struct CapTriangle {
    IndexTriple points{};
    Index cap = 0;  ///< In `Solid::caps`.
};

/// A point's normal on the softened surface, and the fraction by which that replaces its vertices' own normals.
struct Rounding {
    Vec3 normal;
    float fraction = 0;
};

struct Draft {
    /// Triangulates the solid as it is. The solid must outlive the draft.
    Draft(const Solid& flat, Memory* scratch);
    /// One with no triangles and no solid, to which skin may be added.
    explicit Draft(Memory* memory)
        : points(memory),
          influences(memory),
          own_whole(memory),
          skin(memory),
          caps(memory),
          facet_normals(memory),
          roundings(memory) {}
    /// A copy that refers to the same solid.
    Draft(const Draft& other, Memory* memory);

    /// Adds a point at the mean of others, and returns its index.
    Index add_mean_point(std::span<const Index> others);

    Index triangle_count() const { return count_of(whole) + count_of(skin) + count_of(caps); }

    template <class Visit>
    void for_each_triangle(Visit visit) const {
        for (const Triangle& triangle : whole) {
            visit(triangle.points);
        }
        for (const auto& [corners, source] : skin) {
            visit(IndexTriple{corners[0].point, corners[1].point, corners[2].point});
        }
        for (const CapTriangle& triangle : caps) {
            visit(triangle.points);
        }
    }

    const Solid* solid = nullptr;
    PlainArray<Vec3> points;
    PlainArray<Influence> influences;
    std::span<const Triangle> whole;  ///< Source triangles that no plane has crossed.
    PlainArray<Triangle> own_whole;   ///< Holds `whole` if those are not the solid's. A copy does not take it.
    PlainArray<SkinTriangle> skin;
    PlainArray<CapTriangle> caps;  ///< By ascending cap.

    PlainArray<Vec3> facet_normals;  ///< One for each cap triangle, unless the caps are flat or softened.
    PlainArray<Rounding> roundings;  ///< One for each point once it is softened.
    bool quartered = false;          ///< Its triangles come in fours, as `subdivide` leaves them.
};

}  // namespace sunder::detail
