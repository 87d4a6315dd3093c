#include "piece/piece_cell.hpp"

#include "geometry/measure.hpp"

#include <utility>

namespace sunder::detail {

void PieceCell::set_exact(const Solid& cell) {
    assert(is_deferred() && !cell.empty());
    kind_ = Kind::exact;
    exact_ = Solid(cell, exact_.points.get_allocator().resource());
    volume_ = enclosed_volume(cell);
    center_ = mean_of(cell.points);
}

void PieceCell::defer(double volume, Vec3 center) {
    assert(is_deferred());
    volume_ = volume;
    center_ = center;
}

void PieceCell::fit_deferred(Polytope hull) {
    assert(is_deferred() && !hull.points.empty());
    kind_ = Kind::fitted;
    hull_ = std::move(hull);
}

void PieceCell::set_turned(const PieceCell& other, const Affine& turn) {
    assert(is_deferred());
    Memory* const memory = exact_.points.get_allocator().resource();
    kind_ = other.kind_;
    exact_ = turned(other.exact_, turn, memory);
    hull_ = Polytope(other.hull_, memory);
    for (Vec3& point : hull_.points) {
        point = narrow(turn.direction(point));
    }
    volume_ = other.volume_;
    center_ = narrow(turn.direction(other.center_));
}

void PieceCell::set_hull(Kind kind, Polytope hull) {
    assert(!is_exact() && !hull.points.empty());
    kind_ = kind;
    // If the hull is in another memory resource, this move copies it, with no spare capacity.
    hull_ = std::move(hull);
    volume_ = volume_of(hull_);
    center_ = mean_of(hull_.points);
}

}  // namespace sunder::detail
