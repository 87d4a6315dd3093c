// An octree finds the cells of the grid that the wall may cross, and marching tetrahedra contours those. So the wall is
// closed and manifold. Its vertices are at the full depth and its triangles are no larger than a cell, so all of it is
// at least half that deep. It is then simplified.
#include "hollow/contour_wall.hpp"

#include "base/disjoint_sets.hpp"
#include "hollow/simplify_wall.hpp"
#include "math/pair_map.hpp"

#include <algorithm>
#include <bit>

namespace sunder::detail {
namespace {

constexpr float half_cube_diagonal = 0.87F;
constexpr std::size_t min_wall_triangles = 200;

/// The six tetrahedra around a cube's diagonal. Bit 0 of a corner is its x, bit 1 its y, and bit 2 its z.
constexpr std::array<std::array<Index, 4>, 6> cube_tetrahedra{
    {{0, 1, 3, 7}, {0, 1, 5, 7}, {0, 2, 3, 7}, {0, 2, 6, 7}, {0, 4, 5, 7}, {0, 4, 6, 7}}};

IndexTriple cube_corner(const IndexTriple& low, Index corner, Index size) {
    return {low[0] + (corner & 1U) * size, low[1] + ((corner >> 1U) & 1U) * size, low[2] + (corner >> 2U) * size};
}

Vec3 grid_vector(const IndexTriple& place) {
    return {static_cast<float>(place[0]), static_cast<float>(place[1]), static_cast<float>(place[2])};
}

class Contourer {
public:
    Contourer(const Proximity& solid, float depth, float spacing, const Workers& workers, Memory* scratch)
        : solid_(solid),
          depth_(depth),
          spacing_(spacing),
          workers_(workers),
          nodes_(scratch),
          node_at_(1024, scratch),
          vertex_between_(1024, scratch),
          mesh_(scratch) {}

    ContourMesh contour(const Aabb& box) {
        // The grid is out of step with the box, so that no flat wall lies along it.
        origin_ = box.grown(-depth_).low - Vec3{0.61F, 0.43F, 0.77F} * spacing_;
        const Vec3 size = box.high - origin_;
        visit({}, std::bit_ceil(static_cast<Index>(std::max({size.x, size.y, size.z}) / spacing_) + 2));
        return std::move(mesh_);
    }

private:
    struct Node {
        Vec3 position;
        float distance = 0;
        Index triangle = 0;  ///< The nearest.
        bool is_empty = false;
    };

    void visit(const IndexTriple& low, Index size) {
        if (size == 1) return contour_cell(low);
        const Node centre = nodes_[node_of(cube_corner(low, 7, size / 2))];
        const float radius = half_cube_diagonal * spacing_ * static_cast<float>(size) + 4 * rounding_noise;
        if (std::abs(centre.distance - depth_) > radius || workers_.is_cancelled()) return;
        const bool is_all_outside = centre.distance > std::max(radius - depth_, depth_) && !centre.is_empty;
        if (is_all_outside) return;
        for (Index child = 0; child < 8; ++child) {
            visit(cube_corner(low, child, size / 2), size / 2);
        }
    }

    /// A coordinate has at most 21 bits.
    Index node_of(const IndexTriple& place) {
        Index& node = node_at_.at(place[0] | (place[2] << 21U), place[1] | ((place[2] >> 11U) << 21U));
        if (node != no_index) return node;
        const Vec3 position = origin_ + grid_vector(place) * spacing_;
        const Proximity::Nearest nearest = solid_.nearest(position, nodes_.empty() ? 0 : nodes_.back().triangle);
        const bool is_empty = nearest.distance > depth_ && solid_.winding_at(position) > 0;
        node = count_of(nodes_);
        nodes_.push_back({position, nearest.distance, nearest.triangle, is_empty});
        return node;
    }

    void contour_cell(const IndexTriple& low) {
        std::array<Index, 8> nodes{};
        for (Index corner = 0; corner < 8; ++corner) {
            nodes[corner] = node_of(cube_corner(low, corner, 1));
        }
        for (const std::array<Index, 4>& tetrahedron : cube_tetrahedra) {
            // The empty corners go first.
            std::array<Index, 4> corners{};
            std::size_t empty_count = 0;
            std::size_t last = 4;
            for (const Index corner : tetrahedron) {
                corners[nodes_[nodes[corner]].is_empty ? empty_count++ : --last] = corner;
            }
            if (empty_count > 0 && empty_count < 4) contour_tetrahedron(nodes, corners, empty_count);
        }
    }

    void contour_tetrahedron(const std::array<Index, 8>& nodes, const std::array<Index, 4>& corners,
                             std::size_t empty_count) {
        const auto at = [&](std::size_t i) { return grid_vector(cube_corner({}, corners[i], 1)); };
        const bool is_right_handed = dot(area_vector(at(0), at(1), at(2)), at(3) - at(0)) > 0;
        const auto on = [&](std::size_t i, std::size_t j) { return vertex_on(nodes[corners[i]], nodes[corners[j]]); };
        const auto add = [&](IndexTriple triangle) {
            if (is_right_handed) std::swap(triangle[1], triangle[2]);
            mesh_.triangles.push_back(triangle);
        };
        if (empty_count == 1) return add({on(0, 1), on(0, 2), on(0, 3)});
        if (empty_count == 3) return add({on(0, 3), on(1, 3), on(2, 3)});
        add({on(0, 2), on(0, 3), on(1, 3)});
        add({on(0, 2), on(1, 3), on(1, 2)});
    }

    /// Finds the crossing by false position, with every third step a bisection in case that is slow.
    Index vertex_on(Index empty_node, Index filled_node) {
        Index& vertex = vertex_between_.at(empty_node, filled_node);
        if (vertex != no_index) return vertex;
        const Node& from = nodes_[empty_node];
        const Node& to = nodes_[filled_node];
        Vec2 deep{0, from.distance - depth_};  // How far along the edge, and how much too deep.
        Vec2 shallow{1, std::min(to.distance - depth_, 0.0F)};
        Vec3 position;
        Proximity::Nearest nearest{.triangle = from.triangle};
        for (int step = 0; step < 9; ++step) {
            const float fraction = step % 3 == 2 ? 0.5F : deep.y / (deep.y - shallow.y);
            const float along = deep.x + (shallow.x - deep.x) * fraction;
            position = lerp(from.position, to.position, std::clamp(along, 0.01F, 0.99F));
            nearest = solid_.nearest(position, nearest.triangle);
            const float excess = nearest.distance - depth_;
            if (std::abs(excess) <= 0.02F * spacing_) break;
            (excess > 0 ? deep : shallow) = {along, excess};
        }
        const Vec3d inward = unit(widen(position) - widen(nearest.point));
        vertex = count_of(mesh_.points);
        mesh_.points.push_back(position);
        mesh_.quadrics.emplace_back().add_plane(inward, dot(inward, widen(nearest.point)) + depth_);
        return vertex;
    }

    const Proximity& solid_;
    float depth_;
    float spacing_;
    const Workers& workers_;
    Vec3 origin_;
    Array<Node> nodes_;
    PairMap node_at_;
    PairMap vertex_between_;
    ContourMesh mesh_;
};

/// Leaves solid the bubbles that are small beside the wall, and the slits that are too narrow for the grid to follow.
void drop_small_cavities(ContourMesh& mesh, double depth, double spacing, Memory* scratch) {
    DisjointSets sets(count_of(mesh.points), scratch);
    for (const auto [a, b, c] : mesh.triangles) {
        sets.join(a, b, c);
    }
    Array<Index> labels(scratch);
    Array<MeshMeasure> measures(sets.label(labels), scratch);
    for (const IndexTriple& triangle : mesh.triangles) {
        measures[labels[triangle[0]]].add(corners_at(mesh.points, triangle));
    }
    std::erase_if(mesh.triangles, [&](const IndexTriple& triangle) {
        const auto [area, volume] = measures[labels[triangle[0]]];
        return std::abs(volume) < std::max(depth * depth * depth, 0.25 * spacing * area);
    });
}

Influence influence_of_nearest_skin(Vec3 point, const ShellMesh& shell, const Proximity& solid) {
    const Proximity::Nearest nearest = solid.nearest(point, 0);
    const auto [a, b, c] = shell.triangles[nearest.triangle];
    const auto weight_across = [&](Index from, Index to) {
        return length(area_vector(nearest.point, shell.points[from], shell.points[to])) + 1e-20F;
    };
    const Vec3 weights{weight_across(b, c), weight_across(c, a), weight_across(a, b)};
    const Influence on_edge = blend(shell.influences[a], shell.influences[b], weights.y / (weights.x + weights.y));
    return blend(on_edge, shell.influences[c], weights.z / (weights.x + weights.y + weights.z));
}

}  // namespace

InnerWall contour_wall(const ShellMesh& shell, const Proximity& solid, float depth, float spacing,
                       const Workers& workers, Memory* scratch) {
    Aabb box;
    for (const Vec3 point : shell.points) {
        box.add(point);
    }
    ContourMesh mesh = Contourer(solid, depth, spacing, workers, scratch).contour(box);
    InnerWall wall(shell, scratch);
    if (workers.is_cancelled()) return wall;
    drop_small_cavities(mesh, depth, spacing, scratch);

    SimplifyGoal goal{.depth = depth, .triangle_count = std::max(shell.triangles.size(), min_wall_triangles)};
    if (!shell.influences.empty()) {
        // A wall that bends with the skin needs vertices about as often as the skin has them.
        const double mean_area = measure_mesh(shell.points, shell.triangles).area / count_of(shell.triangles);
        goal.max_edge = std::max(3 * static_cast<float>(std::sqrt(mean_area)), 2 * spacing);
    }
    simplify_wall(mesh, solid, goal, workers, scratch);

    Array<Index> point_of(mesh.points.size(), no_index, scratch);
    for (IndexTriple triangle : mesh.triangles) {
        for (Index& vertex : triangle) {
            if (point_of[vertex] == no_index) {
                point_of[vertex] = count_of(wall.points);
                wall.points.push_back(mesh.points[vertex]);
            }
            vertex = point_of[vertex];
        }
        wall.triangles.push_back(triangle);
    }
    for (std::size_t point = shell.points.size(); point < wall.points.size() && !shell.influences.empty(); ++point) {
        wall.influences.push_back(influence_of_nearest_skin(wall.points[point], shell, solid));
    }
    const Proximity own(wall.points, wall.triangles, scratch);
    for (Index i = 0; i < wall.triangles.size() && !wall.may_self_intersect && !workers.is_cancelled(); ++i) {
        wall.may_self_intersect = own.crosses_itself_at(i);
    }
    return wall;
}

}  // namespace sunder::detail
