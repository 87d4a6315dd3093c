// Relief: displaces flat caps with noise, so that they look like broken surfaces. It changes only the render mesh.
#pragma once

#include "mesh/draft.hpp"

namespace sunder::detail {

/// Roughness takes its place.
inline float relief_of(const Style& style) {
    return style.roughness > 0 ? 0 : style.relief;
}

/// Where caps of two interior slots overlap in one plane, the larger sinks a little, to prevent z-fighting. Caps of one
/// slot need not: they have the same normal and UVs, so either looks the same. This gives each cap's depth.
Array<float> find_sinks(const Solid& solid, const Subject& subject, Memory* scratch);

/// Dents the caps inward, with their rims fixed, and never as far as the other side of the fragment. They sink even
/// with no relief. With `for_softening`, large caps are retriangulated even if they are not dented.
void shape_caps(Draft& draft, const Solid& solid, const Subject& subject, float relief, bool for_softening,
                Memory* scratch);

}  // namespace sunder::detail
