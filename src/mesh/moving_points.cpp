#include "mesh/moving_points.hpp"

#include <utility>

namespace sunder::detail {
namespace {

/// The squared slope by which a move may rise and still count as level.
constexpr float max_rise = 1e-6F;

#ifdef SUNDER_HAS_LANES

/// The SIMD version of `scalar::follow_pulls`, for four points. It selects by masks, as the branches are unpredictable.
void follow_four_pulls(std::span<MovingPoint, 4> points, float deepest) {
    FourByFour moved;
    FourByFour moves;
    FourByFour rise_terms;
    for (std::size_t i = 0; i < 4; ++i) {
        moved[i] = (points[i].position + std::exchange(points[i].pull, WideVec{}) * points[i].step).lanes;
        moves[i] = moved[i] - points[i].start.lanes;
        rise_terms[i] = moves[i] * points[i].normal.lanes;
    }
    const FourByFour terms = transposed(rise_terms);
    const FourByFour coordinates = transposed(moves);
    const FourFloats rises = terms[0] + terms[1] + terms[2];
    const FourFloats squares =
        coordinates[0] * coordinates[0] + coordinates[1] * coordinates[1] + coordinates[2] * coordinates[2];
    const FourLanes::Ints stays = (rises > 0) & (rises * rises > max_rise * squares);
    const FourLanes::Ints is_deep = rises < -deepest;
    const FourFloats fractions = deepest / (is_deep ? -rises : 1);
    for (std::size_t i = 0; i < 4; ++i) {
        const FourFloats shortened = points[i].start.lanes + moves[i] * fractions[i];
        const FourFloats allowed = select_lanes(FourLanes::Ints{} + is_deep[i], shortened, moved[i]);
        points[i].position.lanes = select_lanes(FourLanes::Ints{} + stays[i], points[i].position.lanes, allowed);
    }
}

#endif

}  // namespace

void scalar::follow_pulls(MovingPoints points, float deepest) {
    for (MovingPoint& point : points) {
        const WideVec moved = point.position + std::exchange(point.pull, WideVec{}) * point.step;
        const WideVec move = moved - point.start;
        const float rise = dot(move, point.normal);
        if (rise > 0 && rise * rise > max_rise * length_squared(move)) continue;
        point.position = rise < -deepest ? point.start + move * (deepest / -rise) : moved;
    }
}

void follow_pulls(MovingPoints points, float deepest) {
#ifdef SUNDER_HAS_LANES
    for (; points.size() >= 4; points = points.subspan(4)) {
        follow_four_pulls(points.first<4>(), deepest);
    }
#endif
    scalar::follow_pulls(points, deepest);
}

}  // namespace sunder::detail
