// A piece's cell: the convex shape that approximates it when cutting planes are chosen, and from which its collider is
// made.
#pragma once

#include "geometry/quickhull.hpp"

#include <cassert>
#include <utility>
#include "math/affine.hpp"

namespace sunder::detail {

class PieceCell {
public:
    enum class Kind : std::uint8_t {
        /// A convex hull that was fitted to all of the piece's points. It is the collider too.
        fitted,
        /// A cell that the game supplied, or what planes have left of one.
        exact,
        /// There is no hull yet, since many shards are cut again before anything collides with them. The piece's own
        /// volume and the mean of its points stand in for the cell's.
        deferred,
        /// A hull of the outermost points alone, for a detailed piece that will probably be cut again. It is good
        /// enough to choose planes by. A collider is fitted when one is asked for.
        rough,
    };

    /// It starts deferred, with no volume.
    explicit PieceCell(Memory* memory) : exact_(memory), hull_(memory) {}

    bool is_exact() const { return kind_ == Kind::exact; }
    bool is_deferred() const { return kind_ == Kind::deferred; }
    bool is_rough() const { return kind_ == Kind::rough; }
    bool has_hull() const { return kind_ == Kind::fitted || kind_ == Kind::rough; }

    const Solid& exact() const {
        assert(is_exact());
        return exact_;
    }

    const Polytope& hull() const {
        assert(has_hull());
        return hull_;
    }

    double volume() const { return volume_; }
    /// The mean of its corners.
    Vec3 center() const { return center_; }

    // Each of these copies the shape into the cell's own memory.

    void set_exact(const Solid& cell);
    void set_fitted(Polytope hull) { set_hull(Kind::fitted, std::move(hull)); }
    void set_rough(Polytope hull) { set_hull(Kind::rough, std::move(hull)); }
    /// Leaves the cell deferred, with these as stand-ins for its volume and centre.
    void defer(double volume, Vec3 center);
    /// Gives a deferred cell its hull. The volume and the centre stay as they were, so that nothing which is worked
    /// out from them depends on when the hull was fitted.
    void fit_deferred(Polytope hull);

    /// For a cell that is deferred: becomes a copy of another, turned about the origin.
    void set_turned(const PieceCell& other, const Affine& turn);

private:
    /// The stored form, in `piece/piece_bytes.hpp`.
    friend struct CellBytes;

    void set_hull(Kind kind, Polytope hull);

    Kind kind_ = Kind::deferred;
    Solid exact_;
    Polytope hull_;
    double volume_ = 0;
    Vec3 center_;
};

}  // namespace sunder::detail
