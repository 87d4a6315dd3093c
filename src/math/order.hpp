// An argsort for short lists of floats, such as an outline's edges, on which `std::sort` loses most of its time to
// branch mispredictions.
#pragma once

#include "base/memory.hpp"

#include <span>

namespace sunder::detail {

/// Fills `order` with the indices of `values`, by ascending value. Equal values keep their order, as with `sort_key`.
void find_order(std::span<const float> values, std::span<Index> order, Memory* scratch);

}  // namespace sunder::detail
