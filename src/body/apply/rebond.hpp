// The bonds of fragments that take their parents' place, found among the parents' neighbours alone.
#pragma once

#include "body/state/body_data.hpp"
#include "bonds/bonds.hpp"

namespace sunder::detail {

/// A live fragment, and the children that are about to replace it. They have their pieces already.
struct Family {
    Index parent = 0;
    Replacement children;
    std::span<const Component> removed{};  ///< What a bore takes out of it.
};

struct NewBond {
    Bond bond;
    float health_fraction = 1;
};

Bondable bondable_of(const BodyData& body, Index id, Memory* scratch);

/// Siblings get whole bonds. Each of a parent's bonds passes, as worn or broken as it is, to every child that has some
/// of it. The families are by ascending parent, and the bonds come in order.
Array<NewBond> rebond(const BodyData& body, std::span<const Family> families, Memory* scratch);

}  // namespace sunder::detail
