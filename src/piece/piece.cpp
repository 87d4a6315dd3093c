#include "piece/piece.hpp"

#include "geometry/winding.hpp"
#include "math/hash.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sunder::detail {
namespace {

bool is_sheet(const Solid& solid, const ShellTable& table) {
    if (!solid.caps.empty()) return false;
    return table.of_source(solid.triangles.empty() ? solid.polygons[0].source : solid.triangles[0].source).sheet;
}

/// The volume inside the piece's cell that its matter does not fill, which measures how concave it is.
double waste_of(const Piece& piece, const ShellTable& table, Memory* scratch) {
    // Where shells overlap, their volumes add up to more than they fill.
    const Windings windings = piece.connected ? Windings{} : sample_windings(piece.solid, table, scratch);
    const double fraction = windings.summed > 0 ? windings.filled / windings.summed : 1;
    return std::max(piece.cell.volume() - std::max(piece.bulk.matter, 0.0) * fraction, 0.0);
}

/// A body finds a cell's centre through the AABB of the piece's points. A sheet's hull is thickened, which can move its
/// centre outside that AABB, so only a solid with caps is deferred. It must also be small, because a blow may be the
/// first to need the hull, and fits it in a fixed buffer on the stack.
bool can_defer_hull(const Solid& solid) {
    constexpr std::size_t max_points = 400;
    return !solid.caps.empty() && solid.points.size() <= max_points;
}

/// A detailed piece that will probably be cut again gets a quick, rough hull. Any other gets its final one.
void fit_first_hull(Piece& piece, bool is_root, const CutContext& context, Memory* scratch) {
    const Solid& solid = piece.solid;
    constexpr std::size_t detailed_points = 100;
    const bool will_be_cut_again = piece.bulk.matter > 1.5 * context.typical_matter;
    if (solid.points.size() > detailed_points && will_be_cut_again) {
        const HullFit fit{.max_points = context.options.collider_points, .exact = is_root};
        piece.cell.set_rough(fit_collider(outermost_points(solid.points), solid, context.subject, fit, scratch));
    } else {
        piece.cell.set_fitted(fit_whole_hull(piece, is_root, context, scratch));
    }
    if (context.decomposes) piece.waste = waste_of(piece, context.subject.table(), scratch);
}

}  // namespace

Polytope fit_collider(std::span<const Vec3> points, const Solid& solid, const Subject& subject, HullFit fit,
                      Memory* scratch) {
    fit.min_thickness =
        is_sheet(solid, subject.table()) ? subject.thickness : min_collider_thickness * subject.space.size;
    fit.max_excess = max_collider_excess * subject.space.size;
    return fit_hull(points, solid, fit, scratch);
}

Polytope fit_whole_hull(const Piece& piece, bool exact, const CutContext& context, Memory* scratch) {
    const HullFit fit{.max_points = context.options.collider_points,
                      .min_thickness = min_collider_thickness * context.subject.space.size,
                      .exact = exact};
    if (piece.connected) {
        if (Polytope own = own_hull(piece.solid, piece.bulk.volume, fit, scratch); !own.points.empty()) return own;
    }
    return fit_collider(piece.solid.points, piece.solid, context.subject, fit, scratch);
}

Piece piece_with_no_cell(const Component& component, Memory* memory) {
    Piece piece(component.solid, memory);
    piece.bulk = component.bulk;
    piece.connected = component.connected;
    piece.lost = component.lost;
    return piece;
}

Piece make_piece(const Component& component, const Solid* exact_cell, bool is_root, const CutContext& context,
                 Memory* scratch) {
    Piece piece = piece_with_no_cell(component, context.memory);
    if (exact_cell != nullptr) {
        piece.cell.set_exact(*exact_cell);
    } else if (context.defers_hulls && can_defer_hull(component.solid)) {
        piece.cell.defer(std::abs(component.bulk.matter), mean_of(component.solid.points));
    } else {
        fit_first_hull(piece, is_root, context, scratch);
    }
    return piece;
}

void finish_hull(Piece& piece, const CutContext& context, Memory* scratch) {
    if (piece.cell.is_rough()) piece.cell.set_fitted(fit_whole_hull(piece, piece.parent == no_index, context, scratch));
}

void set_depth_and_seed(Piece& child, Index place, const Piece& parent) {
    child.depth = parent.depth + 1;
    child.seed = derive_seed(parent.seed, place);
}

void append_children(Array<Piece>& pieces, Index parent, std::span<Piece> children, Index step) {
    pieces[parent].first_child = count_of(pieces);
    pieces[parent].child_count = count_of(children);
    for (Index i = 0; i < children.size(); ++i) {
        children[i].parent = parent;
        children[i].step = step;
        set_depth_and_seed(children[i], i, pieces[parent]);
        pieces.push_back(std::move(children[i]));
    }
}

}  // namespace sunder::detail
