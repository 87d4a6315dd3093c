#include <sunder/pools.hpp>

#include "blood/dials.hpp"
#include "math/portable.hpp"

#include <limits>
#include <numbers>

namespace sunder {
namespace detail {
namespace {

constexpr float cosine_of_steepest_ground = 0.9848F;  // Of 10 degrees.
constexpr float joining_gap = 0.10F;
constexpr float same_height = 0.02F;

/// Whether a point is at the pool's height, and within `distance` of its centre.
bool is_within(const Pool& pool, Vec3 point, float distance) {
    const Vec3 offset = point - pool.at;
    return length_squared(offset) <= distance * distance && std::abs(dot(offset, pool.normal)) <= same_height;
}

/// From the nearest point of the pool's disc.
double distance_to(const Pool& pool, Vec3 point) {
    const Vec3d offset = widen(point) - widen(pool.at);
    const double height = dot(offset, widen(pool.normal));
    const double past_rim = std::max(length(reject(offset, widen(pool.normal))) - pool.radius, 0.0);
    return std::sqrt(height * height + past_rim * past_rim);
}

/// The nearest of the pools that pass a test; the oldest wins a tie. `pools.size()` if none passes.
template <class Test>
std::size_t nearest_pool(std::span<const Pool> pools, Vec3 point, Test passes) {
    std::size_t nearest = pools.size();
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t i = 0; i < pools.size(); ++i) {
        if (!passes(pools[i])) continue;
        // Blood that falls into a pool is that pool's, which ends most searches early.
        if (is_within(pools[i], point, pools[i].radius)) return i;
        const double distance = distance_to(pools[i], point);
        if (distance >= least) continue;
        nearest = i;
        least = distance;
    }
    return nearest;
}

}  // namespace
}  // namespace detail

Pools::Pools(const BloodOptions& options)
    : up_(detail::in_range(options).up),
      capacity_(detail::in_range(options).max_pools),
      pools_(detail::in_range(options).memory),
      areas_(pools_.get_allocator()) {}

bool Pools::add(const Stain& stain) {
    using namespace detail;
    if (!is_finite(stain.at) || !is_finite(stain.normal) || !is_positive(stain.radius)) return false;
    const Vec3 normal = stain.normal == up_ ? up_ : direction_of(stain.normal, up_);
    if (dot(normal, up_) < cosine_of_steepest_ground) return false;

    const float reach = std::max(stain.radius, joining_gap);
    const auto is_reached = [&](const Pool& pool) { return is_within(pool, stain.at, pool.radius + reach); };
    std::size_t into = nearest_pool(pools_, stain.at, is_reached);
    if (into == capacity_) into = nearest_pool(pools_, stain.at, [](const Pool&) { return true; });
    if (into == pools_.size()) {
        pools_.push_back({stain.at, normal, stain.radius, 0, stain.seed});
        areas_.push_back(0);
    }
    pour(into, std::numbers::pi * stain.radius * stain.radius);
    return true;
}

bool Pools::step() {
    bool changed = false;
    for (std::size_t i = 0; i < pools_.size(); ++i) {
        const double radius = pools_[i].radius;
        const double target = 1.35 * std::sqrt(areas_[i] / std::numbers::pi);
        const float spread = detail::saturated(radius + 0.08 * (target - radius));
        if (spread <= pools_[i].radius) continue;
        pools_[i].radius = spread;
        take_in_covered(i);
        changed = true;
    }

    // A pool that was taken in has no area left.
    std::erase_if(pools_, [](const Pool& pool) { return pool.radius == 0; });
    std::erase(areas_, 0.0);
    return changed;
}

void Pools::find(Vec3 point, float distance, std::vector<Pool>& out) const {
    out.clear();
    if (!detail::is_finite(point)) return;
    for (const Pool& pool : pools_) {
        if (detail::distance_to(pool, point) <= distance) out.push_back(pool);
    }
}

void Pools::clear() {
    pools_.clear();
    areas_.clear();
}

void Pools::pour(std::size_t into, double area) {
    areas_[into] += area;
    pools_[into].area = detail::saturated(areas_[into]);
}

/// The wider of two pools lives on, so that none shrinks.
void Pools::take_in_covered(std::size_t pool) {
    const Pool& wide = pools_[pool];
    for (std::size_t other = 0; other < pools_.size(); ++other) {
        Pool& covered = pools_[other];
        if (!detail::is_within(wide, covered.at, wide.radius)) continue;
        if (other == pool || covered.radius == 0) continue;
        const bool other_is_wider = covered.radius > wide.radius;
        const std::size_t emptied = other_is_wider ? pool : other;
        pour(other_is_wider ? other : pool, areas_[emptied]);
        areas_[emptied] = 0;
        pools_[emptied].radius = 0;
        if (other_is_wider) return;
    }
}

}  // namespace sunder
