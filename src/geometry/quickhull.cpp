#include "geometry/quickhull.hpp"

#include "math/kernels.hpp"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <utility>

namespace sunder::detail {
namespace {

/// Steps across the cloud's longest side. At 20 bits a point's height over a face just fits 64-bit integers.
constexpr float grid_steps = (1 << 20) - 8;
/// In grid steps: float heights are good to well under one.
constexpr float least_tolerance = 3;
constexpr float surely_inside = -1;

struct GridVector {
    std::int64_t x = 0;
    std::int64_t y = 0;
    std::int64_t z = 0;
};

/// Grid points are kept as floats, which hold them exactly and suit the kernels.
GridVector exact(Vec3 v) {
    return {static_cast<std::int64_t>(v.x), static_cast<std::int64_t>(v.y), static_cast<std::int64_t>(v.z)};
}

GridVector exact_normal(Vec3 a, Vec3 b, Vec3 c) {
    const GridVector u = exact(b - a);
    const GridVector v = exact(c - a);
    return {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

std::int64_t exact_height(const GridVector& normal, Vec3 offset) {
    const GridVector v = exact(offset);
    return normal.x * v.x + normal.y * v.y + normal.z * v.z;
}

/// Adding a large number pushes the fraction out of the float.
float round_to_grid(float value) {
    constexpr float large = 3 << 22;
    return (value + large) - large;
}

class HullBuilder {
public:
    HullBuilder(std::span<const Vec3> points, Memory* scratch)
        : points_(points),
          scratch_(scratch),
          grid_(points.size(), scratch),
          next_outside_(points.size(), scratch),
          face_from_(points.size(), scratch),
          faces_(scratch),
          heights_(scratch),
          free_faces_(scratch),
          visible_(scratch),
          horizon_(scratch),
          targets_(scratch),
          target_planes_(scratch),
          orphans_(points.size(), scratch),
          orphan_points_(points.size(), scratch),
          orphan_targets_(points.size(), scratch),
          orphan_heights_(points.size(), scratch) {
        const Box box = bounds(points);
        scale_ = grid_steps / std::max(component(box.size(), major_axis(box.size())), 1e-20F);
        const Vec3 center = box.center();
        for (std::size_t i = 0; i < points.size(); ++i) {
            const Vec3 scaled = (points[i] - center) * scale_;
            grid_[i] = {round_to_grid(scaled.x), round_to_grid(scaled.y), round_to_grid(scaled.z)};
        }
        faces_.reserve(144);
        heights_.reserve(144);
        constexpr std::size_t usual_horizon = 16;
        free_faces_.reserve(usual_horizon);
        visible_.reserve(usual_horizon);
        horizon_.reserve(usual_horizon);
        targets_.reserve(144);
        target_planes_.reserve(144);
    }

    LimitedHull build(std::array<Index, 4> simplex, const HullLimits& limits) {
        if (!start(simplex)) return {Polytope(scratch_)};
        const float tolerance = std::max(limits.tolerance * scale_, least_tolerance);

        while (true) {
            Index face = highest_face();
            while (heights_[face] > tolerance && corner_count() < limits.most_points) {
                add_corner(face);
                face = highest_face();
            }
            // A point waits at the new face that it was farthest from, which near a sharp edge can understate its
            // height. So before stopping, all are measured against all faces.
            measure_again();
            const float excess = heights_[highest_face()];
            if (excess <= 2 * tolerance || corner_count() >= limits.most_points) {
                return {collect(), std::max(excess, 0.0F) / scale_};
            }
        }
    }

private:
    struct Face {
        IndexTriple points{};
        IndexTriple neighbours{};  ///< Across the edge that starts at each point.
        GridVector normal;
        Plane plane;
        Index first_outside = no_index;  ///< A list, through `next_outside_`.
        Index highest = no_index;
        bool live = true;
    };

    struct HorizonEdge {
        Edge edge;
        Index hidden_face = 0;
    };

    Index corner_count() const { return (count_of(faces_) - count_of(free_faces_)) / 2 + 2; }

    Index highest_face() const { return index_of_greatest(heights_); }

    /// The new face becomes a target for orphans.
    Index add_face(const IndexTriple& points) {
        if (free_faces_.empty()) {
            free_faces_.push_back(count_of(faces_));
            faces_.emplace_back();
            heights_.push_back(-Box::far);
        }
        const Index index = free_faces_.back();
        free_faces_.pop_back();

        Face& face = faces_[index];
        face.points = points;
        face.normal = exact_normal(grid_[points[0]], grid_[points[1]], grid_[points[2]]);
        const auto [x, y, z] = face.normal;
        const Vec3 normal{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
        face.plane = plane_through(grid_[points[0]], normal * (1 / length(normal)));
        face.live = true;
        targets_.push_back(index);
        target_planes_.push_back(face.plane);
        return index;
    }

    bool start(std::array<Index, 4> simplex) {
        auto [a, b, c, d] = simplex;
        const std::int64_t height = exact_height(exact_normal(grid_[a], grid_[b], grid_[c]), grid_[d] - grid_[a]);
        if (height == 0) return false;
        if (height > 0) std::swap(b, c);

        add_face({a, b, c});
        add_face({b, a, d});
        add_face({c, b, d});
        add_face({a, c, d});
        faces_[0].neighbours = {1, 2, 3};
        faces_[1].neighbours = {0, 3, 2};
        faces_[2].neighbours = {0, 1, 3};
        faces_[3].neighbours = {0, 2, 1};

        std::iota(orphans_.begin(), orphans_.end(), Index{0});
        std::copy(grid_.begin(), grid_.end(), orphan_points_.begin());
        orphan_count_ = count_of(grid_);
        adopt_orphans();
        return true;
    }

    void release_points(Index face) {
        for (Index point = faces_[face].first_outside; point != no_index; point = next_outside_[point]) {
            orphans_[orphan_count_] = point;
            orphan_points_[orphan_count_++] = grid_[point];
        }
        faces_[face].first_outside = no_index;
        heights_[face] = -Box::far;
    }

    /// Gives each orphan to the target that it is farthest from, unless it is surely inside them all.
    void adopt_orphans() {
        farthest_planes(std::span(orphan_points_).first(orphan_count_), target_planes_, orphan_targets_,
                        orphan_heights_);
        // Whether a point is inside cannot be predicted, so those that are not are first picked out with no branch.
        Index outside_count = 0;
        for (Index i = 0; i < orphan_count_; ++i) {
            orphans_[outside_count] = orphans_[i];
            orphan_targets_[outside_count] = orphan_targets_[i];
            orphan_heights_[outside_count] = orphan_heights_[i];
            outside_count += orphan_heights_[i] >= surely_inside ? 1 : 0;
        }
        for (Index i = 0; i < outside_count; ++i) {
            const Index point = orphans_[i];
            const Index target = targets_[orphan_targets_[i]];
            Face& face = faces_[target];
            next_outside_[point] = std::exchange(face.first_outside, point);
            const Index is_highest = orphan_heights_[i] > heights_[target] ? no_index : 0;
            face.highest ^= (face.highest ^ point) & is_highest;
            heights_[target] = std::max(heights_[target], orphan_heights_[i]);
        }
        orphan_count_ = 0;
        targets_.clear();
        target_planes_.clear();
    }

    void measure_again() {
        for (Index face = 0; face < faces_.size(); ++face) {
            if (!faces_[face].live) continue;
            release_points(face);
            targets_.push_back(face);
            target_planes_.push_back(faces_[face].plane);
        }
        adopt_orphans();
    }

    /// Takes away the faces that `apex` sees, and notes the edges around them.
    void open_horizon(Index seen_face, Index apex) {
        visible_.assign(1, seen_face);
        faces_[seen_face].live = false;
        horizon_.clear();
        for (std::size_t next = 0; next < visible_.size(); ++next) {
            const Face& face = faces_[visible_[next]];
            for (std::size_t side = 0; side < 3; ++side) {
                Face& neighbour = faces_[face.neighbours[side]];
                if (!neighbour.live) continue;
                if (exact_height(neighbour.normal, grid_[apex] - grid_[neighbour.points[0]]) > 0) {
                    neighbour.live = false;
                    visible_.push_back(face.neighbours[side]);
                } else {
                    horizon_.push_back({{face.points[side], face.points[(side + 1) % 3]}, face.neighbours[side]});
                }
            }
        }
        for (const Index face : visible_) {
            release_points(face);
            free_faces_.push_back(face);
        }
    }

    void add_corner(Index seen_face) {
        const Index apex = faces_[seen_face].highest;
        open_horizon(seen_face, apex);
        for (const auto& [edge, hidden_face] : horizon_) {
            const Index face = add_face({edge.from, edge.to, apex});
            face_from_[edge.from] = face;
            faces_[face].neighbours[0] = hidden_face;
            Face& hidden = faces_[hidden_face];
            hidden.neighbours[(hidden.points[1] == edge.to ? 1 : 0) + (hidden.points[2] == edge.to ? 2 : 0)] = face;
        }
        for (const Index face : targets_) {
            const Index following = face_from_[faces_[face].points[1]];
            faces_[face].neighbours[1] = following;
            faces_[following].neighbours[2] = face;
        }
        adopt_orphans();
    }

    Polytope collect() const {
        Polytope hull(scratch_);
        hull.points.reserve(corner_count());
        hull.triangles.reserve(faces_.size());
        Array<Index> renamed(points_.size(), no_index, scratch_);
        for (const Face& face : faces_) {
            if (!face.live) continue;
            IndexTriple triangle = face.points;
            for (Index& point : triangle) {
                if (renamed[point] == no_index) {
                    renamed[point] = count_of(hull.points);
                    hull.points.push_back(points_[point]);
                }
                point = renamed[point];
            }
            hull.triangles.push_back(triangle);
        }
        return hull;
    }

    std::span<const Vec3> points_;
    Memory* scratch_;
    float scale_ = 1;
    Array<Vec3> grid_;
    Array<Index> next_outside_;
    Array<Index> face_from_;  ///< The new face whose horizon edge starts at a point.

    Array<Face> faces_;
    Array<float> heights_;  ///< Of each face's highest point.
    Array<Index> free_faces_;
    Array<Index> visible_;
    Array<HorizonEdge> horizon_;

    // Orphans are points whose face has gone; targets are the faces that may take them.
    Array<Index> targets_;
    Array<Plane> target_planes_;
    Index orphan_count_ = 0;
    Array<Index> orphans_;
    Array<Vec3> orphan_points_;
    Array<Index> orphan_targets_;
    Array<float> orphan_heights_;
};

template <class Measure>
Index greatest(std::span<const Vec3> points, Measure measure) {
    Index best = 0;
    float best_value = -1;
    for (Index i = 0; i < points.size(); ++i) {
        const float value = measure(points[i]);
        if (value > best_value) {
            best_value = value;
            best = i;
        }
    }
    return best;
}

}  // namespace

Spread find_spread(std::span<const Vec3> points) {
    const Index a = greatest(points, [&](Vec3 p) { return length_squared(p - points[0]); });
    const Vec3 origin = points[a];
    const Index b = greatest(points, [&](Vec3 p) { return length_squared(p - origin); });
    const Vec3 along = unit(points[b] - origin);
    const Index c = greatest(points, [&](Vec3 p) { return length_squared(cross(p - origin, along)); });
    const Vec3 rough_normal = narrow(unit(area_vector(widen(origin), widen(points[b]), widen(points[c]))));
    const Vec3 across = unit(cross(rough_normal, along), perpendicular(along));
    const Vec3 normal = cross(along, across);

    const std::array<Vec3, 8> directions{along, -along, across, -across, normal, -normal, along, along};
    std::array<Index, 8> ends{};
    support_points(points, directions, ends);
    const auto reach = [&](std::size_t d) { return dot(points[ends[d]] - origin, directions[d]); };
    return {.axes = {along, across, normal},
            .extents = {reach(0) + reach(1), reach(2) + reach(3), reach(4) + reach(5)},
            .simplex = {a, b, c, reach(4) > reach(5) ? ends[4] : ends[5]}};
}

LimitedHull quickhull(std::span<const Vec3> points, const Spread& spread, const HullLimits& limits, Memory* scratch) {
    return HullBuilder(points, scratch).build(spread.simplex, limits);
}

}  // namespace sunder::detail
