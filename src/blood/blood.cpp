// The public `Blood` class. It checks the game's input and tracks wounds. The simulation itself is in blood_data.cpp.
#include <sunder/blood.hpp>

#include <sunder/bleeding.hpp>

#include "blood/blood_data.hpp"
#include "blood/blood_holders.hpp"
#include "blood/checked_options.hpp"
#include "math/affine.hpp"
#include "math/hash.hpp"

namespace sunder {

Blood::Blood(Level level, const BloodOptions& options)
    : data_(std::make_unique<detail::BloodData>(std::move(level), options)) {}

Blood::Blood(Blood&& other) noexcept = default;
Blood& Blood::operator=(Blood&& other) noexcept = default;
Blood::~Blood() = default;

void Blood::follow(std::uint64_t body, const Outcome& outcome) {
    data_->placements.follow(body, outcome.islands);

    // A wound whose fragment has no successor is marked with a severity of 0, and erased below.
    for (detail::CarriedWound& carried : data_->wounds) {
        if (carried.body != body) continue;
        Wound& wound = carried.wound;
        const std::optional<Holder> holder = sunder::follow(outcome, {wound.fragment, wound.island}, wound.at);
        if (holder) {
            wound.fragment = holder->fragment;
            wound.island = holder->island;
        } else {
            wound.severity = 0;
        }
    }
    std::erase_if(data_->wounds, [](const detail::CarriedWound& carried) { return carried.wound.severity == 0; });

    for (const Wound& wound : outcome.wounds) {
        add(body, wound);
    }
}

void Blood::place(std::uint64_t body, IslandId island, const Matrix& rest_to_world) {
    if (island != IslandId::none && detail::Affine(rest_to_world).is_finite()) {
        data_->placements.set(body, island, rest_to_world);
    }
}

void Blood::pose(std::uint64_t body, IslandId island, std::span<const Matrix> joints) {
    if (island != IslandId::none && detail::is_finite(joints)) data_->placements.set_pose(body, island, joints);
}

void Blood::forget(std::uint64_t body) {
    data_->placements.forget(body);
    std::erase_if(data_->wounds, [&](const detail::CarriedWound& carried) { return carried.body == body; });
}

void Blood::add(std::uint64_t body, const Wound& wound) {
    if (!detail::can_bleed(wound) || !detail::is_finite(wound.weights)) return;
    data_->wounds.push_back({body, wound});
    data_->wounds.back().wound.normal = detail::direction_of(wound.normal, data_->options.up);
    ++data_->totals.wounds;
}

void Blood::add(const Stain& stain) {
    using namespace detail;
    const bool is_sound = is_finite(stain.at) && is_finite(stain.normal) && is_finite(stain.along) &&
                          is_positive(stain.radius) && std::isfinite(stain.aspect);
    if (!is_sound || !data_->options.fluid || data_->now > 0xFFFFFFFF) return;

    Stain due = stain;
    due.normal = direction_of(stain.normal, data_->options.up);
    due.along = direction_of(stain.along, perpendicular(due.normal));
    due.aspect = std::clamp(stain.aspect, 0.02F, 1.0F);
    due.tick = std::max(stain.tick, static_cast<std::uint32_t>(data_->now));
    data_->falling.add_other(due);
}

void Blood::step(std::uint32_t tick) {
    if (tick >= data_->now) data_->run_through(tick);
}

void Blood::wounds(std::vector<OpenWound>& out) const {
    out.clear();
    for (const detail::CarriedWound& carried : data_->wounds) {
        if (!carried.opened) break;
        const Bleeding bleeding =
            bleeding_at(static_cast<std::uint32_t>(data_->now - 1) - *carried.opened, data_->options);
        out.push_back({carried.body, data_->in_world(carried), *carried.opened, bleeding.flow});
    }
}

std::span<const Spray> Blood::sprays() const {
    return data_->sprays;
}

std::span<const Stain> Blood::stains() const {
    return data_->stains;
}

const Pools& Blood::pools() const {
    return data_->pools;
}

BloodTotals Blood::totals() const {
    return data_->totals;
}

std::uint64_t Blood::digest() const {
    detail::Digest digest;
    digest.add(data_->totals.wounds, data_->totals.drops, data_->totals.stains);
    for (const detail::CarriedWound& carried : data_->wounds) {
        const Wound wound = data_->in_world(carried);
        digest.add(carried.opened.value_or(0), wound.at, wound.normal, wound.area, wound.severity);
        digest.add(static_cast<std::uint32_t>(wound.kind), static_cast<std::uint32_t>(wound.fragment));
    }
    const auto add_stain = [&](const Stain& stain) {
        digest.add(stain.at, stain.normal, stain.along, stain.radius, stain.aspect, stain.tick, stain.seed);
    };
    data_->falling.for_each_drop(add_stain);
    data_->falling.for_each_other(add_stain);
    for (const Stain& stain : stains()) {
        add_stain(stain);
    }
    for (const Pool& pool : pools().all()) {
        digest.add(pool.at, pool.radius, pool.area);
    }
    return digest.value();
}

void Blood::clear() {
    *this = Blood(std::move(data_->level), data_->options);
}

void detail::list_wounded(const Blood& blood, std::vector<std::pair<std::uint64_t, IslandId>>& out) {
    for (const CarriedWound& carried : BloodData::of(blood).wounds) {
        if (carried.wound.island != IslandId::none) out.emplace_back(carried.body, carried.wound.island);
    }
}

}  // namespace sunder
