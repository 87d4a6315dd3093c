// Sheets that share no edge can still seal off a room, as walls do that cross each other or stop just short.
#pragma once

#include "repair/sight.hpp"

namespace sunder::detail {

/// Appends convex shells, made of patches alone, that fill such rooms to just under the sheets. They may overlap.
void fill_rooms(Array<ShellDraft>& shells, Soup& soup, Sight& sight, Memory* scratch);

}  // namespace sunder::detail
