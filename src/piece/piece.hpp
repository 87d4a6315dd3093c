// A fragment as the bake holds it.
#pragma once

#include <sunder/options.hpp>

#include "geometry/fit_hull.hpp"
#include "geometry/measure.hpp"
#include "subject/subject.hpp"

#include <optional>

namespace sunder::detail {

// As shares of the subject's diagonal.
inline constexpr float max_collider_excess = 0.0045F;  ///< How far a fragment may stand outside its collider.
inline constexpr float min_collider_thickness = 2e-4F;

struct Piece {
    explicit Piece(Memory* memory) : solid(memory), exact_cell(memory), hull(memory) {}
    Piece(const Solid& its_solid, Memory* memory) : solid(its_solid, memory), exact_cell(memory), hull(memory) {}

    bool has_exact_cell() const { return !exact_cell.empty(); }
    /// It has no cell, and `cell_volume` and `center` are only those of its matter and its points.
    bool awaits_hull() const { return !has_exact_cell() && hull.points.empty(); }
    /// While it awaits its hull, all its points stand in.
    std::span<const Vec3> cell_corners() const {
        if (has_exact_cell()) return exact_cell.points;
        return awaits_hull() ? solid.points : hull.points;
    }

    Solid solid;
    Bulk bulk;
    bool connected = false;  ///< It is one part of one shell.
    bool kept = false;

    // Its cell is one of these two.
    Solid exact_cell;  ///< A supplied cell, or what planes have left of one.
    Polytope hull;     ///< A hull that was fitted to it.
    /// The hull was fitted to its outermost points alone, as it is detailed and will probably be cut again.
    /// It serves the cut policy; a collider is fitted if one is asked for.
    bool has_rough_hull = false;
    double cell_volume = 0;
    Vec3 center;       ///< The mean of the cell's corners.
    double waste = 0;  ///< How much of a fitted hull is empty.

    std::optional<Plane> wall;  ///< The plane that parted it from its siblings, facing out.
    std::uint32_t seed = 0;     ///< Depends on its ancestry alone, so that pieces can be cut in any order.

    Index parent = no_index;
    Index first_child = no_index;
    Index child_count = 0;
    Index depth = 0;
    Index step = 0;  ///< The step of the hierarchy that made it; roots are step 0.
};

/// What every stage of a bake, or of a live cut, needs to know.
struct CutContext {
    const Subject& subject;
    const BakeOptions& options;
    Memory* memory;             ///< For the pieces that are kept. In a bake it is thread safe.
    Index piece_count = 0;      ///< How many to aim for, kept parts included.
    double typical_matter = 0;  ///< Of one fragment, if all were equal.
    bool decomposes = false;    ///< Cuts may go to concave places, so each piece's waste is measured.
    bool defers_hulls = false;  ///< A small piece with caps is left awaiting its hull.
};

/// A connected part, or a group of them, that is about to become a piece.
struct Component {
    Solid solid;
    Bulk bulk;
    bool connected = false;
    Index lowest_source = 0;  ///< Known only where a solid gave several components.
};

/// Copies the component into the context's memory. Its cell is `exact_cell` or, if that is null, a fitted hull.
Piece make_piece(const Component& component, const Solid* exact_cell, bool is_root, const CutContext& context,
                 Memory* scratch);

/// A hull of all the piece's points, in scratch memory. An `exact` one spends the whole budget of points.
Polytope fit_whole_hull(const Piece& piece, bool exact, const CutContext& context, Memory* scratch);

/// A hull of `points` that keeps to the planes that cut `solid`, with a least thickness that suits it.
Polytope fit_collider(std::span<const Vec3> points, const Solid& solid, const Subject& subject, HullFit fit,
                      Memory* scratch);

/// Replaces a rough hull, for a piece that was not cut again after all.
void finish_hull(Piece& piece, const CutContext& context, Memory* scratch);

/// Gives a child its depth and its seed, by its place among its siblings.
void descend(Piece& child, Index place, const Piece& parent);

/// Moves the children to the end of `pieces`, and so gives them the next ids.
void adopt(Array<Piece>& pieces, Index parent, std::span<Piece> children, Index step);

}  // namespace sunder::detail
