// Each kernel takes whole groups of lanes, and leaves what remains to its scalar twin.
#include "math/kernels.hpp"

#include "math/simd.hpp"

#include <array>
#include <limits>

namespace sunder::detail {

#ifdef SUNDER_HAS_LANES

namespace {

/// The greatest value offered to each lane so far, and the first index that offered it.
struct LaneMaximum {
    Floats value = splat(-Box::far);
    Ints index{};

    /// Indices must rise from one offer to the next.
    void offer(Floats candidate, Ints candidate_index) {
        const Ints better = candidate > value;
        index ^= (index ^ candidate_index) & better;
        // This way round it is one instruction; the other way, the compiler reuses `better` for a slower blend.
        value = lane_max(value, candidate);
    }
};

/// For `Groups` groups of lanes, which of `count` items makes `measure(lanes, item)` greatest.
/// Two groups at once hide the wait between one comparison and the next.
template <std::size_t Groups, class Measure>
std::array<LaneMaximum, Groups> find_greatest(const Vec3* first, std::size_t count, Measure measure) {
    std::array<Vec3Lanes, Groups> lanes{};
    for (std::size_t group = 0; group < Groups; ++group) {
        lanes[group] = load_points(first + group * lane_count);
    }
    std::array<LaneMaximum, Groups> best;
    Ints index{};
    for (std::size_t item = 0; item < count; ++item, index += 1) {
        for (std::size_t group = 0; group < Groups; ++group) {
            best[group].offer(measure(lanes[group], item), index);
        }
    }
    return best;
}

}  // namespace

Sides classify(std::span<const Vec3> points, const Plane& plane, float tolerance, std::span<Sides> sides) {
    const Plane local = plane;  // Stores to `sides` could otherwise alias it.
    const std::size_t whole = points.size() - points.size() % lane_count;
    Ints seen{};
    for (std::size_t i = 0; i < whole; i += lane_count) {
        const Floats height = dot(load_points(&points[i]), local.normal) - local.offset;
        const Ints front = height > tolerance;
        const Ints back = height < -tolerance;
        const Ints side = (front & (side_front ^ side_on)) ^ (back & (side_back ^ side_on)) ^ side_on;
        store(&sides[i], side);
        seen |= side;
    }
    const Sides rest = scalar::classify(points.subspan(whole), plane, tolerance, sides.subspan(whole));
    return rest | static_cast<Sides>(seen[0] | seen[1] | seen[2] | seen[3]);
}

Box bounds(std::span<const Vec3> points) {
    // Four points fill three vectors, and each lane always sees the same coordinate: no shuffle is needed.
    constexpr std::size_t vectors = 3;
    const std::size_t whole = points.size() - points.size() % lane_count;
    std::array<Floats, vectors> low{splat(Box::far), splat(Box::far), splat(Box::far)};
    std::array<Floats, vectors> high{splat(-Box::far), splat(-Box::far), splat(-Box::far)};
    for (std::size_t i = 0; i < whole; i += lane_count) {
        const auto* bytes = reinterpret_cast<const std::byte*>(&points[i]);
        for (std::size_t v = 0; v < vectors; ++v) {
            const Floats lanes = load(bytes + v * sizeof(Floats));
            low[v] = lane_min(low[v], lanes);
            high[v] = lane_max(high[v], lanes);
        }
    }
    std::array<Vec3, lane_count> lows;
    std::array<Vec3, lane_count> highs;
    store(lows.data(), low);
    store(highs.data(), high);

    Box box = scalar::bounds(points.subspan(whole));
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
        box.add(Box{lows[lane] + Vec3{}, highs[lane] + Vec3{}});
    }
    return box;
}

void support_points(std::span<const Vec3> points, std::span<const Vec3> directions, std::span<Index> supports) {
    const auto reach = [points](const Vec3Lanes& lanes, std::size_t i) { return dot(lanes, points[i]); };
    std::size_t d = 0;
    for (; d + 2 * lane_count <= directions.size(); d += 2 * lane_count) {
        const auto best = find_greatest<2>(&directions[d], points.size(), reach);
        store(&supports[d], best[0].index);
        store(&supports[d + lane_count], best[1].index);
    }
    scalar::support_points(points, directions.subspan(d), supports.subspan(d));
}

void farthest_planes(std::span<const Vec3> points, std::span<const Plane> planes, std::span<Index> farthest,
                     std::span<float> distances) {
    if (points.size() < lane_count) {
        scalar::farthest_planes(points, planes, farthest, distances);
        return;
    }
    const auto height = [planes](const Vec3Lanes& lanes, std::size_t p) {
        return dot(lanes, planes[p].normal) - planes[p].offset;
    };
    const auto put = [&](std::size_t i, const LaneMaximum& best) {
        store(&farthest[i], best.index);
        store(&distances[i], best.value + 0.0F);
    };
    std::size_t i = 0;
    for (; i + 2 * lane_count <= points.size(); i += 2 * lane_count) {
        const auto best = find_greatest<2>(&points[i], planes.size(), height);
        put(i, best[0]);
        put(i + lane_count, best[1]);
    }
    // Calls are short and many, so the last group steps back over finished points rather than go scalar.
    for (; i < points.size(); i += lane_count) {
        const std::size_t start = std::min(i, points.size() - lane_count);
        put(start, find_greatest<1>(&points[start], planes.size(), height)[0]);
    }
}

Index index_of_greatest(std::span<const float> values) {
    if (values.size() < lane_count) return scalar::index_of_greatest(values);
    LaneMaximum best;
    for (std::size_t i = 0; i < values.size(); i += lane_count) {
        const std::size_t start = std::min(i, values.size() - lane_count);
        best.offer(load(&values[start]), Ints{0, 1, 2, 3} + static_cast<std::int32_t>(start));
    }
    const float greatest = std::max({best.value[0], best.value[1], best.value[2], best.value[3]});
    const Ints first = best.value == greatest ? best.index : Ints{} + std::numeric_limits<std::int32_t>::max();
    return static_cast<Index>(std::min({first[0], first[1], first[2], first[3]}));
}

#else

Sides classify(std::span<const Vec3> points, const Plane& plane, float tolerance, std::span<Sides> sides) {
    return scalar::classify(points, plane, tolerance, sides);
}

Box bounds(std::span<const Vec3> points) {
    return scalar::bounds(points);
}

void support_points(std::span<const Vec3> points, std::span<const Vec3> directions, std::span<Index> supports) {
    scalar::support_points(points, directions, supports);
}

void farthest_planes(std::span<const Vec3> points, std::span<const Plane> planes, std::span<Index> farthest,
                     std::span<float> distances) {
    scalar::farthest_planes(points, planes, farthest, distances);
}

Index index_of_greatest(std::span<const float> values) {
    return scalar::index_of_greatest(values);
}

#endif

}  // namespace sunder::detail
