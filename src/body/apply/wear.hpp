// Taking health from bonds, which is the only way that one breaks.
#pragma once

#include "body/apply/journal.hpp"

#include <cassert>

namespace sunder::detail {

/// Takes this fraction of an unbroken bond's full health.
inline void wear(BodyData& body, Index bond, double fraction, Journal& journal) {
    // Rounding may leave this much on a bond that has lost all its health in several steps, so it counts as 0.
    constexpr double negligible = 1e-6;
    const float before = body.bonds.health(bond);
    assert(before > 0 && fraction >= 0);
    const float after = before - fraction > negligible ? static_cast<float>(before - fraction) : 0;
    if (after == before) return;
    body.bonds.set_health(bond, after);
    journal.bond_worn(bond);
    if (after > 0) return;
    journal.may_split_at(static_cast<Index>(body.bonds[bond].a));
    journal.may_split_at(static_cast<Index>(body.bonds[bond].b));
}

}  // namespace sunder::detail
