#include "mesh/clearance.hpp"

#include "math/wide_vec.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace sunder::detail {
namespace {

/// A dent may go this fraction of the way to the face behind it. It is under a half, so that the dents of two caps on
/// opposite sides cannot meet.
constexpr float far_side_fraction = 0.42F;

Vec2 xy_of(Vec3 seen) {
    return {seen.x, seen.y};
}

/// Room for the worst case, in which rounding doubles a triangle's corners at each of three clips.
using ClippedCorners = std::array<WideVec, 24>;

/// One step of Sutherland-Hodgman clipping: writes the part of a polygon that lies left of a line, and returns how many
/// corners it has.
std::size_t clip_to_left(std::span<const WideVec> corners, Vec2 start, Vec2 end, ClippedCorners& out) {
    assert(2 * corners.size() <= out.size());
    if (corners.empty()) return 0;
    const auto inset_of = [=](WideVec corner) { return orient2d(start, end, xy_of(plain(corner))); };
    const double first_inset = inset_of(corners[0]);
    double inset = first_inset;
    std::size_t count = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const bool is_last = i + 1 == corners.size();
        const WideVec next = corners[is_last ? 0 : i + 1];
        const double next_inset = is_last ? first_inset : inset_of(next);
        out[count] = corners[i];
        count += inset >= 0 ? 1 : 0;
        if ((inset >= 0) != (next_inset >= 0)) {
            out[count++] = lerp(corners[i], next, static_cast<float>(inset / (inset - next_inset)));
        }
        inset = next_inset;
    }
    return count;
}

/// Calls `visit(corner)` for the corners of the part of `face` that lies under a flat triangle.
template <class Visit>
void for_each_corner_under(const CapSpaceTriangle& face, const std::array<Vec2, 3>& triangle, Visit visit) {
    const std::array whole{wide(face[0]), wide(face[1]), wide(face[2])};
    ClippedCorners first;
    ClippedCorners second;
    std::size_t count = clip_to_left(whole, triangle[0], triangle[1], first);
    count = clip_to_left({first.data(), count}, triangle[1], triangle[2], second);
    count = clip_to_left({second.data(), count}, triangle[2], triangle[0], first);
    for (std::size_t i = 0; i < count; ++i) {
        visit(plain(first[i]));
    }
}

}  // namespace

Clearance::Clearance(std::span<const Vec3> points, std::span<const IndexTriple> dented, std::span<float> depths,
                     Memory* scratch)
    : points_(points),
      dented_(dented),
      depths_(depths),
      deepest_(*std::max_element(depths.begin(), depths.end())),
      boxes_(dented.size(), scratch),
      floors_(points.size(), scratch),
      sides_(points.size(), scratch) {
    assert(depths.size() == points.size());
    for (std::size_t i = 0; i < dented.size(); ++i) {
        const auto [a, b, c] = dented[i];
        boxes_[i] = box_of({points[a], points[b], points[c]}).grown(rounding_noise);
        boxes_[i].high.z = deepest_ / far_side_fraction;
        whole_.add(boxes_[i]);
    }
    for (Index point = 0; point < points.size(); ++point) {
        place_floor(point);
    }
}

void Clearance::keep_above(const CapSpaceTriangle& face) {
    const Aabb box = box_of(face).grown(rounding_noise);
    const bool faces_away = area_vector(face[0], face[1], face[2]).z < 0;
    if (!faces_away || box.low.z * far_side_fraction > deepest_ || !whole_.overlaps(box)) return;

    // Most triangles are clear of the face's whole plane, which is far quicker to see.
    const Vec3d downward = -unit(area_vector(widen(face[0]), widen(face[1]), widen(face[2])));
    const Plane plane{narrow(downward), static_cast<float>(dot(downward, widen(face[0])))};
    if ((classify(floors_, plane, rounding_noise, sides_) & side_front) == 0) return;
    for (std::size_t i = 0; i < dented_.size(); ++i) {
        const auto [a, b, c] = dented_[i];
        const bool crosses_plane = ((sides_[a] | sides_[b] | sides_[c]) & side_front) != 0;
        if (crosses_plane && boxes_[i].overlaps(box)) lift(dented_[i], face);
    }
}

/// Raises one dented triangle clear of a face. Both are planar, so it is enough to compare them at the corners of their
/// overlap.
void Clearance::lift(const IndexTriple& triangle, const CapSpaceTriangle& face) {
    const std::array at{xy_of(points_[triangle[0]]), xy_of(points_[triangle[1]]), xy_of(points_[triangle[2]])};
    const double whole = orient2d(at[0], at[1], at[2]);
    if (whole <= 0) return;
    for_each_corner_under(face, at, [&](Vec3 corner) {
        const Vec2 p = xy_of(corner);
        const double depth =
            (orient2d(at[1], at[2], p) * depths_[triangle[0]] + orient2d(at[2], at[0], p) * depths_[triangle[1]] +
             orient2d(at[0], at[1], p) * depths_[triangle[2]]) /
            whole;
        const double room = far_side_fraction * std::max(corner.z, 0.0F) + rounding_noise;
        if (depth <= room) return;
        for (const Index point : triangle) {
            depths_[point] *= static_cast<float>(room / depth);
            place_floor(point);
        }
    });
}

void Clearance::place_floor(Index point) {
    floors_[point] = {points_[point].x, points_[point].y, depths_[point] / far_side_fraction};
}

}  // namespace sunder::detail
