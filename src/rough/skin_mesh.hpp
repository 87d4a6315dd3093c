// The subject's uncut surface as one connected mesh, so that a crack's rim can slide from one fragment's skin onto its
// neighbour's.
#pragma once

#include "subject/subject.hpp"

namespace sunder::detail {

/// A point of the surface. On an edge one coordinate is exactly 0, and at a vertex two are.
struct SkinPlace {
    Index source = no_index;
    Vec3 barycentric{};

    float weight(Index corner) const { return std::array{barycentric.x, barycentric.y, barycentric.z}[corner]; }
    /// The corner that it is at, or `no_index`.
    Index corner() const;
    /// The side that it is on, between its ends, or `no_index`. Side i starts at corner i.
    Index side() const;
};

/// The place on a half-edge whose start and end have these weights.
SkinPlace place_on_edge(Index half, float from_weight, float to_weight);

/// Calls `visit(source, corner, point)` for each corner of a source triangle that the solid has.
template <class Visit>
void for_each_source_corner(const Solid& solid, Visit visit) {
    for (const Triangle& triangle : solid.triangles) {
        for (Index corner = 0; corner < 3; ++corner) {
            visit(triangle.source, corner, triangle.points[corner]);
        }
    }
    for (const Polygon& polygon : solid.polygons) {
        for (const Corner& own : solid.corners_of(polygon)) {
            const Index corner = SkinPlace{polygon.source, own.barycentric}.corner();
            if (corner != no_index) visit(polygon.source, corner, own.point);
        }
    }
}

/// Half-edge 3 t + i is side i of source triangle t.
class SkinMesh {
public:
    /// Puts the source triangles together again from solids that among them have every corner.
    SkinMesh(std::span<const Solid* const> solids, const Subject& subject, Memory* memory, Memory* scratch);

    Index source_count() const { return count_of(triangles_); }
    /// False for a sheet's triangle, and for one that repair left out.
    bool has(Index source) const;
    Index vertex(Index source, Index corner) const { return triangles_[source][corner]; }
    Index start_of(Index half) const { return triangles_[half / 3][half % 3]; }
    Index end_of(Index half) const { return triangles_[half / 3][(half + 1) % 3]; }
    /// `no_index` at a border: an edge that does not join exactly two triangles. No rim crosses one.
    Index twin_of(Index half) const { return twins_[half]; }
    Vec3 point(Index its_vertex) const { return points_[its_vertex]; }
    std::array<Vec3, 3> corners_of(Index source) const;

    bool is_on_border(const SkinPlace& place) const;
    // These two give the same bits in whichever of its triangles a place is named.
    Vec3 position_of(const SkinPlace& place) const;
    Influence influence_of(const SkinPlace& place) const;

    /// Calls `visit(place)` with the place as each triangle that has it names it.
    template <class Visit>
    void for_each_name(const SkinPlace& place, Visit visit) const {
        visit(place);
        if (const Index side = place.side(); side != no_index) {
            const Index twin = twins_[3 * place.source + side];
            if (twin != no_index) visit(place_on_edge(twin, place.weight((side + 1) % 3), place.weight(side)));
        } else if (const Index corner = place.corner(); corner != no_index) {
            const Index first = 3 * place.source + corner;
            for (Index half = next_around(first); half != no_index && half != first; half = next_around(half)) {
                visit(place_on_edge(half, 1, 0));
            }
        }
    }

private:
    /// The next half-edge that starts at the same vertex.
    Index next_around(Index half) const { return twins_[half - half % 3 + (half + 2) % 3]; }
    /// The ends of the edge that a place is on, the lower first, with the weight of the higher.
    std::pair<Edge, float> edge_of(const SkinPlace& place, Index side) const;
    void gather(std::span<const Solid* const> solids, const Subject& subject, Memory* scratch);
    void link_twins(Memory* scratch);

    Array<Vec3> points_;
    Array<Influence> influences_;
    Array<IndexTriple> triangles_;
    Array<Index> twins_;
    Array<std::uint8_t> is_border_vertex_;
};

}  // namespace sunder::detail
