// Each vertex moves to the nearest point that is deep enough behind all of its faces, which mitres the corners. A bevel
// that is narrower than the wall would turn over, so edges that reverse are collapsed, and their vertices then move as
// one. Each open edge of the skin is joined to its copy by a strip, so skin and wall are closed wherever the copy goes.
#include "hollow/offset_wall.hpp"

#include "base/buckets.hpp"
#include "base/disjoint_sets.hpp"
#include "hollow/quadric.hpp"
#include "hollow/split_corners.hpp"
#include "math/pair_map.hpp"
#include "math/sort_key.hpp"

#include <algorithm>
#include <utility>

namespace sunder::detail {
namespace {

constexpr int max_collapse_rounds = 16;
constexpr int max_thinning_rounds = 6;
constexpr double mitre_pull = 1e-3;
// These are fractions of the depth.
constexpr double max_solid_mitre = 6;
constexpr double max_sheet_mitre = 2.5;
constexpr double rim_inset = 0.05;  ///< It keeps a strip from lying on a face that the rim touches.
constexpr float min_skin_gap = 0.01F;
constexpr double max_mean_depth_error = 0.1;

/// The points x for which normal . x <= offset.
struct DepthLimit {
    Vec3d normal;
    double offset = 0;
};

/// The point nearest to `home` that keeps to the limits. Where they conflict, it breaks them as little as it can.
Vec3d nearest_within(std::span<const DepthLimit> limits, Vec3d home) {
    const auto cost_at = [&](Vec3d point) {
        double cost = mitre_pull * length_squared(point - home);
        for (const auto& [normal, offset] : limits) {
            const double excess = std::max(dot(normal, point) - offset, 0.0);
            cost += excess * excess;
        }
        return cost;
    };
    // Newton's method, with a step that is halved until it gains.
    Vec3d point = home;
    double cost = cost_at(point);
    for (int step = 0; step < 12; ++step) {
        Quadric broken;
        for (const auto& [normal, offset] : limits) {
            if (dot(normal, point) > offset) broken.add_plane(normal, offset);
        }
        Vec3d next = broken.minimum_near(home, mitre_pull);
        if (length_squared(next - point) < 1e-16) break;
        for (int halving = 0; halving < 10 && cost_at(next) >= cost; ++halving) {
            next = (point + next) / 2;
        }
        if (cost_at(next) >= cost) break;
        point = next;
        cost = cost_at(next);
    }
    return point;
}

/// Zero for a sliver, whose normal is only rounding.
Vec3d trusted_normal(const TriangleCorners& corners) {
    const Vec3d twice = area_vector(corners);
    return length(twice) > 8 * rounding_noise * box_of(corners).diagonal() ? unit(twice) : Vec3d{};
}

/// Corner 3 t + i is corner i of triangle t, and also names the edge that starts there.
Index following_corner(Index corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

class Offsetter {
public:
    Offsetter(const OffsetRequest& request, const Workers& workers, Memory* scratch)
        : request_(request),
          skin_(request.skin),
          workers_(workers),
          scratch_(scratch),
          corner_count_(3 * count_of(skin_.triangles)),
          normals_(scratch),
          is_open_(corner_count_, 0, scratch),
          fan_of_(scratch),
          rim_normals_(corner_count_, scratch),
          depths_(skin_.points.size(), request.depth, scratch),
          vertex_of_(corner_count_, scratch),
          places_(scratch),
          faces_(scratch),
          passed_(skin_.triangles.size(), scratch) {
        for (const IndexTriple& triangle : skin_.triangles) {
            normals_.push_back(trusted_normal(corners_at(skin_.points, triangle)));
        }
        std::ranges::copy(request.point_depths, depths_.begin());
        find_fans();
        find_rim_normals();
    }

    InnerWall build() {
        DisjointSets groups(fan_count_, scratch_);
        Array<std::uint8_t> must_move(fan_count_, 1, scratch_);
        places_.resize(fan_count_);
        for (int round = 0; !workers_.is_cancelled(); ++round) {
            for (Index corner = 0; corner < corner_count_; ++corner) {
                vertex_of_[corner] = groups.find(fan_of_[corner]);
            }
            place_vertices(must_move);
            if (round == max_collapse_rounds || !collapse_reversed(groups, must_move)) return make_wall();
        }
        faces_.clear();
        return {skin_, scratch_};
    }

    /// Calls `visit(face)` for each face whose copy is out of place, until it returns false.
    template <class Visit>
    void for_each_misplaced(const InnerWall& wall, const Proximity& skin, Visit visit) {
        const Proximity own(wall.points, wall.triangles, scratch_);
        for (Index i = 0; i < faces_.size() && !workers_.is_cancelled(); ++i) {
            const TriangleCorners corners = corners_at(wall.points, wall.triangles[i]);
            if (corners == passed_[faces_[i]]) continue;
            if (!is_misplaced(wall, i, own, skin)) {
                passed_[faces_[i]] = corners;
            } else if (!visit(faces_[i])) {
                return;
            }
        }
    }

    /// For each point, whether it is a corner of such a face.
    Array<std::uint8_t> misplaced_points(const InnerWall& wall, const Proximity& skin) {
        Array<std::uint8_t> is_marked(skin_.points.size(), 0, scratch_);
        for_each_misplaced(wall, skin, [&](Index face) {
            for (const Index point : skin_.triangles[face]) {
                is_marked[point] = 1;
            }
            return true;
        });
        return is_marked;
    }

    /// Whether the copies that remain lie at the depth that was asked for, and few are turned over.
    bool is_even(const InnerWall& wall) const {
        double area = 0;
        double error = 0;
        double folded = 0;
        for (Index i = 0; i < faces_.size(); ++i) {
            const TriangleCorners corners = corners_at(wall.points, wall.triangles[i]);
            const Vec3d normal = normals_[faces_[i]];
            const double facing = -dot(area_vector(corners), normal);
            const double depth = dot(position_of(3 * faces_[i]) - widen(centroid_of(corners)), normal);
            area += std::abs(facing);
            error += std::abs(facing * (depth / request_.depth - 1));
            folded += std::max(-facing, 0.0);
        }
        // An open shell may be solid where it is narrow, as a hoop is, and its wall is then not as deep.
        return has_rim_ ? folded <= 1e-2 * area
                        : area > 0 && folded <= 1e-4 * area && error <= max_mean_depth_error * area;
    }

    /// Copies that are turned over do not count, since `is_even` limits those.
    bool crosses_itself(const InnerWall& wall) const {
        const Proximity own(wall.points, wall.triangles, scratch_);
        for (Index i = 0; i < faces_.size() && !workers_.is_cancelled(); ++i) {
            const Vec3d normal = trusted_normal(corners_at(wall.points, wall.triangles[i]));
            if (dot(normal, normals_[faces_[i]]) < 0 && own.crosses_itself_at(i)) return true;
        }
        return false;
    }

    /// Halves the depth at these points.
    void thin(std::span<const std::uint8_t> is_marked) {
        for (Index point = 0; point < depths_.size(); ++point) {
            if (is_marked[point] != 0) depths_[point] /= 2;
        }
    }

private:
    Index point_of(Index corner) const { return skin_.triangles[corner / 3][corner % 3]; }
    Vec3d position_of(Index corner) const { return widen(skin_.points[point_of(corner)]); }

    /// A fan is the corners at one point that are joined across manifold edges. Each becomes one vertex of the wall.
    void find_fans() {
        constexpr Index several = no_index - 1;
        PairMap corner_at(corner_count_, scratch_);
        for (Index corner = 0; corner < corner_count_; ++corner) {
            Index& found = corner_at.at(point_of(corner), point_of(following_corner(corner)));
            found = found == no_index ? corner : several;
        }
        DisjointSets fans(corner_count_, scratch_);
        for (Index corner = 0; corner < corner_count_; ++corner) {
            const Index from = point_of(corner);
            const Index to = point_of(following_corner(corner));
            const Index mate = corner_at.at(to, from);
            if (mate < several && corner_at.at(from, to) == corner) {
                fans.join(corner, following_corner(mate));
            } else {
                is_open_[corner] = 1;
                has_rim_ = true;
            }
        }
        fan_count_ = fans.label(fan_of_);
    }

    /// The strip at an open edge keeps behind the lid that was there, or else square to its face.
    void find_rim_normals() {
        PairMap lid_at(3 * request_.lids.size(), scratch_);
        for (Index lid = 0; lid < request_.lids.size(); ++lid) {
            for (std::size_t i = 0; i < 3; ++i) {
                lid_at.at(request_.lids[lid][(i + 1) % 3], request_.lids[lid][i]) = lid;
            }
        }
        for (Index corner = 0; corner < corner_count_; ++corner) {
            if (is_open_[corner] == 0) continue;
            const Index end = following_corner(corner);
            const Index lid = lid_at.at(point_of(corner), point_of(end));
            rim_normals_[corner] = lid != no_index
                                       ? trusted_normal(corners_at(skin_.points, request_.lids[lid]))
                                       : unit(cross(position_of(end) - position_of(corner), normals_[corner / 3]), {});
        }
    }

    void place_vertices(std::span<const std::uint8_t> must_move) {
        const Buckets corners_of_vertex(vertex_of_, fan_count_, scratch_);
        Array<DepthLimit> limits(scratch_);
        for (Index vertex = 0; vertex < fan_count_; ++vertex) {
            const std::span<const Index> corners = corners_of_vertex[vertex];
            if (must_move[vertex] == 0 || corners.empty()) continue;
            limits.clear();
            Vec3d home;
            double max_depth = 0;
            for (const Index corner : corners) {
                const Vec3d position = position_of(corner);
                const double depth = depths_[point_of(corner)];
                limits.push_back({normals_[corner / 3], dot(normals_[corner / 3], position) - depth});
                for (const Index edge : {corner, following_corner(following_corner(corner))}) {
                    if (is_open_[edge] == 0) continue;
                    limits.push_back({rim_normals_[edge], dot(rim_normals_[edge], position) - rim_inset * depth});
                }
                home += position / count_of(corners);
                max_depth = std::max(max_depth, depth);
            }
            const Vec3d step = nearest_within(limits, home) - home;
            const double max_step = max_depth * (request_.solid != nullptr ? max_solid_mitre : max_sheet_mitre);
            places_[vertex] = narrow(home + step * (max_step / std::max(length(step), max_step)));
        }
    }

    IndexTriple copy_of_face(Index face) const {
        const Index first = 3 * face;
        return {vertex_of_[first], vertex_of_[first + 1], vertex_of_[first + 2]};
    }

    static bool has_collapsed(const IndexTriple& triangle) {
        return triangle[0] == triangle[1] || triangle[1] == triangle[2] || triangle[2] == triangle[0];
    }

    Vec3d copy_of_edge(Index corner) const {
        return widen(places_[vertex_of_[following_corner(corner)]]) - widen(places_[vertex_of_[corner]]);
    }

    /// Adds the face's edges that must go, keyed by how far inward they were when their length fell to nothing.
    void find_reversed(Index face, Array<std::uint64_t>& keys) const {
        const std::size_t old_size = keys.size();
        Index shortest = 3 * face;
        for (Index corner = 3 * face; corner < 3 * face + 3; ++corner) {
            if (vertex_of_[corner] == vertex_of_[following_corner(corner)]) continue;
            const Vec3d edge = position_of(following_corner(corner)) - position_of(corner);
            const double left = dot(copy_of_edge(corner), edge) / std::max(length_squared(edge), 1e-30);
            if (left <= 1e-3) keys.push_back(sort_key(static_cast<float>(1 / (1 - left)), corner));
            if (length_squared(copy_of_edge(corner)) < length_squared(copy_of_edge(shortest))) shortest = corner;
        }
        const IndexTriple copy = copy_of_face(face);
        if (keys.size() > old_size || has_collapsed(copy)) return;
        const bool is_turned = dot(area_vector(corners_at(places_, copy)), normals_[face]) < 0;
        if (is_turned && length(copy_of_edge(shortest)) < 2 * depths_[point_of(shortest)]) {
            keys.push_back(sort_key(2, shortest));
        }
    }

    /// Each vertex joins at most one other in a round. Returns false if none had to.
    bool collapse_reversed(DisjointSets& groups, Array<std::uint8_t>& must_move) const {
        Array<std::uint64_t> keys(scratch_);
        for (Index face = 0; face < skin_.triangles.size(); ++face) {
            if (!has_collapsed(copy_of_face(face))) find_reversed(face, keys);
        }
        std::ranges::sort(keys);
        std::ranges::fill(must_move, 0);
        for (const std::uint64_t key : keys) {
            const Index from = vertex_of_[place_of(key)];
            const Index to = vertex_of_[following_corner(place_of(key))];
            if (must_move[from] != 0 || must_move[to] != 0) continue;
            must_move[from] = must_move[to] = 1;
            groups.join(from, to);
        }
        return !keys.empty();
    }

    /// The faces whose copies still have three vertices, less each two that collapses have laid back to back.
    void find_remaining_faces() {
        Array<std::pair<IndexTriple, Index>> sorted(scratch_);
        for (Index face = 0; face < skin_.triangles.size(); ++face) {
            IndexTriple copy = copy_of_face(face);
            std::ranges::sort(copy);
            if (!has_collapsed(copy)) sorted.emplace_back(copy, face);
        }
        std::ranges::sort(sorted);
        const auto ascends = [&](Index face) {
            const auto [a, b, c] = copy_of_face(face);
            return (a < b && b < c) || (b < c && c < a) || (c < a && a < b);
        };
        faces_.clear();
        std::size_t first_alike = 0;
        for (std::size_t i = 0; i < sorted.size(); ++i) {
            if (i > 0 && sorted[i].first != sorted[i - 1].first) first_alike = faces_.size();
            if (faces_.size() > first_alike && ascends(faces_.back()) != ascends(sorted[i].second)) {
                faces_.pop_back();
            } else {
                faces_.push_back(sorted[i].second);
            }
        }
        std::ranges::sort(faces_);
    }

    /// Its first triangles are the copies of `faces_`, and the rest are strips.
    InnerWall make_wall() {
        find_remaining_faces();
        InnerWall wall(skin_, scratch_);
        const Index first = count_of(wall.points);
        append(wall.points, places_);
        if (!wall.influences.empty()) wall.influences.resize(wall.points.size());
        for (Index corner = 0; corner < corner_count_ && !wall.influences.empty(); ++corner) {
            wall.influences[first + vertex_of_[corner]] = skin_.influences[point_of(corner)];
        }
        for (const Index face : faces_) {
            const auto [a, b, c] = copy_of_face(face);
            wall.triangles.push_back({first + a, first + c, first + b});
        }
        for (Index corner = 0; corner < corner_count_; ++corner) {
            if (is_open_[corner] == 0) continue;
            const Index end = following_corner(corner);
            wall.triangles.push_back({point_of(end), point_of(corner), first + vertex_of_[corner]});
            if (vertex_of_[corner] == vertex_of_[end]) continue;
            wall.triangles.push_back({point_of(end), first + vertex_of_[corner], first + vertex_of_[end]});
        }
        wall.may_self_intersect = has_rim_ || repeats_an_edge(wall);
        return wall;
    }

    bool repeats_an_edge(const InnerWall& wall) const {
        PairMap seen(3 * wall.triangles.size(), scratch_);
        for (const IndexTriple& triangle : wall.triangles) {
            for (std::size_t i = 0; i < 3; ++i) {
                if (std::exchange(seen.at(triangle[i], triangle[(i + 1) % 3]), 0) == 0) return true;
            }
        }
        return false;
    }

    bool is_misplaced(const InnerWall& wall, Index triangle, const Proximity& own, const Proximity& skin) const {
        const Index face = faces_[triangle];
        const auto [a, b, c] = skin_.triangles[face];
        const TriangleCorners corners = corners_at(wall.points, wall.triangles[triangle]);
        if (!skin.keeps_clear({&corners, 1}, min_skin_gap * std::min({depths_[a], depths_[b], depths_[c]})))
            return true;
        const Vec3 centre = centroid_of(corners);
        if (request_.solid != nullptr && request_.solid->winding_at(centre) <= 0) return true;
        const Vec3d normal = trusted_normal(corners);
        if (dot(normal, normals_[face]) >= 0) return false;

        // Where the walls of two sides have passed each other, each looks straight at the back of the far skin.
        Ray ray{centre, narrow(normal)};
        const std::optional<RayHit> far_skin = skin.caster().cast(ray, [](const RayHit& /*hit*/) { return true; });
        if (!far_skin || far_skin->entering) return false;
        ray.max_distance = far_skin->distance;
        return !own.caster().cast(ray, [&](const RayHit& hit) { return hit.triangle != triangle; });
    }

    const OffsetRequest& request_;
    const ShellMesh& skin_;
    const Workers& workers_;
    Memory* scratch_;

    Index corner_count_;
    Array<Vec3d> normals_;         ///< For each face.
    Array<std::uint8_t> is_open_;  ///< For each edge.
    bool has_rim_ = false;
    Array<Index> fan_of_;  ///< For each corner.
    Index fan_count_ = 0;
    Array<Vec3d> rim_normals_;  ///< For each edge that is open.
    Array<float> depths_;       ///< For each point.

    Array<Index> vertex_of_;  ///< For each corner, the lowest of the fans that its own has been collapsed with.
    Array<Vec3> places_;      ///< For each vertex.
    Array<Index> faces_;
    Array<TriangleCorners> passed_;  ///< For each face, where its copy last was when it was found to be in place.
};

InnerWall thin_until_it_fits(const OffsetRequest& request, const Proximity& skin, const Workers& workers,
                             Memory* scratch) {
    Offsetter offsetter(request, workers, scratch);
    for (int round = 0;; ++round) {
        InnerWall wall = offsetter.build();
        const Array<std::uint8_t> is_marked = offsetter.misplaced_points(wall, skin);
        const bool fits = std::ranges::count(is_marked, 1) == 0;
        // Where the skin crosses itself, no depth will do.
        if (fits || round == max_thinning_rounds) {
            wall.may_self_intersect = wall.may_self_intersect || !fits || offsetter.crosses_itself(wall);
            return wall;
        }
        offsetter.thin(is_marked);
    }
}

}  // namespace

std::optional<InnerWall> offset_wall(const OffsetRequest& request, const Workers& workers, Memory* scratch) {
    Offsetter offsetter(request, workers, scratch);
    InnerWall wall = offsetter.build();
    if (!offsetter.is_even(wall) || offsetter.crosses_itself(wall)) return std::nullopt;
    const Proximity skin(request.skin.points, request.skin.triangles, scratch);
    bool fits = true;
    offsetter.for_each_misplaced(wall, skin, [&](Index /*face*/) { return fits = false; });
    if (!fits) return std::nullopt;
    return wall;
}

InnerWall thinned_offset_wall(const OffsetRequest& request, const Workers& workers, Memory* scratch) {
    const Proximity skin(request.skin.points, request.skin.triangles, scratch);
    if (request.solid == nullptr) return thin_until_it_fits(request, skin, workers, scratch);

    // One bad corner would thin the whole of a large face. Two rings of small triangles keep that near the corner.
    Offsetter offsetter(request, workers, scratch);
    const Array<std::uint8_t> is_marked = offsetter.misplaced_points(offsetter.build(), skin);
    const InnerWall outer_rings = split_corners(request.skin, is_marked, 12 * request.depth, scratch);
    const InnerWall rings = split_corners(outer_rings.view(), is_marked, 4 * request.depth, scratch);
    const bool are_too_many = rings.triangles.size() > 3 * request.skin.triangles.size() + 1000;
    if (are_too_many) return thin_until_it_fits(request, skin, workers, scratch);
    return thin_until_it_fits({.skin = rings.view(), .depth = request.depth, .solid = request.solid}, skin, workers,
                              scratch);
}

}  // namespace sunder::detail
