#include "formats/polygon.hpp"

#include "transform.hpp"

#include <algorithm>

namespace sunder::io::detail {
namespace {

class EarClipper {
public:
    explicit EarClipper(std::span<const Vec3> corners) : count_(static_cast<std::uint32_t>(corners.size())) {
        for (std::uint32_t i = 0; i < count_; ++i) {
            ring_.push_back({widen(corners[i]) - widen(corners[0]), (i + count_ - 1) % count_, (i + 1) % count_});
        }
        for (const Corner& corner : ring_) {
            normal_ = normal_ + cross(corner.point, ring_[corner.next].point);
        }
        for (std::uint32_t i = 0; i < count_; ++i) {
            if (bend(i) <= 0) blockers_.push_back(i);
        }
    }

    void clip_all(std::vector<std::uint32_t>& triangles) {
        std::uint32_t tip = 1;
        bool finds_ears = true;
        for (std::uint32_t left = count_; left > 2; --left) {
            // A polygon that crosses itself, or has no area, can run out of ears. Any triangles then do.
            if (finds_ears && left > 3) finds_ears = advance_to_ear(tip, left);
            Corner& corner = ring_[tip];
            triangles.insert(triangles.end(), {corner.previous, tip, corner.next});
            ring_[corner.previous].next = corner.next;
            ring_[corner.next].previous = corner.previous;
            corner.is_clipped = true;
            tip = corner.next;
        }
    }

private:
    struct Corner {
        Vector point;
        std::uint32_t previous = 0;
        std::uint32_t next = 0;
        bool is_clipped = false;
    };

    /// Above 0 if a, b and c turn the way that the polygon does.
    double turn(Vector a, Vector b, Vector c) const { return dot(cross(b - a, c - a), normal_); }

    double bend(std::uint32_t index) const {
        const Corner& corner = ring_[index];
        return turn(ring_[corner.previous].point, corner.point, ring_[corner.next].point);
    }

    /// A corner on the triangle's edge blocks it, unless it is one of the triangle's own points met again.
    bool is_ear(std::uint32_t tip) const {
        const Vector a = ring_[ring_[tip].previous].point;
        const Vector b = ring_[tip].point;
        const Vector c = ring_[ring_[tip].next].point;
        const auto blocks = [&](std::uint32_t index) {
            const Vector p = ring_[index].point;
            if (ring_[index].is_clipped || p == a || p == b || p == c) return false;
            return turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0;
        };
        return turn(a, b, c) > 0 && std::none_of(blockers_.begin(), blockers_.end(), blocks);
    }

    /// Goes once round the `left` corners. With no ear, a corner that does not bend can go at no cost.
    bool advance_to_ear(std::uint32_t& tip, std::uint32_t left) const {
        for (std::uint32_t step = 0; step < 2 * left; ++step) {
            if (step < left ? is_ear(tip) : bend(tip) == 0) return true;
            tip = ring_[tip].next;
        }
        return false;
    }

    std::uint32_t count_;
    std::vector<Corner> ring_;
    Vector normal_;
    std::vector<std::uint32_t> blockers_;  ///< If any corner lies in a would-be ear, one that is not convex does.
};

}  // namespace

void triangulate(std::span<const Vec3> corners, std::vector<std::uint32_t>& triangles) {
    if (corners.size() == 3) {
        triangles.insert(triangles.end(), {0, 1, 2});
    } else if (corners.size() > 3) {
        EarClipper(corners).clip_all(triangles);
    }
}

}  // namespace sunder::io::detail
