// A fragment's drawn mesh while it is being shaped: triangles over shared points, with no vertex attributes yet.
#pragma once

#include "subject/subject.hpp"

namespace sunder::detail {

/// Part of a source triangle, or of a patch's.
struct SkinTriangle {
    std::array<Corner, 3> corners{};
    Index source = 0;
};

struct CapTriangle {
    IndexTriple points{};
    Index cap = 0;  ///< In `Solid::caps`.
};

/// A point's normal on the softened surface, and how much of it replaces the vertices' own.
struct Rounding {
    Vec3 normal;
    float fraction = 0;
};

struct Draft {
    /// Triangulates the solid as it is. It goes on referring to the solid.
    Draft(const Solid& flat, Memory* scratch);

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

    const Solid* solid;
    PlainArray<Vec3> points;
    PlainArray<Influence> influences;
    std::span<const Triangle> whole;
    PlainArray<SkinTriangle> skin;
    PlainArray<CapTriangle> caps;  ///< By ascending cap.

    bool faceted = false;            ///< Each cap triangle is shaded by its own normal.
    PlainArray<Rounding> roundings;  ///< One for each point once it is softened. Its triangles then come in fours.
};

}  // namespace sunder::detail
