#include "math/kernels.hpp"

#include "math/widest_lanes.hpp"

#include <array>

namespace sunder::detail {

#ifdef SUNDER_HAS_LANES

namespace {

using Floats = FourLanes::Floats;
using Ints = FourLanes::Ints;

constexpr auto lesser_lanes = [](Floats a, Floats b) { return a < b ? a : b; };
constexpr auto greater_lanes = [](Floats a, Floats b) { return greater_of(a, b); };

template <class Lanes>
SUNDER_FORCE_INLINE void offer(LaneMaximum<Lanes>& best, const Vec3Lanes<Lanes>& directions, const Vec3& point,
                               const typename Lanes::Ints& index) {
    best.offer(directions.x * point.x + directions.y * point.y + directions.z * point.z, index);
}

template <class Lanes>
SUNDER_FORCE_INLINE void offer(LaneMaximum<Lanes>& best, const Vec3Lanes<Lanes>& points, const Plane& plane,
                               const typename Lanes::Ints& index) {
    best.offer(points.x * plane.normal.x + points.y * plane.normal.y + points.z * plane.normal.z - plane.offset, index);
}

/// Finds, for each vector, the item that scores highest against it: a point for a direction, or a plane for a point.
/// Each SIMD lane holds one vector.
template <class Item>
struct Search {
    /// Needs at least four vectors. Calls are short and frequent, so there is no scalar tail loop: the last group steps
    /// back and repeats some vectors that are already done.
    template <class Lanes>
    SUNDER_FORCE_INLINE void run() const {
        const std::size_t count = vectors.size();
        if constexpr (Lanes::count > FourLanes::count) {
            if (count < Lanes::count) return run<FourLanes>();
        }
        std::size_t first = 0;
        for (; first + 2 * Lanes::count <= count; first += 2 * Lanes::count) {
            search_from<Lanes, 2>(first);
        }
        for (; first < count; first += Lanes::count) {
            search_from<Lanes, 1>(std::min(first, count - Lanes::count));
        }
    }

    /// Running two SIMD groups at once shares the load of each item, and hides the latency of the comparisons.
    template <class Lanes, std::size_t Groups>
    SUNDER_FORCE_INLINE void search_from(std::size_t first) const {
        std::array<Vec3Lanes<Lanes>, Groups> lanes;
        for (std::size_t group = 0; group < Groups; ++group) {
            load_points(&vectors[first + group * Lanes::count], lanes[group]);
        }
        std::array<LaneMaximum<Lanes>, Groups> best;
        typename Lanes::Ints index{};
        for (const Item& item : items) {
            for (std::size_t group = 0; group < Groups; ++group) {
                offer(best[group], lanes[group], item, index);
            }
            index += 1;
        }
        for (std::size_t group = 0; group < Groups; ++group) {
            store_lanes(indices + first + group * Lanes::count, best[group].index);
            if (values != nullptr) store_lanes(values + first + group * Lanes::count, best[group].value + 0.0F);
        }
    }

    std::span<const Vec3> vectors;
    std::span<const Item> items;
    Index* indices = nullptr;
    float* values = nullptr;  ///< May be null.
};

struct Classify {
    /// Needs at least four points. The last group overlaps the one before it, so there is no scalar tail loop.
    template <class Lanes>
    SUNDER_FORCE_INLINE Sides run() const {
        if constexpr (Lanes::count > FourLanes::count) {
            if (count < Lanes::count) return run<FourLanes>();
        }
        const Classify own = *this;  // Stores to `sides` could otherwise alias it.
        const std::size_t last = own.count - Lanes::count;
        typename Lanes::Ints seen = own.classify_from<Lanes>(last);
        for (std::size_t first = 0; first < last; first += Lanes::count) {
            seen |= own.classify_from<Lanes>(first);
        }
        Sides all = 0;
        for (std::size_t lane = 0; lane < Lanes::count; ++lane) {
            all |= static_cast<Sides>(seen[lane]);
        }
        return all;
    }

    template <class Lanes>
    SUNDER_FORCE_INLINE typename Lanes::Ints classify_from(std::size_t first) const {
        Vec3Lanes<Lanes> lanes;
        load_points(points + first, lanes);
        const auto height = dot(lanes, plane.normal) - plane.offset;
        const auto front = height > tolerance;
        const auto back = height < -tolerance;
        const typename Lanes::Ints side = (front & (side_front ^ side_on)) ^ (back & (side_back ^ side_on)) ^ side_on;
        store_lanes(sides + first, side);
        return side;
    }

    const Vec3* points;
    std::size_t count;
    Plane plane;
    float tolerance;
    Sides* sides;
};

}  // namespace

Sides classify(std::span<const Vec3> points, const Plane& plane, float tolerance, std::span<Sides> sides) {
    if (points.size() < FourLanes::count) return scalar::classify(points, plane, tolerance, sides);
    return run_in_widest_lanes(Classify{points.data(), points.size(), plane, tolerance, sides.data()});
}

Aabb bounds(std::span<const Vec3> points) {
    if (points.size() < FourLanes::count) return scalar::bounds(points);

    // Four points fill three vectors, and each lane always sees the same coordinate: no shuffle is needed.
    constexpr std::size_t vectors = 3;
    using Group = std::array<Floats, vectors>;
    const auto group_from = [&](std::size_t first) {
        const auto* bytes = reinterpret_cast<const std::byte*>(&points[first]);
        return Group{load_four(bytes), load_four(bytes + sizeof(Floats)), load_four(bytes + 2 * sizeof(Floats))};
    };
    // The last four may overlap those before them.
    const std::size_t last = points.size() - FourLanes::count;
    Group low = group_from(last);
    Group high = low;
    for (std::size_t first = 0; first < last; first += FourLanes::count) {
        const Group group = group_from(first);
        for (std::size_t v = 0; v < vectors; ++v) {
            low[v] = lesser_lanes(low[v], group[v]);
            high[v] = greater_lanes(high[v], group[v]);
        }
    }
    const auto reduced = [](const Group& group, auto pick) {
        const Floats second = shuffled<3, 4, 5, 5>(group[0], group[1]);
        const Floats third = shuffled<2, 3, 4, 4>(group[1], group[2]);
        const Floats fourth = shuffled<1, 2, 3, 3>(group[2], group[2]);
        const Floats all = pick(pick(group[0], second), pick(third, fourth)) + 0.0F;
        return Vec3{all[0], all[1], all[2]};
    };
    return {reduced(low, lesser_lanes), reduced(high, greater_lanes)};
}

void support_points(std::span<const Vec3> points, std::span<const Vec3> directions, std::span<Index> supports) {
    if (directions.size() < FourLanes::count) return scalar::support_points(points, directions, supports);
    run_in_widest_lanes(Search<Vec3>{directions, points, supports.data()});
}

void farthest_planes(std::span<const Vec3> points, std::span<const Plane> planes, std::span<Index> farthest,
                     std::span<float> distances) {
    if (points.size() < FourLanes::count) return scalar::farthest_planes(points, planes, farthest, distances);
    run_in_widest_lanes(Search<Plane>{points, planes, farthest.data(), distances.data()});
}

Index index_of_max(std::span<const float> values) {
    if (values.size() < FourLanes::count) return scalar::index_of_max(values);
    LaneMaximum<FourLanes> best;
    const Ints lanes{0, 1, 2, 3};
    const std::size_t last = values.size() - FourLanes::count;
    Ints index = lanes;
    for (std::size_t first = 0; first < last; first += FourLanes::count, index += 4) {
        best.offer(load_four(&values[first]), index);
    }
    best.offer(load_four(&values[last]), lanes + static_cast<std::int32_t>(last));
    return static_cast<Index>(first_of_greatest(best.value, best.index));
}

#else

Sides classify(std::span<const Vec3> points, const Plane& plane, float tolerance, std::span<Sides> sides) {
    return scalar::classify(points, plane, tolerance, sides);
}

Aabb bounds(std::span<const Vec3> points) {
    return scalar::bounds(points);
}

void support_points(std::span<const Vec3> points, std::span<const Vec3> directions, std::span<Index> supports) {
    scalar::support_points(points, directions, supports);
}

void farthest_planes(std::span<const Vec3> points, std::span<const Plane> planes, std::span<Index> farthest,
                     std::span<float> distances) {
    scalar::farthest_planes(points, planes, farthest, distances);
}

Index index_of_max(std::span<const float> values) {
    return scalar::index_of_max(values);
}

#endif

}  // namespace sunder::detail
