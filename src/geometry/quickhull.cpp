// Quickhull starts from a tetrahedron. Each step takes the point that is farthest outside, removes the faces that it
// sees, and joins it to the horizon: the loop of edges around those faces. Float heights only choose the next point.
// Visibility is tested in 64-bit integers, so rounding cannot corrupt the topology.
#include "geometry/quickhull.hpp"

#include "geometry/outside_points.hpp"
#include "math/kernels.hpp"
#include "math/wide_vec.hpp"

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <utility>

namespace sunder::detail {
namespace {

/// The grid's resolution along the cloud's longest side. At 20 bits, a point's exact height above a face just fits a
/// 64-bit integer.
constexpr float grid_steps = (1 << 20) - 8;
/// In grid steps. The error of a float height is well under one step, so a point this high is certainly outside.
constexpr float min_tolerance = 6;
constexpr float surely_inside = -1;

struct GridVector {
    std::int64_t x;
    std::int64_t y;
    std::int64_t z;

    GridVector operator-(const GridVector& other) const { return {x - other.x, y - other.y, z - other.z}; }
};

GridVector exact_normal(const GridVector& a, const GridVector& b, const GridVector& c) {
    const GridVector u = b - a;
    const GridVector v = c - a;
    return {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

std::int64_t exact_height(const GridVector& normal, const GridVector& offset) {
    return normal.x * offset.x + normal.y * offset.y + normal.z * offset.z;
}

/// The points snapped to the grid. They are kept as floats, which hold such integers exactly.
struct Grid {
    Grid(std::span<const Vec3> cloud, Memory* scratch) : points(cloud.size(), scratch) {
        const Aabb box = bounds(cloud);
        scale = grid_steps / std::max(component(box.size(), major_axis(box.size())), 1e-20F);
        // Adding and then subtracting a large number rounds a float to an integer.
        const WideVec large = wide(3 << 22, 3 << 22, 3 << 22);
        const WideVec center = wide(box.center());
        for (std::size_t i = 0; i < cloud.size(); ++i) {
            store(points[i], ((wide(cloud[i]) - center) * scale + large) - large);
        }
    }

    Buffer<Vec3> points;
    float scale = 1;
};

class HullBuilder {
public:
    HullBuilder(std::span<const Vec3> points, const HullLimits& limits, Memory* scratch)
        : points_(points),
          scratch_(scratch),
          max_corners_(std::max(std::min(limits.max_points, count_of(points)), Index{4})),
          grid_(points, scratch),
          tolerance_(std::max(limits.tolerance * grid_.scale, min_tolerance)),
          outside_(grid_.points, scratch),
          corners_(points.size(), scratch),
          faces_(2 * max_corners_, scratch),
          visible_(faces_.size(), scratch),
          added_(faces_.size(), scratch),
          horizon_(max_corners_, scratch),
          free_faces_(faces_.size(), scratch) {}

    LimitedHull build(std::array<Index, 4> simplex) {
        if (!start(simplex)) return {Polytope(scratch_)};
        while (true) {
            while (highest_.height > 0.75F * tolerance_ && corner_count() < max_corners_) {
                add_corner();
                drop_inside_points();
            }
            // A point that lost its face is compared only with faces made since, which near a sharp edge can understate
            // its height. So before stopping, measure all points against all faces.
            measure_again();
            if (highest_.height <= tolerance_ || corner_count() >= max_corners_) {
                return {collect(), std::max(highest_.height, 0.0F) / grid_.scale};
            }
        }
    }

private:
    /// Valid only for a point that has been made a corner.
    struct GridCorner {
        GridVector at;
        Index face_from;  ///< The new face whose horizon edge starts here.
    };

    struct Face {
        IndexTriple points;
        IndexTriple neighbours;  ///< Across the edge that starts at each point.
        GridVector normal;
        Plane plane;
        bool live;
    };

    struct HorizonEdge {
        Edge edge;
        Index hidden_face;
    };

    Index corner_count() const { return static_cast<Index>((face_count_ - free_count_) / 2 + 2); }

    const GridVector& make_corner(Index point) {
        const auto [x, y, z] = grid_.points[point];
        corners_[point].at = {static_cast<std::int64_t>(x), static_cast<std::int64_t>(y), static_cast<std::int64_t>(z)};
        return corners_[point].at;
    }

    void set_face(Index index, const IndexTriple& points, std::size_t place_in_added) {
        Face& face = faces_[index];
        face.points = points;
        face.normal = exact_normal(corners_[points[0]].at, corners_[points[1]].at, corners_[points[2]].at);
        const auto [x, y, z] = face.normal;
        const WideVec area = wide(static_cast<float>(x), static_cast<float>(y), static_cast<float>(z));
        const WideVec normal = area * (1 / length(area));
        const Plane plane{plain(normal), dot(normal, wide(grid_.points[points[0]]))};
        face.plane = plane;
        face.live = true;
        added_[place_in_added] = {plane, static_cast<std::int32_t>(index)};
    }

    bool start(std::array<Index, 4> simplex) {
        auto [a, b, c, d] = simplex;
        for (const Index point : simplex) {
            make_corner(point);
        }
        const GridVector normal = exact_normal(corners_[a].at, corners_[b].at, corners_[c].at);
        const std::int64_t height = exact_height(normal, corners_[d].at - corners_[a].at);
        if (height == 0) return false;
        if (height > 0) std::swap(b, c);

        const std::array<IndexTriple, 4> points{{{a, b, c}, {b, a, d}, {c, b, d}, {a, c, d}}};
        constexpr std::array<IndexTriple, 4> neighbours{{{1, 2, 3}, {0, 3, 2}, {0, 1, 3}, {0, 2, 1}}};
        for (Index face = 0; face < points.size(); ++face) {
            set_face(face, points[face], face);
            faces_[face].neighbours = neighbours[face];
        }
        face_count_ = points.size();
        highest_ = outside_.update({}, added_.first(face_count_));
        return true;
    }

    /// Every few steps, stops tracking the points that are inside. That costs about as much as adding two corners.
    void drop_inside_points() {
        constexpr std::size_t few_points = 128;
        constexpr std::size_t period = 8;
        if (++round_ % period == 0 && outside_.count() > few_points && highest_.height > 0) {
            outside_.drop_below(surely_inside);
        }
    }

    void measure_again() {
        std::size_t count = 0;
        for (std::size_t face = 0; face < face_count_; ++face) {
            if (faces_[face].live) added_[count++] = {faces_[face].plane, static_cast<std::int32_t>(face)};
        }
        highest_ = outside_.update({}, added_.first(count));
    }

    struct Horizon {
        std::size_t face_count = 0;  ///< In `visible_`.
        std::size_t edge_count = 0;  ///< In `horizon_`.
    };

    /// Removes the faces that `apex` sees, by a flood fill from its own face, and records the horizon around them.
    Horizon remove_visible_faces(const GridVector apex) {
        Horizon horizon{1, 0};
        visible_[0] = highest_.face;
        faces_[static_cast<Index>(highest_.face)].live = false;
        for (std::size_t next = 0; next < horizon.face_count; ++next) {
            const Face& face = faces_[static_cast<Index>(visible_[next])];
            for (std::size_t side = 0; side < 3; ++side) {
                Face& neighbour = faces_[face.neighbours[side]];
                if (!neighbour.live) continue;
                if (exact_height(neighbour.normal, apex - corners_[face.points[side]].at) > 0) {
                    neighbour.live = false;
                    visible_[horizon.face_count++] = static_cast<std::int32_t>(face.neighbours[side]);
                } else {
                    const Edge edge{face.points[side], face.points[(side + 1) % 3]};
                    horizon_[horizon.edge_count++] = {edge, face.neighbours[side]};
                }
            }
        }
        return horizon;
    }

    void add_corner() {
        const Index apex = highest_.point;
        const Horizon horizon = remove_visible_faces(make_corner(apex));
        assert(horizon.edge_count >= 3);
        for (const std::int32_t face : visible_.first(horizon.face_count)) {
            free_faces_[free_count_++] = static_cast<Index>(face);
        }
        while (free_count_ < horizon.edge_count) {
            free_faces_[free_count_++] = static_cast<Index>(face_count_++);
        }
        free_count_ -= horizon.edge_count;
        const Index* fresh = &free_faces_[free_count_];

        for (std::size_t i = 0; i < horizon.edge_count; ++i) {
            const auto [edge, hidden_face] = horizon_[i];
            const Index face = fresh[i];
            set_face(face, {edge.from, edge.to, apex}, i);
            corners_[edge.from].face_from = face;
            faces_[face].neighbours[0] = hidden_face;
            Face& hidden = faces_[hidden_face];
            hidden.neighbours[(hidden.points[1] == edge.to ? 1 : 0) + (hidden.points[2] == edge.to ? 2 : 0)] = face;
        }
        for (std::size_t i = 0; i < horizon.edge_count; ++i) {
            const Index following = corners_[horizon_[i].edge.to].face_from;
            faces_[fresh[i]].neighbours[1] = following;
            faces_[following].neighbours[2] = fresh[i];
        }
        highest_ = outside_.update(visible_.first(horizon.face_count), added_.first(horizon.edge_count));
    }

    Polytope collect() const {
        Polytope hull(scratch_);
        hull.points.resize(corner_count() + 1);
        hull.triangles.reserve(face_count_);
        Buffer<Index> remap(points_.size(), no_index, scratch_);
        Index count = 0;
        for (const Face& face : faces_.first(face_count_)) {
            if (!face.live) continue;
            IndexTriple triangle = face.points;
            for (Index& point : triangle) {
                // Branchless: every corner is written, but the count advances only for one that is new.
                hull.points[count] = points_[point];
                const Index place = remap[point] = std::min(remap[point], count);
                count += place == count ? 1 : 0;
                point = place;
            }
            hull.triangles.push_back(triangle);
        }
        hull.points.resize(count);
        return hull;
    }

    std::span<const Vec3> points_;
    Memory* scratch_;
    Index max_corners_;
    Grid grid_;
    float tolerance_;  ///< In grid steps.
    OutsidePoints outside_;
    OutsidePoints::Highest highest_;
    std::size_t round_ = 0;

    Buffer<GridCorner, 0> corners_;
    Buffer<Face, 0> faces_;
    std::size_t face_count_ = 0;  ///< Including those on the free list.
    Buffer<std::int32_t, 512> visible_;
    Buffer<OutsidePoints::Face, 0> added_;
    Buffer<HorizonEdge> horizon_;
    Buffer<Index, 512> free_faces_;
    std::size_t free_count_ = 0;
};

/// The index of the point with the maximum measure. The first wins a tie. Working in batches lets the compiler
/// vectorise the loops.
template <class Measure>
Index point_with_max(std::span<const Vec3> points, Measure measure) {
    std::array<float, 256> values;
    Index best = 0;
    float best_value = -1;
    for (Index first = 0; first < points.size(); first += values.size()) {
        const auto batch = points.subspan(first, std::min(values.size(), points.size() - first));
        std::transform(batch.begin(), batch.end(), values.begin(), measure);
        const Index place = index_of_max(std::span(values).first(batch.size()));
        if (values[place] <= best_value) continue;
        best_value = values[place];
        best = first + place;
    }
    return best;
}

}  // namespace

Spread find_spread(std::span<const Vec3> points) {
    assert(!points.empty());
    const Index a = point_with_max(points, [&](Vec3 p) { return length_squared(p - points[0]); });
    const Vec3 origin = points[a];
    const Index b = point_with_max(points, [&](Vec3 p) { return length_squared(p - origin); });
    const Vec3 along = unit(points[b] - origin);
    const Index c = point_with_max(points, [&](Vec3 p) { return length_squared(cross(p - origin, along)); });
    const Vec3 rough_normal = narrow(unit(area_vector(widen(origin), widen(points[b]), widen(points[c]))));
    const Vec3 across = unit(cross(rough_normal, along), perpendicular(along));
    const Vec3 normal = cross(along, across);

    const std::array<Vec3, 8> directions{along, -along, across, -across, normal, -normal, along, along};
    std::array<Index, 8> ends{};
    support_points(points, directions, ends);
    const auto extent = [&](std::size_t d) { return dot(points[ends[d]] - origin, directions[d]); };
    return {.axes = {along, across, normal},
            .extents = {extent(0) + extent(1), extent(2) + extent(3), extent(4) + extent(5)},
            .simplex = {a, b, c, extent(4) > extent(5) ? ends[4] : ends[5]}};
}

LimitedHull quickhull(std::span<const Vec3> points, const Spread& spread, const HullLimits& limits, Memory* scratch) {
    assert(*std::max_element(spread.simplex.begin(), spread.simplex.end()) < points.size());
    return HullBuilder(points, limits, scratch).build(spread.simplex);
}

}  // namespace sunder::detail
