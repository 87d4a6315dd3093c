// Sorting for the short lists that outlines give, where a sort's time would go to branches that cannot be predicted.
#pragma once

#include "base/memory.hpp"

#include <span>

namespace sunder::detail {

/// Fills `order` with the places of the values, as their sort keys would order them.
void find_order(std::span<const float> values, std::span<Index> order, Memory* scratch);

}  // namespace sunder::detail
