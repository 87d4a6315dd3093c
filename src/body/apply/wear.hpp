// Taking health from bonds.
#pragma once

#include "body/apply/journal.hpp"

namespace sunder::detail {

/// Takes this share of an unbroken bond's full health. If that breaks it, its ends become seeds for a search.
inline void wear(BodyData& body, Index bond, double fraction, Journal& journal) {
    // What rounding leaves of a bond that has lost all its health in several steps.
    constexpr double nothing = 1e-6;
    float& left = body.health_fractions[bond];
    const float after = left - fraction > nothing ? static_cast<float>(left - fraction) : 0;
    if (after == left) return;
    left = after;
    journal.bond_worn(bond);
    if (after > 0) return;
    for (const FragmentId end : {body.bond(bond).a, body.bond(bond).b}) {
        body.workspace.seeds.emplace_back(body.fragments[static_cast<Index>(end)].island, static_cast<Index>(end));
    }
}

}  // namespace sunder::detail
