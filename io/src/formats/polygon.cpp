#include "formats/polygon.hpp"

#include "formats/point_tree.hpp"
#include "transform.hpp"

#include <deque>
#include <optional>
#include <utility>

namespace sunder::io::detail {
namespace {

/// Ear clipping. A corner is looked at again only when a neighbour has gone, or the corner that lay in its ear has.
class EarClipper {
public:
    explicit EarClipper(std::span<const Vec3> corners) {
        const auto count = static_cast<std::uint32_t>(corners.size());
        ring_.reserve(count);
        for (std::uint32_t i = 0; i < count; ++i) {
            ring_.push_back({widen(corners[i]) - widen(corners[0]), (i + count - 1) % count, (i + 1) % count});
        }
        for (const Corner& corner : ring_) {
            normal_ = normal_ + cross(corner.point, ring_[corner.next].point);
        }
        across_ = cross(normal_, std::abs(normal_.x) > std::abs(normal_.y) ? Vector{0, 1, 0} : Vector{1, 0, 0});
        upward_ = cross(normal_, across_);
    }

    void clip_all(std::vector<std::uint32_t>& triangles) {
        std::vector<PointTree::Item> not_convex;
        for (std::uint32_t i = 0; i < ring_.size(); ++i) {
            if (bend(i) <= 0) not_convex.push_back({flat(ring_[i].point), i});
        }
        // A polygon with no area has no ears to look for.
        if (not_convex.empty() || not_convex.size() == ring_.size()) {
            for (std::uint32_t i = 2; i < ring_.size(); ++i) {
                triangles.insert(triangles.end(), {0, i - 1, i});
            }
            return;
        }

        blockers_ = PointTree(std::move(not_convex), ring_.size());
        for (std::uint32_t i = 1; i <= ring_.size(); ++i) {
            look_later(i % ring_.size());
        }
        std::uint32_t tip = 1;
        for (std::size_t left = ring_.size(); left > 2; --left) {
            // A polygon that crosses itself can run out of ears. Any triangles then do.
            if (left > 3) tip = next_tip().value_or(tip);
            triangles.insert(triangles.end(), {ring_[tip].previous, tip, ring_[tip].next});
            clip(tip);
            tip = ring_[tip].next;
        }
    }

private:
    struct Corner {
        Vector point;
        std::uint32_t previous = 0;
        std::uint32_t next = 0;
        std::uint32_t times_queued = 0;  ///< Only its last place in the queue counts.
        bool is_clipped = false;
        std::vector<std::uint32_t> blocks{};  ///< The corners in whose ears it was found.
    };

    PointTree::Point flat(Vector point) const { return {dot(point, across_), dot(point, upward_)}; }

    /// Above 0 if a, b and c turn the way that the polygon does.
    double turn(Vector a, Vector b, Vector c) const { return dot(cross(b - a, c - a), normal_); }

    double bend(std::uint32_t index) const {
        const Corner& corner = ring_[index];
        return turn(ring_[corner.previous].point, corner.point, ring_[corner.next].point);
    }

    /// The back of the queue, so that ears are taken evenly round the ring and triangles stay small.
    void look_later(std::uint32_t index) {
        ++ring_[index].times_queued;
        queue_.push_back(index);
    }

    /// A corner on the ear's edge blocks it, unless it is one of the ear's own points met again.
    std::optional<std::uint32_t> find_blocker(const Corner& tip) const {
        const Vector a = ring_[tip.previous].point;
        const Vector b = tip.point;
        const Vector c = ring_[tip.next].point;
        return blockers_.find_near({flat(a), flat(b), flat(c)}, [&](std::uint32_t index) {
            const Vector p = ring_[index].point;
            return p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0;
        });
    }

    /// An ear or, if there is none, a corner that does not bend and so can go at no cost.
    std::optional<std::uint32_t> next_tip() {
        while (!queue_.empty()) {
            const std::uint32_t index = queue_.front();
            queue_.pop_front();
            if (--ring_[index].times_queued > 0 || ring_[index].is_clipped) continue;
            const double turning = bend(index);
            if (turning == 0) straight_.push_back(index);
            if (turning <= 0) continue;
            const std::optional<std::uint32_t> blocker = find_blocker(ring_[index]);
            if (!blocker) return index;
            ring_[*blocker].blocks.push_back(index);
        }
        for (; !straight_.empty(); straight_.pop_back()) {
            if (!ring_[straight_.back()].is_clipped && bend(straight_.back()) == 0) return straight_.back();
        }
        return std::nullopt;
    }

    void clip(std::uint32_t tip) {
        Corner& corner = ring_[tip];
        ring_[corner.previous].next = corner.next;
        ring_[corner.next].previous = corner.previous;
        corner.is_clipped = true;
        stop_blocking(tip);
        for (const std::uint32_t neighbor : {corner.previous, corner.next}) {
            if (bend(neighbor) > 0) stop_blocking(neighbor);
            look_later(neighbor);
        }
    }

    void stop_blocking(std::uint32_t index) {
        blockers_.remove(index);
        for (const std::uint32_t blocked : std::exchange(ring_[index].blocks, {})) {
            look_later(blocked);
        }
    }

    std::vector<Corner> ring_;
    Vector normal_;
    Vector across_;
    Vector upward_;
    PointTree blockers_;  ///< If any corner lies in a would-be ear, one that is not convex does.
    std::deque<std::uint32_t> queue_;
    std::vector<std::uint32_t> straight_;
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
