// A piece is one fragment's geometry, in work space: its solid, its convex cell, and its place in a hierarchy.
#pragma once

#include <sunder/options.hpp>

#include "geometry/fit_hull.hpp"
#include "geometry/measure.hpp"
#include "piece/piece_cell.hpp"
#include "subject/subject.hpp"

#include <optional>

namespace sunder::detail {

// As fractions of the diagonal of a piece's main shell, or of its own if that is longer.
inline constexpr float max_collider_excess = 0.0045F;  ///< How far a fragment may stand outside its collider.
inline constexpr float min_collider_thickness = 2e-4F;

struct Piece {
    explicit Piece(Memory* memory) : solid(memory), cell(memory) {}
    Piece(const Solid& its_solid, Memory* memory) : solid(its_solid, memory), cell(memory) {}

    /// While the cell is deferred, all the solid's points stand in for its corners.
    std::span<const Vec3> cell_corners() const {
        if (cell.is_exact()) return cell.exact().points;
        return cell.is_deferred() ? solid.points : cell.hull().points;
    }

    Solid solid;
    PieceCell cell;
    Bulk bulk;
    bool connected = false;  ///< It is one connected region of one shell.
    bool kept = false;       ///< It is never cut: a helmet, say, which comes off whole.
    /// The plane that separated it from its siblings, facing out. Its skin, and not only its caps, may touch theirs in
    /// that plane.
    std::optional<Plane> wall;
    float lost = 0;  ///< The fraction of its matter, or of its ancestors', that holes have taken.

    // Its place in the hierarchy. A shard has only a parent and a depth.
    Index parent = no_index;
    Index first_child = no_index;
    Index child_count = 0;
    Index depth = 0;
    Index step = 0;  ///< The number of the bake's cut that made it. Roots are step 0.

    // These are used only while a hierarchy grows.
    double waste = 0;        ///< The empty volume inside its hull.
    std::uint32_t seed = 0;  ///< Depends only on its ancestry, so that pieces can be cut in any order.
};

/// The stretch of `Progress::done` that some work covers.
struct ProgressRange {
    float at(float fraction) const { return start + size * std::min(fraction, 1.0F); }

    float start = 0;
    float size = 0;
};

/// What every stage of a bake, or of a live cut, needs to know. It refers to the subject and the options.
struct CutContext {
    const Subject& subject;
    const BakeOptions& options;
    Memory* memory;             ///< For the pieces that are made. In a bake it is thread safe.
    Index piece_count = 0;      ///< How many to aim for, kept parts included.
    double typical_matter = 0;  ///< The volume of one fragment, if all were equal.
    bool decomposes = false;    ///< Cuts may go to concave places, so each piece's waste is measured.
    bool defers_hulls = false;  ///< A small piece with caps gets a deferred cell.
    ProgressRange progress{};
};

/// Matter that holds together, on its way to being a piece: one connected region, or several that touch.
struct Component {
    Solid solid;
    Bulk bulk;
    bool connected = false;
    Index lowest_source = 0;  ///< Known only where a solid gave several components.
    float lost = 0;           ///< As in `Piece`.
};

/// Copies the component into `memory`. The caller must give it a cell.
Piece piece_with_no_cell(const Component& component, Memory* memory);

/// Copies the component into the context's memory. Its cell is `exact_cell` or, if that is null, a fitted hull.
Piece make_piece(const Component& component, const Solid* exact_cell, bool is_root, const CutContext& context,
                 Memory* scratch);

/// A hull of all the piece's points, in scratch memory. An `exact` one spends the whole budget of points.
Polytope fit_whole_hull(const Piece& piece, bool exact, const CutContext& context, Memory* scratch);

/// `fit`, with the excess and the thickness that suit the piece. A sheet's collider is as thick as the sheet.
HullFit with_collider_limits(HullFit fit, const Piece& piece, const Subject& subject);

/// A convex hull of `points`, within those limits, that stays behind the planes which cut the piece.
Polytope fit_collider(std::span<const Vec3> points, const Piece& piece, const Subject& subject, const HullFit& fit,
                      Memory* scratch);

/// If the piece has only a rough hull, fits a full one. Call it for a piece that will not be cut again.
void finish_hull(Piece& piece, const CutContext& context, Memory* scratch);

/// `place` is the child's index among its siblings.
void set_depth_and_seed(Piece& child, Index place, const Piece& parent);

/// Moves the children to the end of `pieces`, which gives them the next ids, and links them to their parent.
void append_children(Array<Piece>& pieces, Index parent, std::span<Piece> children, Index step);

}  // namespace sunder::detail
