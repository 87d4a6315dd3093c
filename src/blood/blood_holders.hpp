// Which islands carry wounds, so that only those need to be placed and posed.
#pragma once

#include <sunder/blood.hpp>

#include <utility>
#include <vector>

namespace sunder::detail {

/// Appends the body and island of each wound that is on an island, whether or not it has opened. Some may repeat.
void list_wounded(const Blood& blood, std::vector<std::pair<std::uint64_t, IslandId>>& out);

}  // namespace sunder::detail
