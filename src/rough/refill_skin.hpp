// Gives a fragment the skin that lies within its rim, once that rim has slid over the subject's surface.
#pragma once

#include "rough/skin_rim.hpp"

namespace sunder::detail {

struct RimChange {
    std::span<const SkinRimEdge> before;  ///< As `find_rim` gives it.
    std::span<const SkinRimEdge> after;
};

/// Fills `Draft::skin` and `whole` with the solid's skin as the change leaves it. Returns false if it cannot make skin
/// whose boundary is exactly the new rim.
bool refill_skin(const RimChange& rim, const SkinMesh& mesh, SkinPoints& points, Draft& draft,
                 PlainArray<Triangle>& whole, Memory* scratch);

}  // namespace sunder::detail
