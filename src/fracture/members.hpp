// Finds the bricks, planks or stones that an artist modelled as shells, so that cracks can go between them.
#pragma once

#include "piece/piece.hpp"

namespace sunder::detail {

/// The members that a solid is built of, each with its trimmings. There are none unless most of its matter is in at
/// least `min_count` uncut shells that are about convex, and are not sunk in each other. A creature has none.
Array<Component> find_members(const Solid& solid, Index min_count, const Subject& subject, Memory* scratch);

/// Gathers neighbours into `count` components or fewer, of about equal matter. A member that has the matter of several
/// is left alone, and uses up as much of the count. If there are no more members than `count`, each stays as it is.
Array<Component> gather_members(Array<Component> members, Index count, const ShellTable& table, Memory* scratch);

}  // namespace sunder::detail
