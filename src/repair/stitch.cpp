#include "repair/stitch.hpp"

#include "geometry/bvh.hpp"

#include <algorithm>
#include <numeric>

namespace sunder::detail {
namespace {

constexpr float max_gap_in_part = 2e-4F;
// A vertex may move by these fractions of its shortest and of its longest edge. The first keeps faces from collapsing.
constexpr float max_gap_in_shortest_edge = 0.25F;
constexpr float max_gap_in_longest_edge = 0.01F;

struct RimVertex {
    Index position = 0;
    Index face = 0;  ///< One that has it.
    float shortest_edge = Aabb::far;
    float longest_edge = 0;

    float max_move() const {
        return std::min(max_gap_in_shortest_edge * shortest_edge, max_gap_in_longest_edge * longest_edge);
    }
};

class Stitcher {
public:
    Stitcher(Soup& soup, std::span<const Index> faces, std::span<const RimEdge> rim, RepairLog& log, Memory* scratch)
        : soup_(soup),
          faces_(faces),
          rim_(rim),
          log_(log),
          scratch_(scratch),
          gap_of_part_(find_gaps()),
          vertices_(find_vertices()),
          tree_(boxes_of_vertices(), scratch),
          welded_(soup.positions.size(), scratch) {
        std::iota(welded_.begin(), welded_.end(), Index{0});
    }

    bool weld_hairlines() {
        bool has_welded = false;
        for (const RimVertex& vertex : vertices_) {
            const Index nearest = nearest_earlier(vertex);
            if (nearest == no_index) continue;
            welded_[vertex.position] = nearest;
            has_welded = true;
            log_.count(RepairKind::stitched, soup_.part_of(vertex.face), soup_.positions[nearest]);
        }
        for (const Index face : faces_) {
            for (Index& position : soup_.faces[face]) {
                position = welded_[position];
            }
        }
        return has_welded;
    }

    Array<RimEdge> split_t_junctions() {
        Array<RimEdge> split(scratch_);
        split.reserve(rim_.size());
        Array<EdgePoint> found(scratch_);
        for (const RimEdge& own : rim_) {
            find_points_on(own, found);
            Index last = own.edge.from;
            for (const EdgePoint& point : found) {
                split.push_back({{std::exchange(last, point.position), point.position}, own.face});
                soup_.edge_points.push_back(point);
                log_.count(RepairKind::stitched, soup_.part_of(own.face), soup_.positions[point.position]);
            }
            split.push_back({{last, own.edge.to}, own.face});
        }
        std::ranges::sort(soup_.edge_points, std::less<>());
        return split;
    }

private:
    Array<float> find_gaps() const {
        Array<Aabb> boxes(soup_.source.parts.size(), scratch_);
        for (Index face = 0; face < soup_.faces.size(); ++face) {
            const auto [a, b, c] = soup_.faces[face];
            boxes[soup_.part_of(face)].add(box_of({soup_.positions[a], soup_.positions[b], soup_.positions[c]}));
        }
        Array<float> gaps(boxes.size(), 0, scratch_);
        for (const Index face : faces_) {
            float& gap = gaps[soup_.part_of(face)];
            if (gap == 0) gap = std::max(max_gap_in_part * boxes[soup_.part_of(face)].diagonal(), rounding_noise);
        }
        return gaps;
    }

    /// In the order of their positions.
    Array<RimVertex> find_vertices() const {
        Array<Index> vertex_of(soup_.positions.size(), no_index, scratch_);
        for (const RimEdge& own : rim_) {
            vertex_of[own.edge.from] = vertex_of[own.edge.to] = own.face;
        }
        Array<RimVertex> vertices(scratch_);
        for (Index position = 0; position < vertex_of.size(); ++position) {
            if (vertex_of[position] == no_index) continue;
            vertices.push_back({position, std::exchange(vertex_of[position], count_of(vertices))});
        }
        for_each_edge_at(vertex_of, [&](Index vertex, float edge) {
            vertices[vertex].longest_edge = std::max(vertices[vertex].longest_edge, edge);
        });
        // An edge that is no longer than a hairline is one itself, as at the pole of a sphere, and may collapse.
        for_each_edge_at(vertex_of, [&](Index vertex, float edge) {
            RimVertex& own = vertices[vertex];
            if (edge > std::min(gap_of_part_[soup_.part_of(own.face)], max_gap_in_longest_edge * own.longest_edge)) {
                own.shortest_edge = std::min(own.shortest_edge, edge);
            }
        });
        return vertices;
    }

    /// Calls `visit(vertex, length)` for each edge at each rim vertex.
    template <class Visit>
    void for_each_edge_at(std::span<const Index> vertex_of, Visit visit) const {
        for (const Index face : faces_) {
            const IndexTriple& corners = soup_.faces[face];
            for (std::size_t i = 0; i < 3; ++i) {
                if (vertex_of[corners[i]] == no_index) continue;
                for (const Index other : {corners[(i + 1) % 3], corners[(i + 2) % 3]}) {
                    visit(vertex_of[corners[i]], length(soup_.positions[other] - soup_.positions[corners[i]]));
                }
            }
        }
    }

    Array<Aabb> boxes_of_vertices() const {
        Array<Aabb> boxes(scratch_);
        for (const RimVertex& vertex : vertices_) {
            const Vec3 position = soup_.positions[vertex.position];
            boxes.push_back(Aabb{position, position}.grown(gap_at(vertex)));
        }
        return boxes;
    }

    float gap_at(const RimVertex& vertex) const {
        return std::min(gap_of_part_[soup_.part_of(vertex.face)], vertex.max_move());
    }

    bool can_join(const RimVertex& vertex, Index face) const {
        return welded_[vertex.position] == vertex.position && soup_.family_of(vertex.face) == soup_.family_of(face);
    }

    /// The position to weld it to, or `no_index`.
    Index nearest_earlier(const RimVertex& vertex) const {
        const Vec3 position = soup_.positions[vertex.position];
        std::pair<float, Index> nearest{Aabb::far, no_index};
        tree_.for_each_overlap(Aabb{position, position}.grown(gap_at(vertex)), [&](Index index) {
            const RimVertex& other = vertices_[index];
            if (other.position >= vertex.position || !can_join(other, vertex.face)) return;
            const float gap = length(soup_.positions[other.position] - position);
            if (gap > std::min({std::max(gap_at(vertex), gap_at(other)), vertex.max_move(), other.max_move()})) return;
            nearest = std::min(nearest, {gap, other.position});
        });
        return nearest.second;
    }

    /// The rim's vertices that lie on the edge, in their order along it.
    void find_points_on(const RimEdge& own, Array<EdgePoint>& found) const {
        const IndexTriple& corners = soup_.faces[own.face];
        const auto side = static_cast<Index>(std::ranges::find(corners, own.edge.from) - corners.begin());
        const Vec3d from = widen(soup_.positions[own.edge.from]);
        const Vec3d along = widen(soup_.positions[own.edge.to]) - from;
        const Vec3d third = widen(soup_.positions[corners[(side + 2) % 3]]);
        // A point must be nearer to this edge than the face is wide, or it would fold the face over.
        const double width = length(cross(along, third - from)) / length(along);
        const double max_offset = std::max(max_gap_in_shortest_edge * width, double{rounding_noise});

        found.clear();
        const auto is_near = [&](const Aabb& box) {
            return distance_to_segment(widen(box.center()), from, from + along) <= box.diagonal() / 2 + rounding_noise;
        };
        tree_.search(is_near, [&](Index index) {
            const RimVertex& vertex = vertices_[index];
            if (!can_join(vertex, own.face) || std::ranges::count(corners, vertex.position) > 0) return true;
            const Vec3d offset = widen(soup_.positions[vertex.position]) - from;
            const auto fraction = static_cast<float>(dot(offset, along) / length_squared(along));
            const double gap = length(offset - along * double{fraction});
            if (fraction > 0 && fraction < 1 && gap <= std::min(double{gap_at(vertex)}, max_offset)) {
                found.push_back({3 * own.face + side, fraction, vertex.position});
            }
            return true;
        });
        std::ranges::sort(found, std::less<>());
    }

    Soup& soup_;
    std::span<const Index> faces_;
    std::span<const RimEdge> rim_;
    RepairLog& log_;
    Memory* scratch_;
    Array<float> gap_of_part_;
    Array<RimVertex> vertices_;
    Bvh tree_;  ///< Of the vertices, each grown by its widest gap.
    Array<Index> welded_;
};

}  // namespace

bool are_folded(const Soup& soup, Index face, Index other) {
    const auto area_of = [&](Index own) {
        const auto [a, b, c] = soup.faces[own];
        return widen(area_vector(soup.positions[a], soup.positions[b], soup.positions[c]));
    };
    const Vec3d first = area_of(face);
    const Vec3d second = area_of(other);
    const double product = dot(first, second);
    constexpr double squared_cosine = 0.99;  // Of about 6 degrees.
    return product < 0 && product * product > squared_cosine * length_squared(first) * length_squared(second);
}

Array<RimEdge> find_rim(const Soup& soup, std::span<const Index> faces, std::span<const Index> mate_of,
                        DisjointSets& panels, Memory* scratch) {
    const Index none = count_of(mate_of) - 1;
    Array<RimEdge> rim(scratch);
    for (const Index face : faces) {
        for (Index side = 0; side < 3; ++side) {
            const Edge edge{soup.faces[face][side], soup.faces[face][(side + 1) % 3]};
            const Index mate = mate_of[3 * face + side];
            if (mate != none && soup.faces[mate / 3][mate % 3] == edge.to && !are_folded(soup, face, mate / 3)) {
                panels.join(face, mate / 3);
            } else {
                rim.push_back({edge, face});
            }
        }
    }
    return rim;
}

bool weld_hairlines(Soup& soup, std::span<const Index> faces, std::span<const RimEdge> rim, RepairLog& log,
                    Memory* scratch) {
    return Stitcher(soup, faces, rim, log, scratch).weld_hairlines();
}

Array<RimEdge> split_t_junctions(Soup& soup, std::span<const Index> faces, std::span<const RimEdge> rim, RepairLog& log,
                                 Memory* scratch) {
    return Stitcher(soup, faces, rim, log, scratch).split_t_junctions();
}

}  // namespace sunder::detail
