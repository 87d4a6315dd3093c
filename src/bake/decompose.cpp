#include "bake/decompose.hpp"

#include "bake/cut_policy.hpp"
#include "bake/sample.hpp"
#include "math/hash.hpp"
#include "math/kernels.hpp"
#include "math/portable.hpp"

#include <algorithm>
#include <utility>

namespace sunder::detail {
namespace {

constexpr std::size_t direction_count = 48;

// How many planes are judged, besides the one through the deepest dent.
constexpr int policy_plane_count = 3;
constexpr int dent_plane_count = 1;
constexpr std::size_t most_face_planes = 3;
constexpr int nudged_plane_count = 4;
constexpr int styled_plane_count = 4;

/// A place where the skin lies under the hull, and the hull's face above it.
struct Dent {
    float height = 0;  ///< Negative.
    Index face = 0;
    Vec3 at;
};

/// The deepest first. Edges' middles are tried too: a square pipe has every corner on its hull.
Array<Dent> find_dents(const Sample& sample, std::span<const Plane> hull, Memory* scratch) {
    Array<Vec3> probes(scratch);
    for (std::size_t i = 0; i < sample.edge_starts.size(); i += 2) {
        probes.push_back(lerp(sample.edge_starts[i], sample.edge_ends[i], 0.5F));
    }
    append(probes, std::span(sample.points).last(std::min(sample.points.size(), sample_size)));
    Array<Index> faces(probes.size(), scratch);
    Array<float> heights(probes.size(), scratch);
    farthest_planes(probes, hull, faces, heights);

    Array<std::pair<float, Index>> order(scratch);
    for (Index probe = 0; probe < probes.size(); ++probe) {
        order.emplace_back(heights[probe], probe);
    }
    const std::size_t kept = std::max<std::size_t>(order.size() / 6, 1);
    std::partial_sort(order.begin(), order.begin() + static_cast<std::ptrdiff_t>(kept), order.end());
    Array<Dent> dents(scratch);
    for (const auto& [height, probe] : std::span(order).first(kept)) {
        dents.push_back({height, faces[probe], probes[probe]});
    }
    return dents;
}

/// The planes of the largest and deepest faces. Only the plane of a window's side takes its corner away altogether.
Array<Plane> planes_of_sunken_faces(const Sample& sample, std::span<const Plane> hull, Memory* scratch) {
    Array<Index> nearest(sample.face_centers.size(), scratch);
    Array<float> heights(nearest.size(), scratch);
    farthest_planes(sample.face_centers, hull, nearest, heights);
    Array<std::pair<float, Index>> order(scratch);
    for (Index face = 0; face < heights.size(); ++face) {
        const float area = length(sample.face_areas[face]);
        if (heights[face] < -0.1F * std::sqrt(area)) order.emplace_back(heights[face] * area, face);
    }
    std::sort(order.begin(), order.end());

    Array<Plane> planes(scratch);
    for (std::size_t i = 0; i < order.size() && planes.size() < most_face_planes; ++i) {
        const Index face = order[i].second;
        // A hair outside the face. Right in it, rounding could leave a film of it on the wrong half.
        const Vec3 normal = unit(sample.face_areas[face]);
        const Plane plane = plane_through(sample.face_centers[face] + normal * 3e-4F, normal);
        const auto is_alike = [&](const Plane& other) { return dot(other.normal, plane.normal) > 0.99F; };
        if (std::none_of(planes.begin(), planes.end(), is_alike)) planes.push_back(plane);
    }
    return planes;
}

/// A hull face's longest edge bridges the dent below it, so a plane across that edge goes down the valley.
Vec3 bridge_direction(const Polytope& hull, Index face) {
    Vec3 longest;
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3 edge = hull.points[hull.triangles[face][(i + 1) % 3]] - hull.points[hull.triangles[face][i]];
        if (length_squared(edge) > length_squared(longest)) longest = edge;
    }
    return unit(longest);
}

/// The plane tilted a little, and moved a little toward one of the hull's corners.
Plane nudged(const Plane& plane, const Piece& piece, std::uint32_t seed) {
    const Vec3 pivot = piece.center - plane.normal * distance(plane, piece.center);
    const Vec3 corner = piece.hull.points[hash_bits(seed) % piece.hull.points.size()];
    return plane_through(pivot + (corner - piece.center) * 0.2F, unit(plane.normal + hash_direction(seed) * 0.35F));
}

/// Estimates the volume of the hulls that a plane would leave.
class Judge {
public:
    Judge(const Piece& piece, const Sample& sample, const Polytope& directions, Memory* scratch)
        : sample_(sample),
          triangles_(directions.triangles),
          center_(piece.center),
          front_(sample.points.size() + sample.edge_starts.size() + 1, scratch),
          back_(front_.size(), scratch),
          sides_(front_.size(), scratch),
          end_sides_(front_.size(), scratch) {
        // Directions even over a sphere would crowd onto the rim of a flat piece.
        const Spread spread = find_spread(piece.hull.points);
        for (std::size_t i = 0; i < direction_count; ++i) {
            for (int axis = 0; axis < 3; ++axis) {
                directions_[i] += spread.axes[axis] * (component(directions.points[i], axis) / spread.extents[axis]);
            }
        }
    }

    /// Lower is better.
    float cost(const Plane& plane) {
        // A point's side cannot be predicted, so it is written to both lists and counted in one.
        std::size_t front_count = 0;
        std::size_t back_count = 0;
        const auto add = [&](Vec3 point, Sides sides) {
            front_[front_count] = point;
            back_[back_count] = point;
            front_count += (sides & side_front) != 0 ? 1 : 0;
            back_count += (sides & side_back) != 0 ? 1 : 0;
        };
        classify(sample_.points, plane, rounding_noise, sides_);
        for (std::size_t i = 0; i < sample_.points.size(); ++i) {
            add(sample_.points[i], sides_[i]);
        }
        if (front_count == 0 || back_count == 0) return Box::far;

        classify(sample_.edge_starts, plane, rounding_noise, sides_);
        classify(sample_.edge_ends, plane, rounding_noise, end_sides_);
        for (std::size_t i = 0; i < sample_.edge_starts.size(); ++i) {
            if (sides_[i] == end_sides_[i]) continue;
            const float start = distance(plane, sample_.edge_starts[i]);
            const float fall = start - distance(plane, sample_.edge_ends[i]);
            const float t = std::clamp(start / fall, 0.0F, 1.0F);
            add(lerp(sample_.edge_starts[i], sample_.edge_ends[i], t), sides_[i] | end_sides_[i]);
        }
        const float front = spanned_volume(std::span(front_).first(front_count));
        const float back = spanned_volume(std::span(back_).first(back_count));
        // Where no one cut saves anything, as on a ring, an even cut prepares the next best.
        return front + back + 0.05F * std::abs(front - back);
    }

private:
    float spanned_volume(std::span<const Vec3> points) const {
        std::array<Index, direction_count> supports{};
        support_points(points, directions_, supports);
        std::array<Vec3, direction_count> arms;
        for (std::size_t i = 0; i < direction_count; ++i) {
            arms[i] = points[supports[i]] - center_;
        }
        float volume = 0;
        for (const auto [a, b, c] : triangles_) {
            volume += dot(arms[a], cross(arms[b], arms[c]));
        }
        return volume;
    }

    const Sample& sample_;
    std::span<const IndexTriple> triangles_;
    Vec3 center_;
    std::array<Vec3, direction_count> directions_{};
    Array<Vec3> front_;
    Array<Vec3> back_;
    Array<Sides> sides_;
    Array<Sides> end_sides_;
};

}  // namespace

Decomposer::Decomposer(Memory* memory) : directions_(memory) {
    std::array<Vec3, direction_count> spiral{};
    spread_over_sphere(spiral);
    directions_ = quickhull(spiral, find_spread(spiral), {}, memory).polytope;
}

Array<Plane> Decomposer::rank_planes(const Piece& piece, const BakeContext& context, Memory* scratch) const {
    const Sample sample(piece, scratch);
    Judge judge(piece, sample, directions_, scratch);
    Array<Plane> planes(scratch);
    Array<std::pair<float, Index>> costs(scratch);
    const auto consider = [&](const Plane& plane) {
        costs.emplace_back(judge.cost(plane), count_of(planes));
        planes.push_back(plane);
    };
    const auto random = [&](Index purpose) { return derive_seed(piece.seed, 100 * count_of(planes) + 1000 + purpose); };

    // Splinters and shards must keep their shape, so they take only the policy's planes, or part at a joint.
    const bool styled = has_styled_cuts(piece, context);
    for (int i = 0; i < (styled ? styled_plane_count : policy_plane_count); ++i) {
        consider(choose_plane(piece, random(0), context));
    }
    const Array<Plane> hull = supporting_planes(piece.hull, scratch);
    for (const Plane& plane : planes_of_sunken_faces(sample, hull, scratch)) {
        consider(plane);
    }
    if (!styled) {
        const Array<Dent> dents = find_dents(sample, hull, scratch);
        consider(plane_through(dents[0].at, bridge_direction(piece.hull, dents[0].face)));
        for (int i = 0; i < dent_plane_count; ++i) {
            const Dent& dent = dents[hash_bits(random(0)) % dents.size()];
            const Vec3 jitter = hash_direction(random(1)) * 0.4F;
            consider(plane_through(dent.at, unit(bridge_direction(piece.hull, dent.face) + jitter)));
        }
        for (int i = 0; i < nudged_plane_count; ++i) {
            consider(nudged(planes[std::min_element(costs.begin(), costs.end())->second], piece, random(0)));
        }
    }

    std::sort(costs.begin(), costs.end());
    Array<Plane> ranked(scratch);
    for (const auto& [cost, index] : costs) {
        if (cost < Box::far) ranked.push_back(planes[index]);
    }
    return ranked;
}

}  // namespace sunder::detail
