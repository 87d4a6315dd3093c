// Blood pools, as discs on level ground. Stains add to a pool's area, its radius eases toward the size that the area
// calls for, and pools merge when one covers another's centre.
#include <sunder/pools.hpp>

#include "blood/checked_options.hpp"
#include "blood/pool_data.hpp"
#include "math/portable.hpp"

#include <cassert>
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

/// The distance from a point to the nearest point of the pool's disc.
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
    double min_distance = std::numeric_limits<double>::infinity();
    for (std::size_t i = 0; i < pools.size(); ++i) {
        if (!passes(pools[i])) continue;
        // A point inside a pool belongs to that pool, which ends most searches early.
        if (is_within(pools[i], point, pools[i].radius)) return i;
        const double distance = distance_to(pools[i], point);
        if (distance >= min_distance) continue;
        nearest = i;
        min_distance = distance;
    }
    return nearest;
}

}  // namespace

void PoolData::pour(std::size_t into, double area) {
    assert(into < pools.size() && areas.size() == pools.size());
    areas[into] = std::min(areas[into] + area, max_pool_area);
    pools[into].area = saturated(areas[into]);
}

void PoolData::merge_covered(std::size_t pool) {
    const Pool& wide = pools[pool];
    for (std::size_t other = 0; other < pools.size(); ++other) {
        Pool& covered = pools[other];
        if (!is_within(wide, covered.at, wide.radius)) continue;
        if (other == pool || covered.radius == 0) continue;
        const bool other_is_wider = covered.radius > wide.radius;
        const std::size_t emptied = other_is_wider ? pool : other;
        pour(other_is_wider ? other : pool, areas[emptied]);
        areas[emptied] = 0;
        pools[emptied].radius = 0;
        if (other_is_wider) return;
    }
}

}  // namespace detail

Pools::Pools(const BloodOptions& options) : data_(std::make_unique<detail::PoolData>(detail::in_range(options))) {}

Pools::Pools(Pools&& other) noexcept = default;
Pools& Pools::operator=(Pools&& other) noexcept = default;
Pools::~Pools() = default;

bool Pools::add(const Stain& stain) {
    using namespace detail;
    if (!is_finite(stain.at) || !is_finite(stain.normal) || !is_positive(stain.radius)) return false;
    const Vec3 normal = stain.normal == data_->up ? data_->up : direction_of(stain.normal, data_->up);
    if (dot(normal, data_->up) < cosine_of_steepest_ground) return false;

    const float range = std::max(stain.radius, joining_gap);
    const auto is_near = [&](const Pool& pool) { return is_within(pool, stain.at, pool.radius + range); };
    std::size_t into = nearest_pool(data_->pools, stain.at, is_near);
    if (into == data_->capacity) into = nearest_pool(data_->pools, stain.at, [](const Pool&) { return true; });
    if (into == data_->pools.size()) {
        data_->pools.push_back({stain.at, normal, stain.radius, 0, stain.seed});
        data_->areas.push_back(0);
    }
    data_->pour(into, std::numbers::pi * stain.radius * stain.radius);
    return true;
}

bool Pools::step() {
    bool changed = false;
    for (std::size_t i = 0; i < data_->pools.size(); ++i) {
        const double radius = data_->pools[i].radius;
        const double target = 1.35 * std::sqrt(data_->areas[i] / std::numbers::pi);
        const float spread = detail::saturated(radius + 0.08 * (target - radius));
        if (spread <= data_->pools[i].radius) continue;
        data_->pools[i].radius = spread;
        data_->merge_covered(i);
        changed = true;
    }

    // A pool that was merged into another has no radius and no area left.
    std::erase_if(data_->pools, [](const Pool& pool) { return pool.radius == 0; });
    std::erase(data_->areas, 0.0);
    return changed;
}

std::span<const Pool> Pools::all() const {
    return data_->pools;
}

void Pools::find(Vec3 point, float distance, std::vector<Pool>& out) const {
    out.clear();
    if (!detail::is_finite(point)) return;
    for (const Pool& pool : data_->pools) {
        if (detail::distance_to(pool, point) <= distance) out.push_back(pool);
    }
}

void Pools::clear() {
    data_->pools.clear();
    data_->areas.clear();
}

}  // namespace sunder
