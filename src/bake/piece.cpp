#include "bake/piece.hpp"

#include "geometry/winding.hpp"
#include "math/hash.hpp"

#include <algorithm>

namespace sunder::detail {
namespace {

bool is_sheet(const Solid& solid, const ShellTable& table) {
    if (!solid.caps.empty()) return false;
    return table.of_source(solid.triangles.empty() ? solid.polygons[0].source : solid.triangles[0].source).sheet;
}

double waste_of(const Piece& piece, const ShellTable& table, Memory* scratch) {
    // Where shells overlap, their volumes add up to more than they fill.
    const Windings windings = piece.connected ? Windings{} : sample_windings(piece.solid, table, scratch);
    const double share = windings.summed > 0 ? windings.filled / windings.summed : 1;
    return std::max(piece.cell_volume - std::max(piece.bulk.matter, 0.0) * share, 0.0);
}

}  // namespace

Polytope fit_collider(std::span<const Vec3> points, const Solid& solid, const Subject& subject, HullFit fit,
                      Memory* scratch) {
    fit.least_thickness =
        is_sheet(solid, subject.table()) ? subject.thickness : least_collider_thickness * subject.space.size;
    fit.most_excess = most_collider_excess * subject.space.size;
    return fit_hull(points, solid, fit, scratch);
}

Piece make_piece(const Lump& lump, const Solid* exact_cell, bool is_root, const BakeContext& context, Memory* scratch) {
    Piece piece(context.memory);
    piece.solid = Solid(lump.solid, context.memory);
    piece.bulk = lump.bulk;
    piece.connected = lump.connected;
    if (exact_cell != nullptr) {
        piece.exact_cell = Solid(*exact_cell, context.memory);
        piece.cell_volume = enclosed_volume(*exact_cell);
    } else {
        piece.has_rough_hull = lump.solid.points.size() > 256 && lump.bulk.matter > 2.5 * context.typical_matter;
        const auto outermost = piece.has_rough_hull ? outermost_points(lump.solid.points) : std::array<Vec3, 64>{};
        const auto points = piece.has_rough_hull ? std::span<const Vec3>(outermost) : lump.solid.points;
        const HullFit fit{.most_points = context.options.collider_points, .exact = is_root};
        piece.hull = Polytope(fit_collider(points, lump.solid, context.subject, fit, scratch), context.memory);
        piece.cell_volume = volume_of(piece.hull);
        if (context.decomposes) piece.waste = waste_of(piece, context.subject.table(), scratch);
    }
    piece.center = mean_of(piece.cell_corners());
    return piece;
}

void adopt(Array<Piece>& pieces, Index parent, std::span<Piece> children, Index step) {
    pieces[parent].first_child = count_of(pieces);
    pieces[parent].child_count = count_of(children);
    for (Index i = 0; i < children.size(); ++i) {
        children[i].parent = parent;
        children[i].depth = pieces[parent].depth + 1;
        children[i].step = step;
        children[i].seed = derive_seed(pieces[parent].seed, i);
        pieces.push_back(std::move(children[i]));
    }
}

}  // namespace sunder::detail
