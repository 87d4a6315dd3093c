// Telling apart what a cut has freed.
#pragma once

#include "piece/piece.hpp"

namespace sunder::detail {

struct Separation {
    Array<Component> components;  ///< By lowest source triangle. Empty if the solid was only dust.
    /// Parts that a cut freed, but that had to stay with another to keep within the count.
    Index held_count = 0;
};

/// Parts that neither touch nor cross become separate components, at most `max_components` of them.
/// Small parts that were loose in the source already go with the nearest component.
Separation separate(Solid&& solid, Index max_components, const CutContext& context, Memory* scratch);

/// The same, and much quicker, for a solid that is known to be connected.
Separation as_one_component(Solid&& solid, Index max_components, const CutContext& context, Memory* scratch);

/// Whether a half of a connected solid is surely connected too, by its new cap alone.
bool stays_connected(const Solid& half, const ShellTable& table, Memory* scratch);

/// Sets `Shell::cluster` for the shells of `solid`.
void find_clusters(const Solid& solid, Subject& subject, Memory* scratch);

}  // namespace sunder::detail
