// Ear clipping, for the outlines that a simple fan cannot fill. Each hole is first joined to its outer loop by a
// bridge, which is a pair of opposite edges, to make one ring. An ear is a convex corner whose triangle contains no
// other corner. Where a degenerate ring has no ear, its flattest corner is clipped anyway.
#include "geometry/triangulate.hpp"

#include "base/buckets.hpp"
#include "base/buffer.hpp"
#include "geometry/fan.hpp"
#include "geometry/outline.hpp"
#include "math/order.hpp"

#include <algorithm>
#include <cassert>
#include <limits>
#include <utility>

namespace sunder::detail {
namespace {

/// Cutting exactly through a crease leaves a solid that touches itself. In its cross-sections a corner then lies on
/// another edge, and rounding may put it this far across that edge.
constexpr float touching = 2 * rounding_noise;

/// Whether the point lies on the edge, and clear of its ends.
bool touches(Vec2 from, Vec2 to, Vec2 point) {
    const Vec3 along{to.x - from.x, to.y - from.y, 0};
    const double size = length(along);
    const double place = dot(Vec3{point.x - from.x, point.y - from.y, 0}, along);
    return std::abs(orient2d(from, to, point)) <= touching * size && place > touching * size &&
           place < (size - touching) * size;
}

/// Triangulates one outer loop with its holes, which it keeps as one doubly linked ring of nodes.
class EarClipper {
public:
    EarClipper(std::span<const Vec3> points, std::size_t edge_count, Memory* scratch)
        : points_(points), scratch_(scratch), nodes_(scratch), blockers_(scratch) {
        nodes_.reserve(edge_count);
        blockers_.reserve(edge_count);
    }

    void start(std::span<const Index> loop, const PlaneProjection& flat) {
        nodes_.clear();
        add_loop(loop, flat);
    }

    /// Bridges a hole to the ring. Holes must be added from right to left, so that no bridge crosses a later one.
    void add_hole(std::span<const Index> loop, const PlaneProjection& flat) {
        const Index first = count_of(nodes_);
        add_loop(loop, flat);
        Index rightmost = first;
        for (Index node = first; node < nodes_.size(); ++node) {
            // A hole may touch itself at its rightmost point. Only one of the corners there opens to the right.
            const bool opens_right = at(node).x == at(rightmost).x && opens_toward(node, {at(node).x + 1, at(node).y});
            if (at(node).x > at(rightmost).x || opens_right) rightmost = node;
        }
        bridge(find_visible(at(rightmost), first), rightmost);
    }

    void clip_ears(PlainArray<IndexTriple>& triangles) {
        remaining_ = count_of(nodes_);
        Index node = clip_spikes(triangles);
        if (remaining_ > 3) find_blockers();
        Index misses = 0;
        Index forced = 0;
        while (remaining_ > 2) {
            if (remaining_ > 3 && !is_ear(node)) {
                node = nodes_[node].next;
                if (++misses < remaining_) continue;
                // Only a crossing or flat ring has no ear. Clip the corner of smallest area, and after many such clips
                // stop testing for blockers, to bound the time.
                node = flattest_corner(node);
                if (++forced == max_forced_clips) blockers_.clear();
            }
            clip(node, triangles);
            if (blockers_.size() > remaining_ + remaining_ / 4) {
                std::erase_if(blockers_, [this](const Blocker& blocker) { return nodes_[blocker.node].clipped; });
            }
            node = nodes_[nodes_[node].next].next;  // Skipping one keeps the triangles from fanning out of one point.
            misses = 0;
        }
    }

private:
    /// Why a corner was last found not to be an ear. It is cached until a neighbour is clipped.
    enum class Rejection : std::uint8_t { unknown, not_convex, blocked };

    struct Node {
        Vec2 at;
        Index point = 0;
        Index previous = 0;
        Index next = 0;
        /// The node last found inside its ear. It most likely still is, so it is tested first.
        Index blocker = no_index;
        bool clipped = false;
        Rejection rejection = Rejection::unknown;
    };

    /// A corner that is not convex, and so may lie inside another's ear.
    struct Blocker {
        Vec2 at;
        Index node = 0;
    };

    /// A convex corner with its neighbours.
    struct Ear {
        Ear(Vec2 first, Vec2 second, Vec2 third)
            : a(first),
              b(second),
              c(third),
              low{std::min({a.x, b.x, c.x}) - touching, std::min({a.y, b.y, c.y}) - touching},
              high{std::max({a.x, b.x, c.x}) + touching, std::max({a.y, b.y, c.y}) + touching} {}

        bool is_level_with(Vec2 p) const { return std::min(p.y - low.y, high.y - p.y) >= 0; }

        bool contains(Vec2 p) const {
            if (orient2d(c, a, p) < 0 || p == a || p == b || p == c) return false;
            return (orient2d(a, b, p) >= 0 || touches(a, b, p)) && (orient2d(b, c, p) >= 0 || touches(b, c, p));
        }

        Vec2 a;
        Vec2 b;
        Vec2 c;
        Vec2 low;
        Vec2 high;
    };

    static constexpr Index max_forced_clips = 64;

    Vec2 at(Index node) const { return nodes_[node].at; }
    double turn_at(Index node) const { return orient2d(at(nodes_[node].previous), at(node), at(nodes_[node].next)); }

    void link(Index from, Index to) {
        nodes_[from].next = to;
        nodes_[to].previous = from;
    }

    void add_loop(std::span<const Index> loop, const PlaneProjection& flat) {
        assert(!loop.empty());
        const Index first = count_of(nodes_);
        for (const Index point : loop) {
            const Index node = count_of(nodes_);
            nodes_.push_back({flat(points_[point]), point, node - 1, node + 1});
        }
        link(count_of(nodes_) - 1, first);
    }

    /// Whether the direction from `node` to `target` points into the ring's interior.
    bool opens_toward(Index node, Vec2 target) const {
        const bool left_of_arrival = orient2d(at(nodes_[node].previous), at(node), target) > 0;
        const bool left_of_departure = orient2d(at(node), at(nodes_[node].next), target) > 0;
        return turn_at(node) > 0 ? left_of_arrival && left_of_departure : left_of_arrival || left_of_departure;
    }

    /// Casts a ray to the right from `eye`, and returns the start of the first edge through which it leaves the ring.
    Index find_exit_edge(Vec2 eye, Index ring_size) const {
        Index exit_edge = no_index;
        double nearest = std::numeric_limits<double>::max();
        for (Index node = 0; node < ring_size; ++node) {
            const Vec2 from = at(node);
            const Vec2 to = at(nodes_[node].next);
            if (from.y > eye.y || to.y < eye.y || from.y == to.y) continue;
            const double gap = orient2d(from, to, eye) / (double{to.y} - from.y);
            if (gap >= 0 && gap < nearest) {
                nearest = gap;
                exit_edge = node;
            }
        }
        return exit_edge;
    }

    /// A node that `eye` can see, to bridge to. Among the nodes between the ray and the right end of the edge that it
    /// hits, the one at the smallest angle to the ray has nothing in front of it.
    Index find_visible(Vec2 eye, Index ring_size) const {
        const Index exit_edge = find_exit_edge(eye, ring_size);
        if (exit_edge == no_index) return 0;
        const Vec2 from = at(exit_edge);
        const Vec2 to = at(nodes_[exit_edge].next);
        Index best = from.x > to.x ? exit_edge : nodes_[exit_edge].next;
        const double upward = from.x > to.x ? -1 : 1;

        for (Index node = 0; node < ring_size; ++node) {
            const Vec2 here = at(node);
            if (here.x < eye.x || (double{here.y} - eye.y) * upward < 0 || orient2d(from, to, here) < 0) continue;
            const double wider = orient2d(eye, at(best), here) * upward;
            const bool as_near = here.x <= at(best).x && std::abs(here.y - eye.y) <= std::abs(at(best).y - eye.y);
            if ((wider < 0 || (wider == 0 && as_near)) && opens_toward(node, eye)) best = node;
        }
        return best;
    }

    void bridge(Index ring_node, Index hole_node) {
        const Node ring_copy = nodes_[ring_node];
        const Node hole_copy = nodes_[hole_node];
        const Index way_back = count_of(nodes_);
        nodes_.push_back(hole_copy);
        nodes_.push_back(ring_copy);
        link(ring_node, hole_node);
        link(hole_copy.previous, way_back);
        link(way_back, way_back + 1);
        link(way_back + 1, ring_copy.next);
    }

    void clip(Index node, PlainArray<IndexTriple>& triangles) {
        assert(!nodes_[node].clipped && remaining_ > 2);
        Node& tip = nodes_[node];
        triangles.push_back({nodes_[tip.previous].point, tip.point, nodes_[tip.next].point});
        link(tip.previous, tip.next);
        nodes_[tip.previous].rejection = nodes_[tip.next].rejection = Rejection::unknown;
        tip.clipped = true;
        --remaining_;
    }

    /// Whether the outline has an edge of no length at `node`, or doubles back there, to within rounding.
    bool is_spike(Index node) const {
        const Vec2 here = at(node);
        const Vec3 back{at(nodes_[node].previous).x - here.x, at(nodes_[node].previous).y - here.y, 0};
        const Vec3 on{at(nodes_[node].next).x - here.x, at(nodes_[node].next).y - here.y, 0};
        constexpr float width_squared = 4 * rounding_noise * rounding_noise;
        const auto [shorter, longer] = std::minmax({length_squared(back), length_squared(on)});
        return shorter <= width_squared ||
               (dot(back, on) > 0 && length_squared(cross(back, on)) <= width_squared * longer);
    }

    /// Clips every spike, and returns a node that remains. A spike has no area, so rounding decides whether it is
    /// convex, and it would mislead the search for ears.
    Index clip_spikes(PlainArray<IndexTriple>& triangles) {
        Index node = 0;
        for (Index passed = 0; passed < remaining_ && remaining_ > 3;) {
            if (is_spike(node)) {
                clip(node, triangles);
                node = nodes_[node].previous;
                passed = 0;
            } else {
                node = nodes_[node].next;
                ++passed;
            }
        }
        return node;
    }

    /// If any corner lies inside an ear, then one that is not convex does. So only those are listed, sorted by x.
    void find_blockers() {
        Buffer<Index> found(nodes_.size(), scratch_);
        Buffer<float> lefts(nodes_.size(), scratch_);
        std::size_t count = 0;
        for (Index node = 0; node < nodes_.size(); ++node) {
            if (nodes_[node].clipped) continue;
            const bool is_convex = turn_at(node) > 0;
            nodes_[node].rejection = is_convex ? Rejection::unknown : Rejection::not_convex;
            found[count] = node;
            lefts[count] = at(node).x;
            count += is_convex ? 0 : 1;
        }
        Buffer<Index> order(count, scratch_);
        find_order(lefts.first(count), order, scratch_);
        blockers_.clear();
        for (const Index place : order) {
            blockers_.push_back({at(found[place]), found[place]});
        }
    }

    bool is_ear(Index node) {
        Node& tip = nodes_[node];
        if (tip.rejection == Rejection::not_convex) return false;
        if (tip.rejection == Rejection::blocked && !nodes_[tip.blocker].clipped && !blockers_.empty()) return false;
        if (turn_at(node) <= 0) {
            tip.rejection = Rejection::not_convex;
            return false;
        }
        if (blockers_.empty() || !find_blocker(tip)) return true;
        tip.rejection = Rejection::blocked;
        return false;
    }

    bool find_blocker(Node& tip) const {
        const Ear ear(at(tip.previous), tip.at, at(tip.next));
        const auto blocks = [&](Index other) { return !nodes_[other].clipped && ear.contains(at(other)); };
        if (tip.blocker != no_index && blocks(tip.blocker)) return true;

        for (const Blocker& blocker : blockers_from(ear.low.x)) {
            if (blocker.at.x > ear.high.x) break;
            if (!ear.is_level_with(blocker.at) || !blocks(blocker.node)) continue;
            tip.blocker = blocker.node;
            return true;
        }
        return false;
    }

    /// The blockers at or to the right of `left`, by a branchless binary search. There must be at least one blocker.
    std::span<const Blocker> blockers_from(float left) const {
        assert(!blockers_.empty());
        std::size_t first = 0;
        for (std::size_t count = blockers_.size(); count > 1; count -= count / 2) {
            first += count / 2 * (blockers_[first + count / 2].at.x < left ? 1 : 0);
        }
        return std::span(blockers_).subspan(first + (blockers_[first].at.x < left ? 1 : 0));
    }

    Index flattest_corner(Index start) const {
        Index best = start;
        for (Index node = nodes_[start].next; node != start; node = nodes_[node].next) {
            if (std::abs(turn_at(node)) < std::abs(turn_at(best))) best = node;
        }
        return best;
    }

    std::span<const Vec3> points_;
    Memory* scratch_;
    Array<Node> nodes_;
    Index remaining_ = 0;
    Array<Blocker> blockers_;  ///< By ascending x.
};

}  // namespace

void triangulate(std::span<const Vec3> points, std::span<const Edge> outline, Vec3 normal,
                 PlainArray<IndexTriple>& triangles, Memory* scratch) {
    FanRoom room;
    if (const auto fan = find_fan(points, outline, normal, room); !fan.empty()) return append(triangles, fan);

    const Loops loops = trace_regions(points, outline, normal, scratch);
    // A clockwise loop that is no other loop's hole marks where a shell passes through itself. It is triangulated as
    // seen from behind.
    const auto projection_of = [&](Index outer) {
        return PlaneProjection(dot(area_vector(points, loops[outer]), widen(normal)) < 0 ? -normal : normal);
    };
    if (outline.size() == 3 && loops.count() == 1) return triangles.push_back({loops[0][2], loops[0][0], loops[0][1]});
    EarClipper clipper(points, outline.size(), scratch);
    if (loops.count() == 1) {
        clipper.start(loops[0], projection_of(0));
        return clipper.clip_ears(triangles);
    }

    const Array<Index> outer_of = find_outer_loops(points, loops, normal, scratch);
    const auto owner = [&](Index loop) { return outer_of[loop] == no_index ? loops.count() : outer_of[loop]; };
    const Buckets holes_of(loops.count(), loops.count() + 1, owner, scratch);
    Array<std::pair<float, Index>> holes(scratch);
    for (const Index outer : holes_of[loops.count()]) {
        const PlaneProjection flat = projection_of(outer);
        holes.clear();
        for (const Index hole : holes_of[outer]) {
            float right = -std::numeric_limits<float>::max();
            for (const Index point : loops[hole]) {
                right = std::max(right, flat(points[point]).x);
            }
            holes.emplace_back(-right, hole);
        }
        std::sort(holes.begin(), holes.end());

        clipper.start(loops[outer], flat);
        for (const auto& hole : holes) {
            clipper.add_hole(loops[hole.second], flat);
        }
        clipper.clip_ears(triangles);
    }
}

}  // namespace sunder::detail
