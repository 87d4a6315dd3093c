// Clipping one triangle by a few planes, with no allocation.
#pragma once

#include "math/plane.hpp"

#include <array>
#include <span>
#include <utility>

namespace sunder::detail {

/// A convex polygon that starts as a triangle. It drops any corners past the sixteenth.
class ClippedTriangle {
public:
    explicit ClippedTriangle(const std::array<Vec3, 3>& corners) : corners_{corners[0], corners[1], corners[2]} {}

    /// Keeps what is behind the plane. False if nothing is.
    bool clip(const Plane& plane) {
        const std::array<Vec3, 16> old = corners_;
        const std::size_t old_count = std::exchange(count_, 0);
        for (std::size_t i = 0; i < old_count && count_ + 2 <= corners_.size(); ++i) {
            const Vec3 next = old[(i + 1) % old_count];
            const float from = distance(plane, old[i]);
            const float to = distance(plane, next);
            if (from <= 0) corners_[count_++] = old[i];
            if ((from <= 0) != (to <= 0)) corners_[count_++] = lerp(old[i], next, from / (from - to));
        }
        return count_ >= 3;
    }

    /// Keeps what lies over a triangle with this unit normal, from `low` to `high` in front of it.
    bool clip_to_prism(const std::array<Vec3, 3>& base, Vec3 normal, float low, float high) {
        const float floor = dot(normal, base[0]);
        const auto wall = [&](std::size_t i) {
            return plane_through(base[i], cross(base[(i + 1) % 3] - base[i], normal));
        };
        return clip({normal, floor + high}) && clip({-normal, -low - floor}) && clip(wall(0)) && clip(wall(1)) &&
               clip(wall(2));
    }

    std::span<const Vec3> corners() const { return std::span(corners_).first(count_); }

private:
    std::array<Vec3, 16> corners_;
    std::size_t count_ = 3;
};

}  // namespace sunder::detail
