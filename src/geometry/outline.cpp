#include "geometry/outline.hpp"

#include "base/buffer.hpp"
#include "math/aabb.hpp"
#include "math/pair_map.hpp"

#include <algorithm>
#include <cassert>
#include <optional>
#include <tuple>
#include <utility>

namespace sunder::detail {
namespace {

/// The range of an outline's point indices. It is usually so dense that a plain table can replace a hash map.
struct PointRange {
    explicit PointRange(std::span<const Edge> edges) {
        Index highest = 0;
        for (const Edge edge : edges) {
            lowest = std::min(lowest, edge.from);
            highest = std::max(highest, edge.from);
        }
        size = highest - lowest + 1;
        is_dense = !edges.empty() && (highest - lowest) / 64 <= edges.size();
    }

    Index lowest = no_index;
    Index size = 0;
    bool is_dense = false;
};

/// A value for each point of an outline, which is `no_index` until it is set.
class PointMap {
public:
    PointMap(std::span<const Edge> edges, Memory* scratch)
        : range_(edges), table_(range_.is_dense ? range_.size : 0, scratch) {
        if (!range_.is_dense) {
            hashed_.emplace(edges.size(), scratch);
            return;
        }
        for (const Edge edge : edges) {
            table_[edge.from - range_.lowest] = no_index;
        }
    }

    Index& operator[](Index point) { return hashed_ ? hashed_->at(point, 0) : table_[point - range_.lowest]; }

private:
    PointRange range_;
    Buffer<Index> table_;
    std::optional<PairMap> hashed_;
};

/// The even-odd test for a point in a polygon: whether a ray to the right crosses the loop an odd number of times.
bool surrounds(std::span<const Vec3> points, std::span<const Index> loop, const PlaneProjection& flat, Vec2 point) {
    bool inside = false;
    Vec2 from = flat(points[loop.back()]);
    for (const Index index : loop) {
        const Vec2 to = flat(points[index]);
        const bool rises = to.y > point.y;
        if ((from.y > point.y) != rises && (orient2d(from, to, point) > 0) == rises) inside = !inside;
        from = to;
    }
    return inside;
}

/// A hole may touch its outer loop, where one test could go either way, so the midpoints of three edges vote.
bool surrounds(std::span<const Vec3> points, std::span<const Index> outer, std::span<const Index> hole,
               const PlaneProjection& flat) {
    int votes = 0;
    for (std::size_t third = 0; third < 3; ++third) {
        const std::size_t i = third * hole.size() / 3;
        const Vec3 middle = lerp(points[hole[i]], points[hole[(i + 1) % hole.size()]], 0.5F);
        votes += surrounds(points, outer, flat, flat(middle)) ? 1 : 0;
    }
    return votes >= 2;
}

/// A pseudo-angle at `at`, counter-clockwise from `from` to `to`. It increases with the true angle, from 0 to 4 for a
/// whole turn, and needs no trigonometry.
double pseudo_angle(Vec2 from, Vec2 at, Vec2 to) {
    const double sine = orient2d(at, from, to);
    const double cosine = (double{from.x} - at.x) * (to.x - at.x) + (double{from.y} - at.y) * (to.y - at.y);
    const double leaning = cosine / std::max(std::abs(sine) + std::abs(cosine), 1e-300);
    return sine >= 0 ? 1 - leaning : 3 + leaning;
}

/// For each edge, the one that follows it: the sharpest left turn that no other edge has taken. `edges` must be sorted.
Array<Index> choose_successors(std::span<const Vec3> points, std::span<const Edge> edges, const PlaneProjection& flat,
                               Memory* scratch) {
    assert(std::is_sorted(edges.begin(), edges.end()));
    Array<Index> successors(edges.size(), no_index, scratch);
    Array<std::uint8_t> taken(edges.size(), 0, scratch);
    PointMap first_from(edges, scratch);
    for (Index edge = count_of(edges); edge-- > 0;) {
        first_from[edges[edge].from] = edge;
    }
    for (std::size_t edge = 0; edge < edges.size(); ++edge) {
        const auto [from, at] = edges[edge];
        const auto leaves_here = [&, here = at](Index next) { return next < edges.size() && edges[next].from == here; };
        const Index first = successors[edge] = first_from[at];
        if (!leaves_here(first + 1)) continue;

        double sharpest = -1;
        for (Index next = first; leaves_here(next); ++next) {
            const double angle = pseudo_angle(flat(points[from]), flat(points[at]), flat(points[edges[next].to]));
            if (taken[next] != 0 || angle <= sharpest) continue;
            sharpest = angle;
            successors[edge] = next;
        }
        taken[successors[edge]] = 1;
    }
    return successors;
}

/// The fast path for the commonest outline, a single loop that visits no point twice. It visits the points in order. It
/// returns false for any other outline, or if the indices are not dense, and may have visited some points by then.
template <class Visit>
bool walk_one_loop(std::span<const Edge> edges, Memory* scratch, Visit visit) {
    const PointRange range(edges);
    if (!range.is_dense) return false;

    Buffer<Index> following(range.size, scratch);
    for (const Edge edge : edges) {
        following[edge.from - range.lowest] = edge.to;
    }
    // A walk that first returns to its start after exactly as many steps as there are edges has used every edge.
    Index at = edges[0].from;
    std::size_t count = 0;
    do {
        visit(at);
        ++count;
        at = following[at - range.lowest];
    } while (at != edges[0].from && count < edges.size());
    return at == edges[0].from && count == edges.size();
}

}  // namespace

void cancel_opposed(Array<Edge>& edges) {
    edges.resize(without_opposed(edges).size());
}

std::span<Edge> without_opposed(std::span<Edge> edges) {
    const auto key = [](Edge edge) {
        return std::tuple{std::min(edge.from, edge.to), std::max(edge.from, edge.to), edge.from};
    };
    std::sort(edges.begin(), edges.end(), [&](Edge a, Edge b) { return key(a) < key(b); });

    std::size_t kept = 0;
    for (const Edge edge : edges) {
        if (kept > 0 && edges[kept - 1] == Edge{edge.to, edge.from}) {
            --kept;
        } else {
            edges[kept++] = edge;
        }
    }
    return edges.first(kept);
}

bool is_one_loop(std::span<const Edge> edges, Memory* scratch) {
    return walk_one_loop(edges, scratch, [](Index /*point*/) {});
}

Loops chain_loops(std::span<const Edge> edges, Memory* scratch) {
    Loops loops(scratch);
    loops.points.reserve(edges.size());
    if (walk_one_loop(edges, scratch, [&](Index point) { loops.points.push_back(point); })) {
        loops.starts.push_back(count_of(edges));
        return loops;
    }
    loops.points.clear();

    struct Junction {
        Index point = 0;
        Index unused_edge = no_index;  ///< The head of a list of edges that leave it.
        Index place_on_path = no_index;
    };
    Array<Junction> junctions(scratch);
    junctions.reserve(edges.size());
    Array<Index> next_edge(edges.size(), scratch);
    PointMap junction_of_point(edges, scratch);
    for (Index edge = 0; edge < edges.size(); ++edge) {
        Index& junction = junction_of_point[edges[edge].from];
        if (junction == no_index) {
            junction = count_of(junctions);
            junctions.push_back({edges[edge].from});
        }
        next_edge[edge] = junctions[junction].unused_edge;
        junctions[junction].unused_edge = edge;
    }

    // Walk until the path meets itself, lift that loop off, and walk on from there.
    Array<Index> path(scratch);
    path.reserve(edges.size());
    for (Index start = 0; start < junctions.size(); ++start) {
        for (Index at = start; junctions[at].unused_edge != no_index;) {
            const Index edge = junctions[at].unused_edge;
            junctions[at].unused_edge = next_edge[edge];
            junctions[at].place_on_path = count_of(path);
            path.push_back(at);
            at = junction_of_point[edges[edge].to];
            assert(at < junctions.size());

            const Index loop_start = junctions[at].place_on_path;
            if (loop_start == no_index) continue;
            for (const Index junction : std::span(path).subspan(loop_start)) {
                loops.points.push_back(junctions[junction].point);
                junctions[junction].place_on_path = no_index;
            }
            loops.starts.push_back(count_of(loops.points));
            path.resize(loop_start);
        }
    }
    assert(loops.points.size() == edges.size());
    return loops;
}

Loops trace_regions(std::span<const Vec3> points, std::span<const Edge> edges, Vec3 normal, Memory* scratch) {
    Loops loops = chain_loops(edges, scratch);
    if (loops.count() < 2) return loops;

    Array<Edge> sorted(edges.begin(), edges.end(), scratch);
    std::sort(sorted.begin(), sorted.end());
    Array<Index> successors = choose_successors(points, sorted, PlaneProjection(normal), scratch);
    loops.points.clear();
    loops.starts.resize(1);
    for (Index start = 0; start < sorted.size(); ++start) {
        if (successors[start] == no_index) continue;
        for (Index edge = start; successors[edge] != no_index; edge = std::exchange(successors[edge], no_index)) {
            loops.points.push_back(sorted[edge].from);
        }
        loops.starts.push_back(count_of(loops.points));
    }
    return loops;
}

Vec3d area_vector(std::span<const Vec3> points, std::span<const Index> loop) {
    Vec3d sum;
    for (std::size_t i = 2; i < loop.size(); ++i) {
        sum += area_vector(widen(points[loop[0]]), widen(points[loop[i - 1]]), widen(points[loop[i]]));
    }
    return sum;
}

double area_within(std::span<const Vec3> points, std::span<const Edge> outline, Vec3 normal) {
    assert(!outline.empty());
    const Vec3d origin = widen(points[outline[0].from]);
    Vec3d doubled;
    for (const Edge edge : outline) {
        doubled += area_vector(origin, widen(points[edge.from]), widen(points[edge.to]));
    }
    return dot(doubled, widen(normal)) / 2;
}

Array<Index> find_outer_loops(std::span<const Vec3> points, const Loops& loops, Vec3 normal, Memory* scratch) {
    Array<Index> outer_of(loops.count(), no_index, scratch);
    if (loops.count() < 2) return outer_of;

    Array<double> areas(scratch);
    Array<Aabb> boxes(loops.count(), scratch);
    Array<Index> outers(scratch);
    for (Index loop = 0; loop < loops.count(); ++loop) {
        areas.push_back(dot(area_vector(points, loops[loop]), widen(normal)));
        if (areas[loop] > 0) outers.push_back(loop);
        for (const Index point : loops[loop]) {
            boxes[loop].add(points[point]);
        }
    }

    const PlaneProjection flat(normal);
    for (Index hole = 0; hole < loops.count(); ++hole) {
        if (areas[hole] >= 0) continue;
        const Aabb around = boxes[hole].grown(4 * rounding_noise);
        for (const Index outer : outers) {
            const bool smaller = outer_of[hole] == no_index || areas[outer] < areas[outer_of[hole]];
            if (!smaller || areas[outer] < -areas[hole] || !around.overlaps(boxes[outer])) continue;
            if (surrounds(points, loops[outer], loops[hole], flat)) outer_of[hole] = outer;
        }
    }
    return outer_of;
}

}  // namespace sunder::detail
