// It works in passes. Each sorts the edges by their error, and collapses those that it can, with each vertex in at most
// one collapse. The error that is allowed rises until the wall has few enough triangles.
#include "hollow/simplify_wall.hpp"

#include "base/buckets.hpp"
#include "math/sort_key.hpp"

#include <algorithm>

namespace sunder::detail {
namespace {

// These are fractions of the wall's depth. An error is a root mean square.
constexpr std::array<double, 4> simplify_errors{0.03, 0.06, 0.12, 0.2};
constexpr float min_wall_clearance = 0.4F;

constexpr int max_simplify_passes = 40;
constexpr std::size_t max_fan_size = 24;

class WallSimplifier {
public:
    WallSimplifier(ContourMesh& mesh, const Proximity& skin, const SimplifyGoal& goal, const Workers& workers,
                   Memory* scratch)
        : mesh_(mesh), skin_(skin), goal_(goal), workers_(workers), scratch_(scratch), ring_(scratch), fan_(scratch) {}

    /// It stops at `min_count` triangles.
    void run_pass(double max_error, std::size_t min_count) {
        const Buckets corners_of_vertex(
            3 * count_of(mesh_.triangles), count_of(mesh_.points),
            [&](Index corner) { return mesh_.triangles[corner / 3][corner % 3]; }, scratch_);
        Array<std::uint8_t> has_moved(mesh_.points.size(), 0, scratch_);
        std::size_t count = mesh_.triangles.size();
        for (const std::uint64_t key : sorted_edges(max_error)) {
            if (count <= min_count) break;
            const Edge edge = edge_at(place_of(key));
            if (edge.from == no_index || has_moved[edge.from] != 0 || has_moved[edge.to] != 0) continue;
            if (workers_.is_cancelled()) break;
            find_ring(edge, corners_of_vertex);
            if (!stays_manifold() || !try_collapse(edge, corners_of_vertex[edge.to], max_error)) continue;
            has_moved[edge.from] = has_moved[edge.to] = 1;
            count -= 2;
        }
        std::erase(mesh_.triangles, removed);
    }

private:
    static constexpr IndexTriple removed{no_index, no_index, no_index};

    /// A triangle that has one end of the edge that is being collapsed, and its side across from that end.
    struct RingSide {
        Index centre = 0;
        Edge side;
    };

    Edge edge_at(Index corner) const {
        const IndexTriple& triangle = mesh_.triangles[corner / 3];
        return {triangle[corner % 3], triangle[(corner + 1) % 3]};
    }

    Quadric quadric_of(Edge edge) const {
        Quadric sum = mesh_.quadrics[edge.from];
        sum.add(mesh_.quadrics[edge.to]);
        return sum;
    }

    Vec3 best_place(Edge edge, const Quadric& quadric) const {
        const Vec3 middle = lerp(mesh_.points[edge.from], mesh_.points[edge.to], 0.5F);
        return narrow(quadric.minimum_near(widen(middle), 0.02 + 1e-4 * quadric.count));
    }

    /// Where errors are alike, as on a flat wall, short edges go first.
    Array<std::uint64_t> sorted_edges(double max_error) const {
        Array<std::uint64_t> keys(scratch_);
        for (Index corner = 0; corner < 3 * mesh_.triangles.size(); ++corner) {
            const Edge edge = edge_at(corner);
            if (edge.from > edge.to) continue;
            const Quadric quadric = quadric_of(edge);
            const double error = quadric.mean_error_at(widen(best_place(edge, quadric)));
            const double size = length_squared(mesh_.points[edge.to] - mesh_.points[edge.from]);
            if (error <= max_error * max_error)
                keys.push_back(sort_key(static_cast<float>(error + 1e-4 * size), corner));
        }
        std::ranges::sort(keys);
        return keys;
    }

    void find_ring(Edge edge, const Buckets& corners_of_vertex) {
        ring_.clear();
        for (const Index centre : {edge.from, edge.to}) {
            for (const Index corner : corners_of_vertex[centre]) {
                const Edge side = edge_at(corner - corner % 3 + (corner + 1) % 3);
                const Index other = centre == edge.from ? edge.to : edge.from;
                if (side.from != no_index && side.from != other && side.to != other) ring_.push_back({centre, side});
            }
        }
    }

    /// The link condition: the ring around the edge passes no vertex twice.
    bool stays_manifold() const {
        if (ring_.size() < 3 || ring_.size() > max_fan_size) return false;
        for (std::size_t i = 1; i < ring_.size(); ++i) {
            for (std::size_t j = 0; j < i; ++j) {
                if (ring_[i].side.from == ring_[j].side.from) return false;
            }
        }
        return true;
    }

    /// Whether the ring can close on this point with no triangle turned over, flattened, or brought near the skin.
    bool can_close_on(Vec3 place) {
        fan_.clear();
        for (const auto [centre, side] : ring_) {
            const TriangleCorners after{place, mesh_.points[side.from], mesh_.points[side.to]};
            const Vec3d old_normal = area_vector({mesh_.points[centre], after[1], after[2]});
            const Vec3d new_normal = area_vector(after);
            const double old_squared = length_squared(old_normal);
            const double new_squared = length_squared(new_normal);
            const double agreement = dot(old_normal, new_normal);
            if (agreement <= 0 || agreement * agreement < 0.1 * old_squared * new_squared) return false;
            const double reach = length_squared(after[1] - place);
            if (new_squared < std::min(old_squared, 1e-5 * reach * reach)) return false;
            if (std::sqrt(reach) > goal_.max_edge) return false;
            fan_.push_back(after);
        }
        return skin_.keeps_clear(fan_, min_wall_clearance * goal_.depth);
    }

    /// The edge's first vertex takes the place of both.
    bool try_collapse(Edge edge, std::span<const Index> corners_of_second, double max_error) {
        const Quadric quadric = quadric_of(edge);
        const std::array places{best_place(edge, quadric), mesh_.points[edge.from], mesh_.points[edge.to]};
        for (const Vec3 place : places) {
            if (quadric.mean_error_at(widen(place)) > max_error * max_error || !can_close_on(place)) continue;
            mesh_.points[edge.from] = place;
            mesh_.quadrics[edge.from] = quadric;
            for (const Index corner : corners_of_second) {
                IndexTriple& triangle = mesh_.triangles[corner / 3];
                if (std::ranges::count(triangle, edge.from) > 0) triangle = removed;
                if (triangle != removed) triangle[corner % 3] = edge.from;
            }
            return true;
        }
        return false;
    }

    ContourMesh& mesh_;
    const Proximity& skin_;
    const SimplifyGoal& goal_;
    const Workers& workers_;
    Memory* scratch_;
    Array<RingSide> ring_;
    Array<TriangleCorners> fan_;
};

}  // namespace

void simplify_wall(ContourMesh& mesh, const Proximity& skin, const SimplifyGoal& goal, const Workers& workers,
                   Memory* scratch) {
    WallSimplifier simplifier(mesh, skin, goal, workers, scratch);
    for (const double error : simplify_errors) {
        const std::size_t min_count = error == simplify_errors[0] ? 0 : goal.triangle_count;
        for (int pass = 0; pass < max_simplify_passes && mesh.triangles.size() > min_count; ++pass) {
            const std::size_t before = mesh.triangles.size();
            if (workers.is_cancelled()) return;
            simplifier.run_pass(error * goal.depth, min_count);
            if (50 * (before - mesh.triangles.size()) < before) break;
        }
    }
}

}  // namespace sunder::detail
