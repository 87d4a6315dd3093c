#pragma once

#include "geometry/solid.hpp"

#include <cstdint>

namespace sunder::detail {

/// Whether a solid from outside keeps the promises that the cutter relies on: it is closed, its caps' outlines are
/// too, and each point is used by exactly one shell. Its indices must be in range. An exact cell has an empty table.
/// Edges are matched by a sum of hashes; `salt` must be such that the solid could not be fitted to it.
bool is_sound(const Solid& solid, const ShellTable& table, std::uint64_t salt, Memory* scratch);

}  // namespace sunder::detail
