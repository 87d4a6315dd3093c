#include "piece/surplus.hpp"

#include "geometry/cut.hpp"
#include "geometry/winding.hpp"
#include "math/kernels.hpp"

#include <algorithm>
#include <cmath>

namespace sunder::detail {
namespace {

bool may_overlap(const Bulk& bulk, bool connected, const ShellTable& table) {
    const Shell& shell = table.shells[bulk.main_shell];
    return !connected || (shell.may_self_intersect && !shell.sheet);
}

Surplus sample_surplus(const Solid& solid, double volume, int rays_across, const ShellTable& table, Memory* scratch) {
    const SampledMass sampled = sample_mass(solid, table, scratch, rays_across);
    const auto [filled, summed, inverted] = sampled.windings;
    // Shells that only touch still overlap by their rounding.
    if (summed - filled + inverted <= 1e-4 * summed) return {std::min(volume, 0.0), 0};
    // The exact volume corrects the sample's scale, unless too much of it cancels.
    const bool has_scale = volume > 0 && inverted < 0.5 * summed;
    const double scale = has_scale ? volume / (summed - inverted) : 1;
    return {volume - filled * scale, (sampled.summed.mass - sampled.filled.mass) * scale};
}

/// A portion that would have next to no volume, or less, gets a little, and the others make up for it.
void keep_volumes_positive(std::span<const CutPortion> portions, double density) {
    constexpr double min_fraction = 0.02;  // Of what its shells add up to.
    const auto filled = [](const Bulk& bulk) { return bulk.volume - bulk.surplus.volume; };
    const auto wanted = [&](const Bulk& bulk) { return std::max({filled(bulk), min_fraction * bulk.volume, 0.0}); };
    double total = 0;
    double total_wanted = 0;
    for (const CutPortion& portion : portions) {
        total += filled(*portion.bulk);
        total_wanted += wanted(*portion.bulk);
    }
    if (total_wanted == total) return;
    const double factor = total > 0 ? total / total_wanted : 0;
    for (const CutPortion& portion : portions) {
        const double loss = filled(*portion.bulk) - wanted(*portion.bulk) * factor;
        portion.bulk->surplus.add({loss, loss * density});
    }
}

}  // namespace

Surplus measure_surplus(const Piece& piece, Index piece_count, const ShellTable& table, Memory* scratch) {
    if (!may_overlap(piece.bulk, piece.connected, table)) return {std::min(piece.bulk.volume, 0.0), 0};
    const auto rays_across = static_cast<int>(std::sqrt(8192.0 / piece_count));
    return sample_surplus(piece.solid, piece.bulk.volume, std::max(rays_across, few_rays_across), table, scratch);
}

Surplus measure_lost_space(const Piece& piece, std::span<const Piece* const> others, Index piece_count,
                           const ShellTable& table, Memory* scratch) {
    const Shell& shell = table.shells[piece.bulk.main_shell];
    const std::array planes = planes_of(bounds(piece.solid.points).grown(4 * rounding_noise));
    Solid all(piece.solid, scratch);
    for (const Piece* other : others) {
        merge_into(all, clip_behind(other->solid, table, planes, scratch));
    }
    const int rays_across = std::max(static_cast<int>(std::sqrt(32768.0 / piece_count)), 2 * few_rays_across);
    const double fraction = sample_lost_fraction(all, shell.material, table, scratch, rays_across);
    // Shells that only touch still overlap by their rounding.
    const double volume = fraction > 1e-4 ? fraction * piece.bulk.filled_volume() : 0;
    return {volume, volume * shell.density};
}

void share_surplus(const Surplus& whole, std::span<const CutPortion> portions, const ShellTable& table,
                   Memory* scratch) {
    if (whole == Surplus{}) return keep_volumes_positive(portions, 0);
    double total_volume = 0;
    for (const CutPortion& portion : portions) {
        total_volume += std::abs(portion.bulk->volume);
    }

    // What the samples leave over goes to the portions whose samples are least sure: the large and the partly shared.
    Surplus left = whole;
    Array<double> doubts(scratch);
    double total_doubt = 0;
    for (const auto [solid, bulk, connected] : portions) {
        const double volume = std::abs(bulk->volume);
        double doubt = 1e-9 * volume + 1e-30;
        bulk->surplus = {};
        if (may_overlap(*bulk, connected, table) && volume > 0.9 * total_volume) {
            // A fragment that has only lost a plug needs no sample.
            doubt = 1e6 * volume;
        } else if (may_overlap(*bulk, connected, table) && volume > 0) {
            bulk->surplus = sample_surplus(*solid, bulk->volume, few_rays_across, table, scratch);
            const double fraction = std::clamp(bulk->surplus.volume / volume, 0.0, 1.0);
            doubt += volume * (fraction * (1 - fraction) + 1e-3);
        }
        left.add(bulk->surplus, -1);
        doubts.push_back(doubt);
        total_doubt += doubt;
    }
    for (std::size_t i = 0; i < portions.size(); ++i) {
        if (doubts[i] > 1e-7 * total_doubt) portions[i].bulk->surplus.add(left, doubts[i] / total_doubt);
    }
    keep_volumes_positive(portions, whole.volume > 0 ? whole.mass / whole.volume : 0);
}

void share_surplus(const Surplus& whole, std::span<Component> shards, std::span<Component> plugs,
                   const ShellTable& table, Memory* scratch) {
    const auto is_inside_out = [](const Component& component) { return component.bulk.volume < 0; };
    if (whole == Surplus{} && std::ranges::none_of(shards, is_inside_out) &&
        std::ranges::none_of(plugs, is_inside_out)) {
        return;
    }
    Array<CutPortion> portions(scratch);
    for (const std::span<Component> components : {shards, plugs}) {
        for (Component& component : components) {
            portions.push_back({&component.solid, &component.bulk, component.connected});
        }
    }
    share_surplus(whole, portions, table, scratch);
}

Moments without_surplus(const Moments& summed, const Piece& piece, const Subject& subject, Memory* scratch) {
    const double mass = std::max(summed.mass - piece.bulk.surplus.mass, 0.01 * summed.mass);
    if (!(mass > 0)) return summed;
    // The errors of many small pieces cancel, so only a large one needs many rays.
    const bool is_large = bounds(piece.solid.points).diagonal() > 0.6F * subject.space.size;
    const SampledMass sampled =
        sample_mass(piece.solid, subject.table(), scratch, (is_large ? 3 : 1) * few_rays_across);
    Moments moments;
    if (summed.mass > 0.5 * mass) {
        // The exact moments give the shape, and the sample only how the overlaps change it, so its errors cancel.
        moments.add(summed, mass / summed.mass);
        if (sampled.summed.mass <= 0 || sampled.filled.mass <= 0) return moments;
        const double solid_mass = std::min(mass, 2 * sampled.filled.mass);
        moments.add(sampled.filled, solid_mass / sampled.filled.mass);
        moments.add(sampled.summed, -solid_mass / sampled.summed.mass);
    } else if (sampled.filled.mass > 0) {
        moments.add(sampled.filled, mass / sampled.filled.mass);
    }
    return moments;
}

}  // namespace sunder::detail
