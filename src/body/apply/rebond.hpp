// The bonds of fragments that take their parents' place, found among the parents' neighbours alone.
#pragma once

#include "body/state/body_data.hpp"
#include "bonds/bonds.hpp"

namespace sunder::detail {

/// A live fragment, and the children that are about to replace it, which have consecutive ids.
struct Family {
    Index end_child() const { return first_child + child_count; }

    Index parent = 0;
    Index first_child = 0;
    Index child_count = 0;
    const Carving* carving = nullptr;  ///< The cut that made the children. Null if they are the asset's.
};

struct NewBond {
    Bond bond;
    float health = 1;  ///< As a fraction of its full health.
};

Bondable bondable_of(const BodyData& body, Index id, Memory* scratch);

/// Siblings get whole bonds. Each of a parent's bonds passes, as worn or broken as it is, to every child that has some
/// of it. The families are by ascending parent, and the bonds come in order. `planes` cut them, or is null.
Array<NewBond> rebond(const BodyData& body, std::span<const Family> families, const BspTree* planes, Memory* scratch);

}  // namespace sunder::detail
