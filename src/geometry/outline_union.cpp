#include "geometry/outline_union.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace sunder::detail {
namespace {

constexpr int line_count = 24;

struct LineCrossing {
    int line = 0;
    float along = 0;
    Index outline = 0;  ///< Twice the pair's index, plus 1 for its back.
    int step = 0;
};

bool any_boxes_overlap(std::span<const OutlinePair> pairs) {
    for (std::size_t a = 0; a < pairs.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            if (pairs[a].box.grown(4 * rounding_noise).overlaps(pairs[b].box)) return true;
        }
    }
    return false;
}

/// Parallel lines across the pairs. They are oblique, so that they follow no edge of a regular model.
class ScanLines {
public:
    ScanLines(std::span<const OutlinePair> pairs, Vec3 normal)
        : origin_(pairs[0].front.points[pairs[0].front.edges[0].from]),
          along_(unit(perpendicular(normal) + cross(normal, perpendicular(normal)) * 0.38F)),
          across_(cross(normal, along_)) {
        float low = Aabb::far;
        float high = -Aabb::far;
        for (const OutlinePair& pair : pairs) {
            const auto [front_low, front_high] = span_of(pair.front);
            const auto [back_low, back_high] = span_of(pair.back);
            low = std::min(low, std::max(front_low, back_low));
            high = std::max(high, std::min(front_high, back_high));
        }
        spacing_ = std::max(high - low, rounding_noise) / line_count;
        origin_ += across_ * (low + spacing_ / 2);
    }

    void add_crossings(const Outline& outline, Index number, Array<LineCrossing>& crossings) const {
        for (const Edge edge : outline.edges) {
            const Vec3 from = outline.points[edge.from] - origin_;
            const Vec3 to = outline.points[edge.to] - origin_;
            const float start = dot(from, across_) / spacing_;
            const float end = dot(to, across_) / spacing_;
            const auto line_from = [](float place) {
                return static_cast<int>(std::ceil(std::clamp(place, 0.0F, float{line_count})));
            };
            for (int line = line_from(std::min(start, end)); line < line_from(std::max(start, end)); ++line) {
                const Vec3 at = lerp(from, to, (static_cast<float>(line) - start) / (end - start));
                crossings.push_back({line, dot(at, along_), number, start < end ? 1 : -1});
            }
        }
    }

    Vec3d place_of(int line, float along) const {
        return widen(origin_ + across_ * (static_cast<float>(line) * spacing_) + along_ * along);
    }

private:
    std::pair<float, float> span_of(const Outline& outline) const {
        std::pair span{Aabb::far, -Aabb::far};
        for (const Edge edge : outline.edges) {
            const float place = dot(outline.points[edge.from] - origin_, across_);
            span = {std::min(span.first, place), std::max(span.second, place)};
        }
        return span;
    }

    Vec3 origin_;
    Vec3 along_;
    Vec3 across_;
    float spacing_ = 0;
};

}  // namespace

Overlap find_union(std::span<const OutlinePair> pairs, Vec3 normal, Memory* scratch) {
    Overlap sum;
    double largest = 0;
    for (const OutlinePair& pair : pairs) {
        sum.area += pair.overlap.area;
        sum.moment += pair.overlap.moment;
        largest = std::max(largest, pair.overlap.area);
    }
    if (!any_boxes_overlap(pairs)) return sum;

    const ScanLines lines(pairs, normal);
    Array<LineCrossing> crossings(scratch);
    for (Index pair = 0; pair < pairs.size(); ++pair) {
        lines.add_crossings(pairs[pair].front, 2 * pair, crossings);
        lines.add_crossings(pairs[pair].back, 2 * pair + 1, crossings);
    }
    std::sort(crossings.begin(), crossings.end(), [](const LineCrossing& a, const LineCrossing& b) {
        return std::tie(a.line, a.along, a.outline, a.step) < std::tie(b.line, b.along, b.outline, b.step);
    });

    Array<int> windings(2 * pairs.size(), 0, scratch);
    const auto covers = [&](Index outline) { return windings[outline] != 0 && windings[outline ^ 1U] != 0 ? 1 : 0; };
    Overlap summed;
    Overlap once;
    int layers = 0;
    for (std::size_t i = 0; i + 1 < crossings.size(); ++i) {
        const LineCrossing& crossing = crossings[i];
        layers -= covers(crossing.outline);
        windings[crossing.outline] += crossing.step;
        layers += covers(crossing.outline);
        if (layers == 0) continue;
        const double stretch = crossings[i + 1].along - crossing.along;
        const Vec3d moment = lines.place_of(crossing.line, (crossing.along + crossings[i + 1].along) / 2) * stretch;
        once = {once.area + stretch, once.moment + moment};
        summed = {summed.area + stretch * layers, summed.moment + moment * static_cast<double>(layers)};
    }
    if (summed.area - once.area <= 1e-4 * summed.area) return sum;
    const double area = std::max(sum.area * once.area / summed.area, largest);
    return {area, (sum.moment / sum.area + once.moment / once.area - summed.moment / summed.area) * area};
}

}  // namespace sunder::detail
