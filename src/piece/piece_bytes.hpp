// The stored form of a piece and of a bond, for `ByteWriter` and `ByteReader` alike.
#pragma once

#include <sunder/bond.hpp>

#include "piece/piece.hpp"
#include "subject/subject_bytes.hpp"

namespace sunder::detail {

/// The limit on a stored coordinate in work space. It is generous, since a supplied cell may extend far beyond the
/// subject.
inline constexpr float max_work_coordinate = 1024;

/// The ranges that a stored solid's indices must lie in, and whether its points have skinning weights.
struct SolidLimits {
    std::size_t sources = 0;
    std::size_t shells = 1;
    bool has_joints = false;
};

/// A range of a shared array, such as a polygon's corners. Ranges are consecutive, so only the count is stored. `next`
/// is where this one starts, and is advanced past it.
template <class Bytes>
void transfer_run(Bytes& bytes, auto& run, std::uint64_t& next) {
    if constexpr (Bytes::reads) run.first = static_cast<Index>(next);
    bytes.varint(run.count);
    next += run.count;
}

void transfer_skin(auto& bytes, auto& solid, std::size_t source_count) {
    const std::size_t point_count = solid.points.size();
    bytes.length(solid.triangles, 4);
    bytes.faces(solid.triangles, point_count, source_count);

    std::uint64_t corner_count = 0;
    bytes.length(solid.polygons, 2);
    for (auto& polygon : solid.polygons) {
        transfer_run(bytes, polygon, corner_count);
        bytes.require(polygon.count >= 3);
        bytes.index(polygon.source, source_count);
    }
    bytes.known_length(solid.corners, corner_count, 13);
    bytes.column(
        solid.corners, point_count, [](auto& corner) -> auto& { return corner.point; });
    bytes.vector_column(
        solid.corners, 2, [](auto& corner) -> auto& { return corner.barycentric; });
}

void transfer_solid(auto& bytes, auto& solid, const SolidLimits& limits) {
    bytes.length(solid.points, 12);
    const std::size_t point_count = solid.points.size();
    bytes.vectors(solid.points, point_count, max_work_coordinate);
    transfer_influences(bytes, solid.influences, limits.has_joints ? point_count : 0);
    transfer_skin(bytes, solid, limits.sources);

    std::uint64_t edge_count = 0;
    bytes.length(solid.caps, 19);
    for (auto& cap : solid.caps) {
        transfer_plane(bytes, cap.plane);
        bytes.index(cap.shell, limits.shells);
        transfer_run(bytes, cap, edge_count);
        bytes.choice(cap.kind, CapKind::slice);
    }
    bytes.known_length(solid.cap_edges, edge_count, 2);
    bytes.column(
        solid.cap_edges, point_count, [](auto& edge) -> auto& { return edge.from; });
    bytes.column(
        solid.cap_edges, point_count, [](auto& edge) -> auto& { return edge.to; });

    bytes.length(solid.seams, 19);
    for (auto& seam : solid.seams) {
        transfer_plane(bytes, seam.plane);
        bytes.index(seam.edge.from, point_count);
        bytes.index(seam.edge.to, point_count);
        bytes.index(seam.source, limits.sources);
    }
}

void transfer_hull_triangles(auto& bytes, auto& hull) {
    bytes.length(hull.triangles, 3);
    bytes.require(hull.points.size() >= 4 && hull.triangles.size() >= 4);
    bytes.triples(
        hull.triangles, hull.points.size(), [](auto& triangle) -> auto& { return triangle; });
}

void transfer_hull(auto& bytes, auto& hull) {
    bytes.length(hull.points, 12);
    bytes.vectors(hull.points, hull.points.size(), max_work_coordinate);
    transfer_hull_triangles(bytes, hull);
}

void transfer_mass(auto& bytes, auto& mass) {
    bytes.number(mass.mass);
    bytes.require(mass.mass > 0);
    transfer_vector(bytes, mass.center, max_coordinate);
    for (auto& moment : mass.inertia) {
        bytes.number(moment);
    }
}

/// A bond's two ends, and its kind.
template <class Bytes>
void transfer_bond_ends(Bytes& bytes, auto& bond, std::size_t fragment_count) {
    for (auto* end : {&bond.a, &bond.b}) {
        auto id = static_cast<Index>(*end);
        bytes.index(id, fragment_count);
        if constexpr (Bytes::reads) *end = FragmentId{id};
    }
    bytes.choice(bond.kind, BondKind::tie);
}

void transfer_bond_shape(auto& bytes, auto& bond) {
    bytes.number(bond.area);
    bytes.require(bond.area >= 0);
    transfer_vector(bytes, bond.centroid, max_coordinate);
    transfer_vector(bytes, bond.normal, 2);
}

void transfer_bonds(auto& bytes, auto& bonds, std::size_t fragment_count) {
    bytes.length(bonds, 31);
    for (auto& bond : bonds) {
        transfer_bond_ends(bytes, bond, fragment_count);
        transfer_bond_shape(bytes, bond);
    }
}

/// The stored form of a `PieceCell`. It is a struct so that it can be a friend of that class.
struct CellBytes {
    template <class Bytes>
    static void transfer(Bytes& bytes, auto& cell) {
        using Kind = PieceCell::Kind;
        // A rough hull is stored as a fitted one, with a flag after it.
        bool is_rough = cell.is_rough();
        Kind kind = is_rough ? Kind::fitted : cell.kind_;
        bytes.choice(kind, Kind::deferred);
        if (kind == Kind::exact) {
            transfer_solid(bytes, cell.exact_, {});
            bytes.require(!cell.exact_.empty());
        } else if (kind == Kind::fitted) {
            transfer_hull(bytes, cell.hull_);
            bytes.flag(is_rough);
        }
        if constexpr (Bytes::reads) cell.kind_ = is_rough ? Kind::rough : kind;
        bytes.number(cell.volume_, 1e12);
        transfer_vector(bytes, cell.center_, max_work_coordinate);
    }
};

/// It follows the piece, in the versions that have it. Most pieces have none.
void transfer_surplus(auto& bytes, auto& surplus) {
    bool has_any = surplus != Surplus{};
    bytes.flag(has_any);
    if (!has_any) return;
    bytes.number(surplus.volume, 1e12);
    bytes.number(surplus.mass, 1e24);
}

/// Everything in a piece except its surplus, its place in the hierarchy, and the fields that only a bake uses.
template <class Bytes>
void transfer_piece(Bytes& bytes, auto& piece, const Subject& subject) {
    const SolidLimits limits{subject.shell_of_source.size(), subject.shells.size(), !subject.source.influences.empty()};
    transfer_solid(bytes, piece.solid, limits);
    bytes.number(piece.bulk.volume, 1e12);
    bytes.number(piece.bulk.matter, 1e12);
    bytes.index(piece.bulk.main_shell, subject.shells.size());
    bytes.flag(piece.connected);
    bytes.flag(piece.kept);

    CellBytes::transfer(bytes, piece.cell);

    bool has_wall = piece.wall.has_value();
    bytes.flag(has_wall);
    if (!has_wall) return;
    if constexpr (Bytes::reads) piece.wall.emplace();
    transfer_plane(bytes, *piece.wall);
}

}  // namespace sunder::detail
