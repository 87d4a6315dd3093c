// An outline's region is the signed sum of the trapezoids ("strips") below its edges. So the overlap of two regions is
// the signed sum, over pairs of edges, of the area that is below both. This never builds the intersection polygon, so
// it needs no topology and has no special cases. A sweep from left to right finds the pairs.
#include "geometry/overlap.hpp"

#include "base/buffer.hpp"
#include "math/order.hpp"
#include "math/wide_vec.hpp"

#include <algorithm>
#include <cassert>

namespace sunder::detail {
namespace {

/// The area below one edge. Its sign depends on which way the edge runs.
struct Strip {
    double left = 0;
    double right = 0;
    double left_height = 0;
    double slope = 0;
    double sign = 0;

    double height_at(double x) const { return left_height + (x - left) * slope; }
};

/// The 2D frame of the sweep, with its origin near the outlines to keep precision.
struct FlatFrame {
    PlaneProjection flat;
    Vec2 origin;
    Vec2 low;  ///< Of the box that the outlines share.
    Vec2 high;
};

/// Writes the outline's strips to `strips`, sorted by left end, and returns those. It skips edges that cannot matter:
/// one beside the shared box meets nothing of the other outline, and below the box the other's strips cancel.
std::span<const Strip> strips_of(const Outline& outline, const FlatFrame& frame, std::span<Strip> strips,
                                 Memory* scratch) {
    Buffer<Strip> unsorted(outline.edges.size(), scratch);
    Buffer<float, 512> lefts(outline.edges.size(), scratch);
    Index count = 0;
    for (const Edge& edge : outline.edges) {
        const Vec2 from = frame.flat(outline.points[edge.from]);
        const Vec2 to = frame.flat(outline.points[edge.to]);
        const float left = std::min(from.x, to.x);
        const float right = std::max(from.x, to.x);
        const float shared_width = std::min(right, frame.high.x) - std::max(left, frame.low.x);
        if (shared_width <= 1e-14F || std::max(from.y, to.y) < frame.low.y) continue;
        const double run = double{from.x} - to.x;
        unsorted[count] = {.left = double{left} - frame.origin.x,
                           .right = double{right} - frame.origin.x,
                           .left_height = double{std::array{from.y, to.y}[to.x < from.x ? 1 : 0]} - frame.origin.y,
                           .slope = (double{from.y} - to.y) / run,
                           .sign = std::copysign(1.0, run)};
        lefts[count] = left;
        ++count;
    }
    Buffer<Index, 512> order(count, scratch);
    find_order(lefts.first(count), order, scratch);
    std::transform(order.begin(), order.end(), strips.begin(), [&](Index place) { return unsorted[place]; });
    return strips.first(count);
}

/// Whether the line through `side`, an edge of `own`, separates the two outlines, apart from a band of `width`.
bool is_separating_edge(Edge side, const Outline& own, const Outline& other, Vec3 normal, float width) {
    const WideVec start = wide(own.points[side.from]);
    const WideVec inward = cross(wide(normal), wide(own.points[side.to]) - start);
    const float band = width * length(inward);
    const auto inset_of = [&](const Outline& outline, Edge edge) {
        return dot(wide(outline.points[edge.from]) - start, inward);
    };
    float deepest = 0;
    for (const Edge edge : other.edges) {
        deepest = std::max(deepest, inset_of(other, edge));
        if (deepest >= band) return false;
    }
    return std::all_of(own.edges.begin(), own.edges.end(),
                       [&](Edge edge) { return deepest - inset_of(own, edge) < band; });
}

/// The integrals of 1, x and 2 y.
struct Sums {
    double area = 0;
    double x = 0;
    double y = 0;

    /// A negative width subtracts the trapezoid. The height is measured at its middle.
    void add_trapezoid(double middle, double width, double height, double slope) {
        const double own_area = width * height;
        const double skew = width * width * width * slope * (1.0 / 12);
        area += own_area;
        x += own_area * middle + skew;
        y += own_area * height + skew * slope;
    }
};

/// The integrals of 1, x and y, and of their products, with x and y as the first two coordinates.
struct SecondSums {
    /// Simpson's rule is exact, since each is a cubic in x.
    void add_trapezoid(double middle, double width, double height, double slope) {
        for (const auto& [step, weight] : {std::pair{-0.5, 1.0}, {0.0, 4.0}, {0.5, 1.0}}) {
            const double own_height = height + step * std::abs(width) * slope;
            const double own_area = width * own_height * weight / 6;
            flat.add_point({middle + step * std::abs(width), own_height / 2, 0}, own_area);
            flat.second.squares.y += own_area * own_height * own_height / 12;
        }
    }

    AreaMoments flat;
};

void add_below(auto& sums, const Strip& strip, double left, double right, double sign) {
    const double middle = (left + right) / 2;
    sums.add_trapezoid(middle, sign * (right - left), strip.height_at(middle), strip.slope);
}

/// `b` must not start to the left of `a`.
void add_below_both(auto& sums, const Strip& a, const Strip& b) {
    const double sign = -a.sign * b.sign;
    const double right = std::min(a.right, b.right);
    const double left_gap = a.height_at(b.left) - b.left_height;
    const double right_gap = left_gap + (right - b.left) * (a.slope - b.slope);
    const Strip* lower = std::array{&b, &a}[left_gap + right_gap < 0 ? 1 : 0];
    if (left_gap * right_gap >= 0) return add_below(sums, *lower, b.left, right, sign);

    const double crossing = b.left + (right - b.left) * (left_gap / (left_gap - right_gap));
    add_below(sums, left_gap < 0 ? a : b, b.left, crossing, sign);
    add_below(sums, left_gap < 0 ? b : a, crossing, right, sign);
}

/// Integrates over the overlap, in the 2D frame whose origin is the first point of `front`.
template <class Integrals>
Integrals sweep(const Outline& front, const Outline& back, const PlaneProjection& flat, const Aabb& shared,
                Memory* scratch) {
    assert(!front.edges.empty());
    const FlatFrame frame{flat, flat(front.points[front.edges[0].from]), flat(shared.low), flat(shared.high)};
    Buffer<Strip> fronts(front.edges.size(), scratch);
    Buffer<Strip> backs(back.edges.size(), scratch);

    // From the left: the strip that starts next meets those of the other outline that start under it.
    Integrals sums;
    std::span<const Strip> next = strips_of(front, frame, fronts, scratch);
    std::span<const Strip> other = strips_of(back, frame, backs, scratch);
    while (!next.empty() && !other.empty()) {
        if (other[0].left < next[0].left) std::swap(next, other);
        for (std::size_t i = 0; i < other.size() && other[i].left < next[0].right; ++i) {
            add_below_both(sums, next[0], other[i]);
        }
        next = next.subspan(1);
    }
    return sums;
}

}  // namespace

Overlap whole_region(const Outline& outline, Vec3 normal) {
    assert(!outline.edges.empty());
    const Vec3d origin = widen(outline.points[outline.edges[0].from]);
    double doubled_area = 0;
    Vec3d moment;
    for (const Edge edge : outline.edges.subspan(1)) {
        const Vec3d from = widen(outline.points[edge.from]) - origin;
        const Vec3d to = widen(outline.points[edge.to]) - origin;
        const double doubled = dot(cross(from, to), widen(normal));
        doubled_area += doubled;
        moment += (from + to) * doubled;
    }
    return {doubled_area / 2, origin * (doubled_area / 2) + moment / 6};
}

bool are_plainly_apart(const Outline& front, const Outline& back, Vec3 normal, float width) {
    constexpr std::size_t tries = 2;
    for (std::size_t i = 1; i <= std::min({tries, front.edges.size(), back.edges.size()}); ++i) {
        if (is_separating_edge(front.edges[front.edges.size() - i], front, back, normal, width)) return true;
        if (is_separating_edge(back.edges[back.edges.size() - i], back, front, -normal, width)) return true;
    }
    return false;
}

Overlap find_overlap(const Outline& front, const Outline& back, Vec3 normal, const Aabb& shared, Memory* scratch) {
    const PlaneProjection flat(normal);
    const auto sums = sweep<Sums>(front, back, flat, shared, scratch);
    const Vec3 origin = front.points[front.edges[0].from];

    // Projecting to 2D shrank the areas by the plane's tilt, so undo that.
    const auto [across, up] = flat.axes_in_plane(widen(normal));
    const double stretch = length(cross(across, up));
    return {sums.area * stretch, (widen(origin) * sums.area + across * sums.x + up * (sums.y / 2)) * stretch};
}

AreaMoments find_overlap_moments(const Outline& front, const Outline& back, Vec3 normal, const Aabb& shared,
                                 Memory* scratch) {
    const PlaneProjection flat(normal);
    const AreaMoments sums = sweep<SecondSums>(front, back, flat, shared, scratch).flat;
    if (!(sums.area > 0)) return {};

    const auto [across, up] = flat.axes_in_plane(widen(normal));
    const Vec3d center = sums.centroid();
    const Symmetric spread = sums.spread();
    const Symmetric mixed = outer(across + up) - outer(across) - outer(up);
    AreaMoments moments;
    moments.add_point(widen(front.points[front.edges[0].from]) + across * center.x + up * center.y,
                      sums.area * length(cross(across, up)));
    moments.second =
        moments.second +
        (outer(across) * spread.squares.x + outer(up) * spread.squares.y + mixed * spread.products.x) * moments.area;
    return moments;
}

AreaMoments moments_of(const Outline& outline, Vec3 normal) {
    AreaMoments moments;
    for (const Edge edge : outline.edges) {
        const Vec3d origin = widen(outline.points[outline.edges[0].from]);
        const Vec3d from = widen(outline.points[edge.from]);
        const Vec3d to = widen(outline.points[edge.to]);
        moments.add_triangle(origin, from, to, dot(area_vector(origin, from, to), widen(normal)) / 2);
    }
    return moments;
}

}  // namespace sunder::detail
