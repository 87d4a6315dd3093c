// The triangles of one of a mark's six sectors while it is being shaped, in the mark's own space, and their
// simplification by half-edge collapses. Clipping leaves many more triangles than an outline needs.
#pragma once

#include "base/memory.hpp"
#include "math/vec.hpp"

#include <array>
#include <optional>
#include <span>

namespace sunder::detail {

/// What one collapse may change. Lengths are in the mark's radii, and areas are as seen along z.
struct CollapseLimits {
    double area = 0;      ///< That the outline sweeps over.
    double overhang = 0;  ///< The part of that which the sector did not cover before.
    double height = 0;    ///< How far the surface may have moved along z, in all collapses so far.
};

/// It takes its memory once.
class SectorMesh {
public:
    using Triangle = std::array<Index, 3>;

    SectorMesh(std::size_t max_triangles, Memory* memory);

    void clear();
    /// Counter-clockwise about z. It welds the corners to earlier ones, and leaves out a sliver.
    void add(Vec3d a, Vec3d b, Vec3d c);
    /// Whether a triangle was left out for lack of room.
    bool has_overflowed() const { return has_overflowed_; }

    /// Splits each edge that runs through a vertex. Until then, a collapse takes such an edge for part of the outline.
    void fix_t_junctions();
    /// Tries once to collapse each vertex onto a neighbour. Returns how many triangles went, and stops at `wanted`.
    std::size_t collapse(const CollapseLimits& limits, std::size_t wanted);
    void remove(std::size_t triangle);

    std::size_t size() const { return triangles_.size(); }
    std::array<Vec3d, 3> corners(std::size_t triangle) const;

private:
    struct Vertex {
        Vec3d position;
        double height_error = 0;
    };

    /// The edge opposite a vertex, in one of that vertex's triangles.
    struct RingEdge {
        Index from = 0;
        Index to = 0;
    };

    struct CollapseError {
        double area = 0;
        double height = 0;
    };

    Index weld(Vec3d point);
    void find_ring(Index vertex);
    /// How many more of the ring's triangles run from its vertex to this neighbour than back: 0 unless that edge is on
    /// the outline. Edges are counted, since slivers may overlap, and then more than two triangles share one.
    std::ptrdiff_t outline_balance(Index neighbor) const;
    /// Empty if it would pass a limit or fold a triangle over. `ring_` must be that of `from`.
    std::optional<CollapseError> collapse_error(Index from, Index to, const CollapseLimits& limits) const;
    void merge(Index from, Index to);

    std::size_t max_triangles_;
    Array<Vertex> vertices_;
    Array<Triangle> triangles_;
    Array<RingEdge> ring_;
    bool has_overflowed_ = false;
};

/// Signed, as seen along z.
inline double projected_area(Vec3d a, Vec3d b, Vec3d c) {
    return area_vector(a, b, c).z / 2;
}

}  // namespace sunder::detail
