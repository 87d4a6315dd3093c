// Which islands carry marks, so that only those need to be placed and posed.
#pragma once

#include <sunder/decals.hpp>

#include <utility>
#include <vector>

namespace sunder::detail {

/// Appends the body and island of each mark that is on an island and has not faded. Some may repeat.
void list_marked(const Decals& decals, std::vector<std::pair<std::uint64_t, IslandId>>& out);

}  // namespace sunder::detail
