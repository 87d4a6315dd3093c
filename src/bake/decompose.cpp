#include "bake/decompose.hpp"

#include "bake/cut_policy.hpp"
#include "math/hash.hpp"
#include "math/kernels.hpp"
#include "math/portable.hpp"

#include <algorithm>
#include <utility>

namespace sunder::detail {
namespace {

constexpr std::size_t direction_count = 48;
constexpr std::size_t sample_size = 128;

// How many planes are judged, besides the one through the deepest dent.
constexpr int policy_plane_count = 3;
constexpr int dent_plane_count = 1;
constexpr int nudged_plane_count = 4;
constexpr int styled_plane_count = 4;

struct Segment {
    Vec3 from;
    Vec3 to;
};

/// A few of a piece's points and edges, which stand in for all of it.
struct Sample {
    Sample(const Piece& piece, Memory* scratch) : points(piece.hull.points, scratch), edges(scratch) {
        const Solid& solid = piece.solid;
        Array<Edge> all(scratch);
        const std::size_t stride = 1 + solid.triangles.size() / (4 * sample_size);
        for (std::size_t i = 0; i < solid.triangles.size(); i += stride) {
            const auto [a, b, c] = solid.triangles[i].points;
            for (const Edge edge : {Edge{a, b}, Edge{b, c}, Edge{c, a}}) {
                if (edge.from < edge.to) all.push_back(edge);
            }
        }
        for (std::size_t i = 0; i < solid.polygons.size(); i += stride) {
            Index from = solid.corners_of(solid.polygons[i]).back().point;
            for (const Corner& corner : solid.corners_of(solid.polygons[i])) {
                if (from < corner.point || !solid.seams.empty()) all.push_back({from, corner.point});
                from = corner.point;
            }
        }
        for (std::size_t i = 0; i < solid.cap_edges.size(); i += stride) {
            if (solid.cap_edges[i].from < solid.cap_edges[i].to) all.push_back(solid.cap_edges[i]);
        }
        take_longest(all, solid.points);

        const std::size_t count = std::min(solid.points.size(), sample_size);
        if (count == solid.points.size()) points.clear();
        for (std::size_t i = 0; i < count; ++i) {
            points.push_back(solid.points[i * solid.points.size() / count]);
        }
    }

    /// Long edges say most about a section, so each run of edges gives its longest.
    void take_longest(std::span<const Edge> all, std::span<const Vec3> ends) {
        const std::size_t count = std::min(all.size(), 2 * sample_size);
        for (std::size_t run = 0; run < count; ++run) {
            Segment longest{};
            for (std::size_t i = run * all.size() / count; i < (run + 1) * all.size() / count; ++i) {
                const Segment edge{ends[all[i].from], ends[all[i].to]};
                if (length_squared(edge.to - edge.from) >= length_squared(longest.to - longest.from)) longest = edge;
            }
            edges.push_back(longest);
        }
    }

    Array<Vec3> points;
    Array<Segment> edges;
};

/// A place where the skin lies under the hull, and the hull's face above it.
struct Dent {
    float height = 0;  ///< Negative.
    Index face = 0;
    Vec3 at;
};

/// The deepest first. Edges' middles are tried too: a square pipe has every corner on its hull.
Array<Dent> find_dents(const Piece& piece, const Sample& sample, Memory* scratch) {
    Array<Vec3> probes(scratch);
    for (std::size_t i = 0; i < sample.edges.size(); ++i) {
        const Segment& edge = sample.edges[i];
        if (i % 2 == 0) probes.push_back(lerp(edge.from, edge.to, 0.5F));
    }
    append(probes, std::span(sample.points).last(std::min(sample.points.size(), sample_size)));
    Array<Index> faces(probes.size(), scratch);
    Array<float> heights(probes.size(), scratch);
    farthest_planes(probes, supporting_planes(piece.hull, scratch), faces, heights);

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
        : sample_(sample), triangles_(directions.triangles), center_(piece.center), front_(scratch), back_(scratch) {
        // Directions even over a sphere would crowd onto the rim of a flat piece.
        const Spread spread = find_spread(piece.hull.points);
        for (std::size_t i = 0; i < direction_count; ++i) {
            for (int axis = 0; axis < 3; ++axis) {
                directions_[i] += spread.axes[axis] * (component(directions.points[i], axis) / spread.extents[axis]);
            }
        }
        front_.reserve(sample.points.size() + sample.edges.size());
        back_.reserve(sample.points.size() + sample.edges.size());
    }

    /// Lower is better.
    float cost(const Plane& plane) {
        front_.clear();
        back_.clear();
        for (const Vec3 point : sample_.points) {
            const float height = distance(plane, point);
            if (std::abs(height) > rounding_noise) (height > 0 ? front_ : back_).push_back(point);
        }
        if (front_.empty() || back_.empty()) return Box::far;
        for (const auto& [from, to] : sample_.edges) {
            const float from_height = distance(plane, from);
            const float to_height = distance(plane, to);
            const float top = std::max(from_height, to_height);
            const float bottom = std::min(from_height, to_height);
            if (top < -rounding_noise || bottom > rounding_noise || top - bottom <= 2 * rounding_noise) continue;
            const Vec3 on_section = lerp(from, to, from_height / (from_height - to_height));
            if (top > rounding_noise) front_.push_back(on_section);
            if (bottom < -rounding_noise) back_.push_back(on_section);
        }
        const float front = spanned_volume(front_);
        const float back = spanned_volume(back_);
        // Where no one cut saves anything, as on a ring, an even cut prepares the next best.
        return front + back + 0.05F * std::abs(front - back);
    }

private:
    float spanned_volume(std::span<const Vec3> points) const {
        std::array<Index, direction_count> supports{};
        support_points(points, directions_, supports);
        float volume = 0;
        for (const auto [a, b, c] : triangles_) {
            volume +=
                dot(points[supports[a]] - center_, cross(points[supports[b]] - center_, points[supports[c]] - center_));
        }
        return volume;
    }

    const Sample& sample_;
    std::span<const IndexTriple> triangles_;
    Vec3 center_;
    std::array<Vec3, direction_count> directions_{};
    Array<Vec3> front_;
    Array<Vec3> back_;
};

}  // namespace

Decomposer::Decomposer(Memory* memory) : directions_(memory) {
    constexpr double golden_turn = 0.6180339887498949;
    std::array<Vec3, direction_count> spiral{};
    for (std::size_t i = 0; i < direction_count; ++i) {
        const double z = 1 - (2 * static_cast<double>(i) + 1) / direction_count;
        const double radius = std::sqrt(1 - z * z);
        const double turns = golden_turn * static_cast<double>(i);
        spiral[i] = narrow({radius * cos_turns(turns), radius * sin_turns(turns), z});
    }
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

    // Splinters and shards must keep their shape, so for them it only picks among the policy's own planes.
    const bool styled = has_styled_cuts(piece, context);
    for (int i = 0; i < (styled ? styled_plane_count : policy_plane_count); ++i) {
        consider(choose_plane(piece, random(0), context));
    }
    if (!styled) {
        const Array<Dent> dents = find_dents(piece, sample, scratch);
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
