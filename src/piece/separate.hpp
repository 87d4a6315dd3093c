// Splits the result of a cut into the components that are physically apart, each of which becomes a piece.
#pragma once

#include "piece/piece.hpp"

namespace sunder::detail {

struct Separation {
    Array<Component> components;  ///< By lowest source triangle. Empty if the solid was only rounding debris.
    /// How many components the cut freed that had to stay with another, to keep within `max_components`.
    Index held_count = 0;
};

/// Connected parts of the solid that neither touch nor cross become separate components, up to `max_components` of
/// them. Small ones that were already loose in the source go with the nearest component.
Separation separate(Solid&& solid, Index max_components, const CutContext& context, Memory* scratch);

/// The same, and much quicker, for a solid that is known to be connected.
Separation as_one_component(Solid&& solid, Index max_components, const CutContext& context, Memory* scratch);

/// Whether a half of a connected solid is certainly connected too, judging only by its new cap.
bool stays_connected(const Solid& half, const ShellTable& table, Memory* scratch);

/// Sets `Shell::cluster` for the shells of `solid`, so that shells which touch have the same one.
void find_clusters(const Solid& solid, Subject& subject, Memory* scratch);

}  // namespace sunder::detail
