// Axis-aligned bounding boxes.
#pragma once

#include "math/plane.hpp"

#include <array>
#include <limits>

namespace sunder::detail {

/// An axis-aligned bounding box. The default one is empty: `low` is above `high`, so the first `add` sets both.
struct Aabb {
    static constexpr float far = std::numeric_limits<float>::max();

    Vec3 low{far, far, far};
    Vec3 high{-far, -far, -far};

    void add(Vec3 point) {
        low = min(low, point);
        high = max(high, point);
    }

    void add(const Aabb& other) {
        low = min(low, other.low);
        high = max(high, other.high);
    }

    Vec3 center() const { return (low + high) * 0.5F; }
    Vec3 size() const { return high - low; }
    float diagonal() const { return length(size()); }

    Aabb grown(float margin) const {
        const Vec3 step{margin, margin, margin};
        return {low - step, high + step};
    }

    bool overlaps(const Aabb& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y &&
               low.z <= other.high.z && other.low.z <= high.z;
    }

    bool contains(Vec3 point) const { return overlaps({point, point}); }
    bool contains(const Aabb& other) const { return contains(other.low) && contains(other.high); }
};

inline Aabb box_of(const std::array<Vec3, 3>& triangle) {
    const auto [a, b, c] = triangle;
    return {min(min(a, b), c), max(max(a, b), c)};
}

inline Aabb intersection(const Aabb& a, const Aabb& b) {
    return {max(a.low, b.low), min(a.high, b.high)};
}

inline std::array<Vec3, 8> corners_of(const Aabb& box) {
    std::array<Vec3, 8> corners{};
    for (unsigned i = 0; i < 8; ++i) {
        corners[i] = {((i & 1U) != 0 ? box.high : box.low).x, ((i & 2U) != 0 ? box.high : box.low).y,
                      ((i & 4U) != 0 ? box.high : box.low).z};
    }
    return corners;
}

/// The planes of its six faces, with normals pointing out.
inline std::array<Plane, 6> planes_of(const Aabb& box) {
    return {{{{1, 0, 0}, box.high.x},
             {{-1, 0, 0}, -box.low.x},
             {{0, 1, 0}, box.high.y},
             {{0, -1, 0}, -box.low.y},
             {{0, 0, 1}, box.high.z},
             {{0, 0, -1}, -box.low.z}}};
}

/// The shortest distance between two boxes; 0 where they overlap.
inline float gap_between(const Aabb& a, const Aabb& b) {
    return length(max(max(a.low - b.high, b.low - a.high), Vec3{}));
}

/// A score for choosing the nearest box: the gap between the two, plus a tenth of the distance between their centres.
/// The second term ranks boxes that overlap, whose gaps are all 0.
inline float remoteness(const Aabb& a, const Aabb& b) {
    return gap_between(a, b) + 0.1F * length(a.center() - b.center());
}

}  // namespace sunder::detail
