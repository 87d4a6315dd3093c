// The contact points that an engine finds in a tick, and the few of them that a scene is given.
#pragma once

#include "rigid/arithmetic.hpp"

#include <sunder/scene.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

namespace sunder::driver {

using detail::operator-;
using detail::dot;

/// Bodies that rest on each other may be this far apart.
inline constexpr float touching_gap = 0.004F;

/// A scene refuses any other position or velocity.
inline bool is_in_range(Vec3 v) {
    return std::abs(v.x) + std::abs(v.y) + std::abs(v.z) < 1e9F;
}

/// Points in the order that they were found. All those of one pair of bodies must go to one of these.
class Touches {
public:
    /// The same way round for each of a pair's points.
    struct Pair {
        SceneIsland island{};
        SceneIsland other{};
        Prop prop{};

        auto key() const {
            const auto pack = [](SceneIsland id) {
                return static_cast<std::uint64_t>(id.body) << 32 | static_cast<std::uint64_t>(id.island);
            };
            return std::tuple(pack(island), pack(other), prop.id);
        }
    };

    struct Point {
        Vec3 at{};
        Vec3 normal{};  ///< The way in which the pair's `island` is pushed.
    };

    /// Points of one pair that came in a row.
    struct Run {
        Pair pair;
        std::size_t first = 0;
        std::size_t count = 0;
    };

    /// It leaves out what the scene would refuse.
    void add(const Pair& pair, const Point& point) {
        const bool has_normal = is_in_range(point.normal) && dot(point.normal, point.normal) > 0;
        if (!has_normal || !is_in_range(point.at) || !is_in_range(pair.prop.velocity)) return;
        if (runs_.empty() || runs_.back().pair.key() != pair.key()) runs_.push_back({pair, points_.size(), 0});
        points_.push_back(point);
        ++runs_.back().count;
    }

    void clear() {
        runs_.clear();
        points_.clear();
    }

    std::span<const Run> runs() const { return runs_; }
    std::span<const Point> points_of(const Run& run) const { return std::span(points_).subspan(run.first, run.count); }

private:
    std::vector<Run> runs_;
    std::vector<Point> points_;
};

/// Orders the pairs by their ids, so that no thread's timing shows, and keeps a few points of each.
class ContactPicker {
public:
    /// Adds to `out`. A prop has the velocity with which it first touched.
    void pick(std::span<const Touches> lists, std::vector<Contact>& out) {
        order_.clear();
        for (const Touches& list : lists) {
            for (const Touches::Run& run : list.runs()) {
                order_.push_back({&list, &run});
            }
        }
        std::sort(order_.begin(), order_.end(), [](const Found& a, const Found& b) {
            const auto order = a.run->pair.key() <=> b.run->pair.key();
            return order != 0 ? order < 0 : a.run->first < b.run->first;
        });
        for (auto found = order_.begin(); found != order_.end();) {
            const Touches::Pair& pair = found->run->pair;
            candidates_.clear();
            for (; found != order_.end() && found->run->pair.key() == pair.key(); ++found) {
                for (const Touches::Point& point : found->list->points_of(*found->run)) {
                    candidates_.push_back({&point, 0});
                }
            }
            pick_spread(pair, out);
        }
    }

private:
    static constexpr std::size_t max_points = 6;
    /// Points that are nearer than this are the same one, found again in a later step.
    static constexpr float min_spacing = 0.001F;

    struct Found {
        const Touches* list = nullptr;
        const Touches::Run* run = nullptr;
    };

    struct Candidate {
        const Touches::Point* point = nullptr;
        float distance_squared = 0;  ///< To the nearest that has been picked.
    };

    /// Farthest-point sampling, from a point on the rim.
    void pick_spread(const Touches::Pair& pair, std::vector<Contact>& out) {
        Candidate next = measure_from(candidates_.front().point->at, true);
        for (std::size_t count = 0; count < max_points; ++count) {
            out.push_back({pair.island, pair.other, pair.prop, next.point->at, next.point->normal});
            next = measure_from(next.point->at, count == 0);
            if (next.distance_squared < min_spacing * min_spacing) return;
        }
    }

    /// Returns the candidate that is then farthest.
    Candidate measure_from(Vec3 picked, bool is_first) {
        const Candidate* farthest = candidates_.data();
        for (Candidate& candidate : candidates_) {
            const Vec3 way = candidate.point->at - picked;
            candidate.distance_squared = is_first ? dot(way, way) : std::min(dot(way, way), candidate.distance_squared);
            if (candidate.distance_squared > farthest->distance_squared) farthest = &candidate;
        }
        return *farthest;
    }

    std::vector<Found> order_;
    std::vector<Candidate> candidates_;
};

}  // namespace sunder::driver
