#include "modes/faults.hpp"

#include "base/disjoint_sets.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <limits>
#include <tuple>

namespace sunder::detail {
namespace {

constexpr double opening_jump = 1e-3;
constexpr double min_energy = 1e-6;
constexpr float max_impulse = std::numeric_limits<float>::max();

bool opens(double jump, float impulse) {
    return jump * impulse >= opening_jump;
}

/// Positive floats order as their bits do, so a binary search on the bits finds the exact minimum.
float min_opening_impulse(double jump) {
    std::uint32_t too_little = 0;
    auto enough = std::bit_cast<std::uint32_t>(max_impulse);
    while (enough - too_little > 1) {
        const std::uint32_t middle = too_little + (enough - too_little) / 2;
        (opens(jump, std::bit_cast<float>(middle)) ? enough : too_little) = middle;
    }
    return std::bit_cast<float>(enough);
}

}  // namespace

Array<double> unit_response(const Modes& modes, Index cell, Memory* memory) {
    assert(cell < modes.cell_count);
    Array<double> response(modes.cell_count, memory);
    for (const Mode& mode : modes.modes) {
        const double weight = mode.drive[cell] / std::max(double{mode.energy}, min_energy);
        for (Index other = 0; other < modes.cell_count; ++other) {
            response[other] += weight * mode.values[other];
        }
    }
    return response;
}

Index find_groups(std::span<const Fault> faults, Index cell_count, float impulse, Array<Index>& group_of,
                  Memory* memory) {
    DisjointSets groups(cell_count, memory);
    for (const Fault& fault : faults) {
        if (!opens(fault.jump, impulse)) groups.join(fault.a, fault.b);
    }
    return groups.label(group_of);
}

Index max_groups(std::span<const Fault> faults, Index cell_count, Memory* memory) {
    Array<Index> group_of(memory);
    return find_groups(faults, cell_count, max_impulse, group_of, memory);
}

float min_impulse_for(std::span<const Fault> faults, Index cell_count, Index group_count, Memory* memory) {
    // As in Kruskal's algorithm, join cells in order of ascending jump. The first join that would leave too few groups
    // is the face that must open.
    DisjointSets groups(cell_count, memory);
    Index count = cell_count;
    Array<Fault> ascending(memory);
    for (const Fault& fault : faults) {
        if (fault.jump > 0) {
            ascending.push_back(fault);
        } else if (groups.join(fault.a, fault.b)) {
            --count;
        }
    }
    const auto key = [](const Fault& fault) { return std::tie(fault.jump, fault.a, fault.b); };
    std::sort(ascending.begin(), ascending.end(), [&](const Fault& x, const Fault& y) { return key(x) < key(y); });
    for (const Fault& fault : ascending) {
        if (groups.join(fault.a, fault.b) && --count < group_count) return min_opening_impulse(fault.jump);
    }
    return 0;
}

}  // namespace sunder::detail
