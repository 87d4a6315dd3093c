#include "piece/piece.hpp"

#include "geometry/winding.hpp"
#include "math/hash.hpp"
#include "math/kernels.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sunder::detail {
namespace {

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
        piece.cell.set_rough(fit_collider(outermost_points(solid.points), piece, context.subject, fit, scratch));
    } else {
        piece.cell.set_fitted(fit_whole_hull(piece, is_root, context, scratch));
    }
    if (context.decomposes) piece.waste = waste_of(piece, context.subject.table(), scratch);
}

}  // namespace

HullFit with_collider_limits(HullFit fit, const Piece& piece, const Subject& subject) {
    const Shell& shell = subject.shells[piece.bulk.main_shell];
    const float size = piece.connected ? shell.size : std::max(shell.size, bounds(piece.solid.points).diagonal());
    const float thickness = shell.sheet && piece.solid.caps.empty() ? shell.thickness : 0;
    fit.min_thickness = std::max(thickness > 0 ? thickness : min_collider_thickness * size, min_sheet_thickness);
    fit.max_excess = std::max(max_collider_excess * size, min_sheet_thickness);
    return fit;
}

Polytope fit_collider(std::span<const Vec3> points, const Piece& piece, const Subject& subject, const HullFit& fit,
                      Memory* scratch) {
    return fit_hull(points, piece.solid, with_collider_limits(fit, piece, subject), scratch);
}

Polytope fit_whole_hull(const Piece& piece, bool exact, const CutContext& context, Memory* scratch) {
    const HullFit fit =
        with_collider_limits({.max_points = context.options.collider_points, .exact = exact}, piece, context.subject);
    if (piece.connected) {
        if (Polytope own = own_hull(piece.solid, piece.bulk.volume, fit, scratch); !own.points.empty()) return own;
    }
    return fit_hull(piece.solid.points, piece.solid, fit, scratch);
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
