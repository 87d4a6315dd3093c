// An outline's region is the signed sum of the strips below its edges. So two regions overlap by the signed sum, over
// pairs of edges, of the strip below both. That needs no topology and has no special cases.
#include "geometry/overlap.hpp"

#include <algorithm>

namespace sunder::detail {
namespace {

struct Strip {
    double left = 0;
    double right = 0;
    double left_height = 0;
    double slope = 0;
    double sign = 0;
    Index order = 0;

    double height_at(double x) const { return left_height + (x - left) * slope; }
};

/// Two of the three coordinates, from a point near the outlines.
struct FlatFrame {
    Flattener flat;
    Vec2 origin;
    Vec2 low;  ///< Of the box that the outlines share.
    Vec2 high;
};

/// By rising left end. An edge beside the shared box meets no strip of the other outline that matters, and below the
/// box the other's strips cancel.
Array<Strip> strips_of(const Outline& outline, const FlatFrame& frame, Memory* scratch) {
    Array<Strip> strips(scratch);
    strips.reserve(outline.edges.size());
    for (const Edge edge : outline.edges) {
        Vec2 from = frame.flat(outline.points[edge.from]);
        Vec2 to = frame.flat(outline.points[edge.to]);
        const bool leftward = to.x < from.x;
        if (leftward) std::swap(from, to);
        if (from.x >= frame.high.x || to.x <= frame.low.x || std::max(from.y, to.y) < frame.low.y) continue;
        const double left = double{from.x} - frame.origin.x;
        const double right = double{to.x} - frame.origin.x;
        if (right - left < 1e-14) continue;
        const double slope = (double{to.y} - from.y) / (right - left);
        strips.push_back(
            {left, right, double{from.y} - frame.origin.y, slope, leftward ? 1.0 : -1.0, count_of(strips)});
    }
    std::sort(strips.begin(), strips.end(),
              [](const Strip& a, const Strip& b) { return a.left != b.left ? a.left < b.left : a.order < b.order; });
    return strips;
}

/// Six times the integrals of 1, x and y.
struct Sums {
    double area = 0;
    double x = 0;
    double y = 0;

    void add_trapezoid(double sign, double left, double right, double left_height, double right_height) {
        const double width = sign * (right - left);
        area += width * 3 * (left_height + right_height);
        x += width * (left_height * (2 * left + right) + right_height * (left + 2 * right));
        y += width * (left_height * left_height + left_height * right_height + right_height * right_height);
    }

    void add_below_both(const Strip& a, const Strip& b) {
        const double sign = -a.sign * b.sign;
        const double left = std::max(a.left, b.left);
        const double right = std::min(a.right, b.right);
        const double left_gap = a.height_at(left) - b.height_at(left);
        const double right_gap = a.height_at(right) - b.height_at(right);
        const double left_height = std::min(a.height_at(left), b.height_at(left));
        const double right_height = std::min(a.height_at(right), b.height_at(right));
        if (left_gap * right_gap >= 0) {
            add_trapezoid(sign, left, right, left_height, right_height);
            return;
        }
        const double crossing = left + (right - left) * (left_gap / (left_gap - right_gap));
        add_trapezoid(sign, left, crossing, left_height, a.height_at(crossing));
        add_trapezoid(sign, crossing, right, a.height_at(crossing), right_height);
    }
};

}  // namespace

Overlap find_overlap(const Outline& front, const Outline& back, Vec3 normal, const Box& shared, Memory* scratch) {
    const Flattener flat(normal);
    const Vec3 origin = front.points[front.edges[0].from];
    const FlatFrame frame{flat, flat(origin), flat(shared.low), flat(shared.high)};
    const Array<Strip> fronts = strips_of(front, frame, scratch);
    const Array<Strip> backs = strips_of(back, frame, scratch);

    // Sweep from the left: the strip that starts next meets those of the other outline that start under it.
    Sums sums;
    std::span<const Strip> next(fronts);
    std::span<const Strip> other(backs);
    while (!next.empty() && !other.empty()) {
        if (other[0].left < next[0].left) std::swap(next, other);
        for (std::size_t i = 0; i < other.size() && other[i].left < next[0].right; ++i) {
            sums.add_below_both(next[0], other[i]);
        }
        next = next.subspan(1);
    }

    // Flattening shrank the areas by the plane's tilt.
    const auto [across, up] = flat.axes_in_plane(widen(normal));
    const double stretch = length(cross(across, up)) / 6;
    return {sums.area * stretch, (widen(origin) * sums.area + across * sums.x + up * sums.y) * stretch};
}

}  // namespace sunder::detail
