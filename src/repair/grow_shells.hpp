// Makes shells of panels that meet at edges where the mesh is not a plain surface: where three or more faces meet, as
// at a skirt or an inner wall, or where two disagree about which side is out.
#pragma once

#include "repair/panels.hpp"
#include "repair/sight.hpp"

namespace sunder::detail {

/// Appends the shells, with their rims and unsorted faces, and sets `Soup::flipped` so that each is wound one way. The
/// rim must be sorted. A two-sided wall that is hidden inside a shell stays in that shell, and has its faces set in
/// `is_inner`.
void grow_shells(const PanelList& panels, std::span<const RimEdge> rim, Soup& soup, const Surveyor& surveyor,
                 Sight& sight, Array<ShellDraft>& shells, std::span<std::uint8_t> is_inner, Memory* scratch);

}  // namespace sunder::detail
