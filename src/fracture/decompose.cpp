#include "fracture/decompose.hpp"

#include "fracture/cut_policy.hpp"
#include "fracture/split_cost.hpp"
#include "math/hash.hpp"
#include "math/kernels.hpp"
#include "math/portable.hpp"
#include "math/sort_key.hpp"

#include <algorithm>
#include <utility>

namespace sunder::detail {
namespace {

// How many candidates of each kind are scored, besides the one through the deepest dent.
constexpr int policy_plane_count = 2;
constexpr int dent_plane_count = 1;
constexpr std::size_t max_face_planes = 3;
constexpr int nudged_plane_count = 5;
constexpr int styled_plane_count = 4;

// Each side of a cut must be as deep as one of these: a fraction of a typical fragment's width, or of the diagonal of
// the piece that is cut.
constexpr float min_depth_in_fragment = 0.7F;
constexpr float min_depth_in_piece = 0.3F;

/// A concavity: a point where the skin lies below the hull, and the hull's face above it.
struct Dent {
    Index face = 0;
    Vec3 at;
};

/// Measures how far below the hull each sample point is.
class DentFinder {
public:
    /// Midpoints of edges are tried too, since a square pipe is concave and yet has every vertex on its hull.
    DentFinder(const Sample& sample, std::span<const Plane> hull, Memory* scratch)
        : probes_((sample.edge_starts.size() + 1) / 2 + std::min(sample.points.size(), sample_size), scratch),
          faces_(probes_.size(), scratch),
          order_(probes_.size(), scratch) {
        Vec3* probe = probes_.data();
        for (std::size_t i = 0; i < sample.edge_starts.size(); i += 2) {
            *probe++ = lerp(sample.edge_starts[i], sample.edge_ends[i], 0.5F);
        }
        std::copy(sample.points.end() - (probes_.end() - probe), sample.points.end(), probe);

        Buffer<float> heights(probes_.size(), scratch);
        farthest_planes(probes_, hull, faces_, heights);
        for (Index i = 0; i < probes_.size(); ++i) {
            order_[i] = sort_key(heights[i], i);
        }
    }

    Dent deepest() const { return dent_of(*std::min_element(order_.begin(), order_.end())); }

    /// A random one from the deepest sixth.
    Dent deep(std::uint32_t seed) {
        return dent_of(key_of_rank(order_, hash_bits(seed) % std::max<std::size_t>(order_.size() / 6, 1)));
    }

private:
    Dent dent_of(std::uint64_t key) const { return {faces_[place_of(key)], probes_[place_of(key)]}; }

    Buffer<Vec3, 0> probes_;
    Buffer<Index> faces_;
    Buffer<std::uint64_t, 0> order_;
};

/// The planes of the largest faces that lie deepest below the hull. Only the plane of a face, such as the side of a
/// window, removes a concave corner completely.
Array<Plane> planes_of_sunken_faces(const Sample& sample, std::span<const Plane> hull, float clearance,
                                    Memory* scratch) {
    Array<Index> nearest(sample.face_centers.size(), scratch);
    Array<float> heights(nearest.size(), scratch);
    farthest_planes(sample.face_centers, hull, nearest, heights);
    Buffer<std::uint64_t> room(heights.size(), scratch);
    std::size_t count = 0;
    for (Index face = 0; face < heights.size(); ++face) {
        const float area = length(sample.face_areas[face]);
        room[count] = sort_key(heights[face] * area, face);
        count += heights[face] < -0.1F * std::sqrt(area) ? 1 : 0;
    }
    const std::span<std::uint64_t> order = room.first(count);
    std::sort(order.begin(), order.end());

    Array<Plane> planes(scratch);
    for (std::size_t i = 0; i < order.size() && planes.size() < max_face_planes; ++i) {
        const Index face = place_of(order[i]);
        // The plane is offset slightly outward. Exactly in the face, rounding could leave a film of it on the wrong
        // half.
        const Vec3 normal = unit(sample.face_areas[face]);
        const Plane plane = plane_through(sample.face_centers[face] + normal * clearance, normal);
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
    const Vec3 pivot = piece.cell.center() - plane.normal * distance(plane, piece.cell.center());
    const Vec3 corner = piece.cell.hull().points[hash_bits(seed) % piece.cell.hull().points.size()];
    return plane_through(pivot + (corner - piece.cell.center()) * 0.2F,
                         unit(plane.normal + hash_direction(seed) * 0.35F));
}

/// Tells the cuts that would leave a plank or a veneer on one side.
class VeneerTest {
public:
    VeneerTest(const Piece& piece, const CutContext& context)
        : corners_(piece.cell.hull().points),
          min_depth_(std::min(min_depth_in_fragment * static_cast<float>(cube_root(context.typical_matter)),
                              min_depth_in_piece * bounds(corners_).diagonal())) {}

    bool shaves(const Plane& plane) const {
        float front = 0;
        float back = 0;
        for (const Vec3 corner : corners_) {
            front = std::max(front, distance(plane, corner));
            back = std::max(back, -distance(plane, corner));
        }
        return std::min(front, back) < min_depth_;
    }

private:
    std::span<const Vec3> corners_;
    float min_depth_;
};

}  // namespace

Decomposer::Decomposer(Memory* memory) : directions_(memory) {
    std::array<Vec3, SupportTable::direction_count> spiral{};
    spread_over_sphere(spiral);
    directions_ = quickhull(spiral, find_spread(spiral), {}, memory).polytope;
}

Array<Plane> Decomposer::rank_planes(const Piece& piece, const CutContext& context, Memory* scratch) const {
    const Sample sample(piece, scratch);
    SplitCost split_cost(piece, sample, directions_, scratch);
    Array<Plane> planes(scratch);
    Array<std::pair<float, Index>> costs(scratch);
    const auto consider = [&](const Plane& plane) {
        costs.emplace_back(split_cost.cost(plane), count_of(planes));
        planes.push_back(plane);
    };
    // Planes that follow the shape would make the tightest colliders by shaving off its trim, which no material does.
    const VeneerTest veneers(piece, context);
    const auto consider_if_blocky = [&](const Plane& plane) {
        if (!veneers.shaves(plane)) consider(plane);
    };
    Index draw_count = 0;
    const auto random = [&] { return derive_seed(piece.seed, 1000 + draw_count++); };

    // Styled pieces must keep their shape, so they try only the policy's planes and the planes of sunken faces.
    const bool styled = has_styled_cuts(piece, context);
    for (int i = 0; i < (styled ? styled_plane_count : policy_plane_count); ++i) {
        consider(choose_plane(piece, random(), context));
    }
    const Array<Plane> hull = supporting_planes(piece.cell.hull(), scratch);
    const float clearance = std::max(2e-4F * context.subject.shells[piece.bulk.main_shell].size, 20 * rounding_noise);
    for (const Plane& plane : planes_of_sunken_faces(sample, hull, clearance, scratch)) {
        consider_if_blocky(plane);
    }
    if (!styled) {
        DentFinder dents(sample, hull, scratch);
        const Dent deepest = dents.deepest();
        consider_if_blocky(plane_through(deepest.at, bridge_direction(piece.cell.hull(), deepest.face)));
        for (int i = 0; i < dent_plane_count; ++i) {
            const Dent dent = dents.deep(random());
            const Vec3 jitter = hash_direction(random()) * 0.4F;
            consider_if_blocky(plane_through(dent.at, unit(bridge_direction(piece.cell.hull(), dent.face) + jitter)));
        }
        for (int i = 0; i < nudged_plane_count; ++i) {
            consider_if_blocky(nudged(planes[std::min_element(costs.begin(), costs.end())->second], piece, random()));
        }
    }

    std::sort(costs.begin(), costs.end());
    Array<Plane> ranked(scratch);
    for (const auto& [cost, index] : costs) {
        if (cost < Aabb::far) ranked.push_back(planes[index]);
    }
    return ranked;
}

}  // namespace sunder::detail
