// Divides a fragment's edges and cracks by the planes of the lattice, into parts that each lie in one tetrahedron and
// so stay straight or flat when they are displaced.
#pragma once

#include "mesh/draft.hpp"
#include "rough/edge_chains.hpp"
#include "rough/open_faces.hpp"

namespace sunder::detail {

/// One flat part of a cap.
struct Facet {
    Index cap = 0;
    Index first = 0;  ///< In `FacetCutter::edges`.
    Index count = 0;
};

/// It adds points to the draft, and moves none. A **knot** is a point where an edge crosses a plane of the lattice.
class FacetCutter {
public:
    FacetCutter(Draft& draft, const CrackLattices& lattices, std::span<const OpenFace> faces, Memory* scratch);

    /// Calls `visit(link)` for the parts of an edge of the solid. It gets knots only near an open crack. They depend on
    /// the places of its ends alone, so a neighbour gives it the same.
    template <class Visit>
    void for_each_link(Edge edge, Index shell, Visit visit) {
        if (!chains_.has(edge) && lattices_.is_rough(shell)) add_knots_near_cracks(edge, shell);
        chains_.for_each_link(edge, visit);
    }

    /// Call it first. The edges between two walls of a hole then get no knots: they are many, long and hardly seen.
    void keep_holes_straight(std::span<const Cap> caps);
    /// A crack of a rough shell gives many facets, and any other cap gives one.
    void add_cap(const Solid& solid, Index cap);

    std::span<const Facet> facets() const { return facets_; }
    std::span<const Edge> edges_of(const Facet& facet) const { return {edges_.data() + facet.first, facet.count}; }
    /// Whether it is a knot inside a cap, which no other face has.
    bool is_inner(Index point) const { return point < is_inner_.size() && is_inner_[point] != 0; }
    Vec3d coordinates_of(Index point, Index shell);

private:
    struct Knot {
        double fraction = 0;
        std::size_t family = 0;
        double height = 0;

        friend auto operator<=>(const Knot&, const Knot&) = default;
    };

    /// Fills `knots_` for the families from `first_family` on, in order along the edge.
    void find_knots(Edge edge, Index shell, std::size_t first_family);
    Vec3 position_of(const Knot& knot, Edge edge) const;
    Index add_knot(const Knot& knot, Edge edge, Index shell);
    void add_knots_near_cracks(Edge edge, Index shell);
    /// The edge, or its reverse, so that it starts at the same end in every fragment.
    Edge in_fixed_order(Edge edge) const;

    /// Divides the outline that is on top of the stack, from `first` on, by this family and the later ones. It takes
    /// the outline off.
    void divide(std::size_t first, std::size_t family);
    /// The same, given the range of the family's planes that cross it.
    void divide_by(std::size_t first, std::size_t family, double lowest, double highest);
    /// Fills `seam_` with the edges that close an outline along a plane of the family.
    void close_along(std::span<const Edge> open, std::size_t family);
    void add_to_seam(Edge edge, std::size_t family);
    double middle_height(Edge edge, std::size_t family) const;

    Draft& draft_;
    const CrackLattices& lattices_;
    std::span<const OpenFace> faces_;
    EdgeChains chains_;
    Array<Vec3d> coordinates_;  ///< Of each point, once `is_located_` says so.
    Array<std::uint8_t> is_located_;
    Array<std::uint8_t> is_inner_;
    Array<Facet> facets_;
    Array<Edge> edges_;

    // Working memory.
    Cap cap_;
    Index cap_index_ = 0;
    Array<Knot> knots_;
    Array<Index> between_;
    Array<std::uint8_t> is_near_;
    Array<Edge> stack_;
    Array<Edge> above_;
    Array<Edge> seam_;
    Array<int> balances_;  ///< For each point, the edges that arrive less those that leave. All 0 between uses.
    Array<std::pair<double, Index>> ends_;
};

}  // namespace sunder::detail
