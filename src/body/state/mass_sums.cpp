#include "body/state/mass_sums.hpp"

#include "piece/fragments.hpp"

#include <algorithm>
#include <cmath>

namespace sunder::detail {
namespace {

/// The fixed-point mass of the whole subject. Its coordinates are within 1, so no moment is larger.
constexpr double subject_units = 0x1p58;

/// Below this fraction of the subject's mass, a thin island's inertia would have few bits.
constexpr double min_precise_fraction = 1e-4;

}  // namespace

MassSums::MassSums(const WorkSpace& space, double subject_mass, Memory* memory)
    : space_(space), subject_mass_(subject_mass), sums_(0, memory) {
    // An assembly goes far beyond the unit of its space.
    const double extent = space.extent() * space.scale;
    while (extent > 2 * space_.scale) {
        space_.scale *= 2;
    }
}

void MassSums::add_times(Index island, const MassProperties& fragment, std::int64_t times) {
    if (!has(island)) return;
    const double units = subject_units / subject_mass_;
    const double per_inertia = units / (space_.scale * space_.scale);
    const std::array<float, 9>& inertia = fragment.inertia;
    const double half_trace = (double{inertia[0]} + inertia[4] + inertia[8]) / 2;
    const Moments central{
        .mass = fragment.mass * units,
        .first = {},
        .squares = Vec3d{half_trace - inertia[0], half_trace - inertia[4], half_trace - inertia[8]} * per_inertia,
        .products = Vec3d{inertia[1], inertia[5], inertia[2]} * -per_inertia};
    const auto [mass, first, squares, products] = central.moved(space_.to_precise_work(fragment.center));
    const std::array values{mass,      first.x,   first.y,    first.z,    squares.x,
                            squares.y, squares.z, products.x, products.y, products.z};
    Sums& sums = sums_.at(island);
    for (std::size_t i = 0; i < values.size(); ++i) {
        // Only a forged snapshot has a fragment that is out of range.
        const double value = std::abs(values[i]) < 8 * subject_units ? values[i] : 0;
        sums.values[i] += static_cast<std::uint64_t>(static_cast<std::int64_t>(value) * times);
    }
}

std::optional<MassProperties> MassSums::of(Index island) const {
    const auto sum = [&](std::size_t i) {
        return static_cast<double>(static_cast<std::int64_t>(sums_[island].values[i]));
    };
    if (sum(0) < min_precise_fraction * subject_units) return std::nullopt;
    Moments moments;
    moments.add({sum(0), {sum(1), sum(2), sum(3)}, {sum(4), sum(5), sum(6)}, {sum(7), sum(8), sum(9)}},
                subject_mass_ / subject_units / (space_.scale * space_.scale * space_.scale));
    return to_model(moments, space_);
}

void MassSums::fit(Index fragment_count) {
    // An island that shrinks may still have its sums when those of the islands that left it are started.
    const std::size_t wanted = 2 * (fragment_count / min_count);
    sums_.trim(wanted);
    sums_.reserve(wanted);
}

}  // namespace sunder::detail
