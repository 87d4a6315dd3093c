#pragma once

#include "mesh/draft.hpp"

namespace sunder::detail {

/// Crumples the caps inward, with their rims fixed and never as far as the other side.
///
/// Where caps of two interior slots overlap in one plane, the larger sinks a little even with no relief, so that they
/// cannot flicker. Caps of one slot need not: they have the same normal and UVs, so either looks the same.
void shape_caps(Draft& draft, const Solid& solid, const Subject& subject, float relief, bool for_softening,
                Memory* scratch);

}  // namespace sunder::detail
