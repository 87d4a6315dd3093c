#include "fracture/split_cost.hpp"

#include "math/wide_vec.hpp"

#include <algorithm>

namespace sunder::detail {
namespace {

static_assert(max_sample_points + max_sample_edges <= SupportTable::max_points);

/// Stretches the directions to suit the hull's proportions. On a flat piece, uniform directions would nearly all find
/// support points on the rim.
SupportTable::Directions stretched_to(const Polytope& hull, std::span<const Vec3> even) {
    const Spread spread = find_spread(hull.points);
    const auto step = [&](std::size_t axis) { return spread.axes[axis] / spread.extents[axis]; };
    const std::array steps{step(0), step(1), step(2)};
    SupportTable::Directions directions;
    for (std::size_t i = 0; i < even.size(); ++i) {
        const Vec3 direction = steps[0] * even[i].x + steps[1] * even[i].y + steps[2] * even[i].z;
        directions.x[i] = direction.x;
        directions.y[i] = direction.y;
        directions.z[i] = direction.z;
    }
    return directions;
}

/// The support points of one side, relative to the centre.
class SupportArms {
public:
    SupportArms(const SupportTable::Supports& supports, std::span<const Vec3> arms) {
        for (std::size_t i = 0; i < supports.size(); ++i) {
            xyz_[i] = wide(arms[supports[i]]);
            yzx_[i] = rotated(xyz_[i]);
            zxy_[i] = rotated(yzx_[i]);
        }
    }

    /// Three terms that sum to six times the volume of the tetrahedron from the centre to the triangle.
    WideVec cone_terms(const IndexTriple& triangle) const {
        const auto& [a, b, c] = triangle;
        return scaled(xyz_[a], scaled(yzx_[b], zxy_[c]) - scaled(zxy_[b], yzx_[c]));
    }

private:
    // With each arm stored in all three rotations of its coordinates, a triple product needs no shuffle.
    std::array<WideVec, SupportTable::direction_count> xyz_;
    std::array<WideVec, SupportTable::direction_count> yzx_;
    std::array<WideVec, SupportTable::direction_count> zxy_;
};

}  // namespace

SplitCost::SplitCost(const Piece& piece, const Sample& sample, const Polytope& sphere, Memory* scratch)
    : sample_(sample),
      triangles_(sphere.triangles),
      center_(piece.cell.center()),
      arms_(sample.points.size() + sample.edge_starts.size(), scratch),
      supports_(stretched_to(piece.cell.hull(), sphere.points), arms_.size(), scratch),
      sides_(arms_.size(), scratch),
      end_sides_(arms_.size(), scratch),
      crossed_(arms_.size(), scratch),
      front_(arms_.size(), scratch),
      back_(arms_.size(), scratch) {
    std::transform(sample.points.begin(), sample.points.end(), arms_.begin(), [&](Vec3 p) { return p - center_; });
    supports_.set_points(0, arms_.first(sample.points.size()));
}

float SplitCost::cost(const Plane& plane) {
    constexpr Sides both = side_front | side_back;
    if ((classify(sample_.points, plane, rounding_noise, sides_) & both) != both) return Aabb::far;
    front_count_ = back_count_ = 0;
    for (Index point = 0, count = count_of(sample_.points); point < count; ++point) {
        add_to_sides(point, sides_[point]);
    }
    add_crossings(plane);

    // One loop does both sides. The two sums are independent, so they hide each other's latency.
    const SupportArms fronts(supports_.supports_among(front_.first(front_count_)), arms_);
    const SupportArms backs(supports_.supports_among(back_.first(back_count_)), arms_);
    WideVec front_terms{};
    WideVec back_terms{};
    for (const IndexTriple& triangle : triangles_) {
        front_terms += fronts.cone_terms(triangle);
        back_terms += backs.cone_terms(triangle);
    }
    const float front = dot(front_terms, wide(1, 1, 1));
    const float back = dot(back_terms, wide(1, 1, 1));
    // Where no single cut saves volume, as on a ring, an even cut is the best preparation for the next.
    return front + back + 0.05F * std::abs(front - back);
}

/// Branchless: the point is written to both lists, but a count advances only for a side that it is on.
inline void SplitCost::add_to_sides(Index point, Sides sides) {
    front_[front_count_] = point;
    back_[back_count_] = point;
    front_count_ += (sides & side_front) != 0 ? 1 : 0;
    back_count_ += (sides & side_back) != 0 ? 1 : 0;
}

void SplitCost::add_crossings(const Plane& plane) {
    classify(sample_.edge_starts, plane, rounding_noise, sides_);
    classify(sample_.edge_ends, plane, rounding_noise, end_sides_);
    std::size_t crossed_count = 0;
    for (Index edge = 0, count = count_of(sample_.edge_starts); edge < count; ++edge) {
        crossed_[crossed_count] = edge;
        crossed_count += sides_[edge] != end_sides_[edge] ? 1 : 0;
    }

    const Index first = count_of(sample_.points);
    const WideVec normal = wide(plane.normal);
    const WideVec center = wide(center_);
    Index point = first;
    for (const Index edge : crossed_.first(crossed_count)) {
        const WideVec start = wide(sample_.edge_starts[edge]);
        const WideVec end = wide(sample_.edge_ends[edge]);
        const float height = dot(start, normal) - plane.offset;
        const float t = std::clamp(height / (height - (dot(end, normal) - plane.offset)), 0.0F, 1.0F);
        store(arms_[point], lerp(start, end, t) - center);
        add_to_sides(point++, sides_[edge] | end_sides_[edge]);
    }
    supports_.set_points(first, arms_.first(point).subspan(first));
}

}  // namespace sunder::detail
