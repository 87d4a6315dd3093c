// Making a hole: the Boolean difference of a solid and a convex shape, by the plane cutter.
#pragma once

#include "geometry/solid.hpp"

#include <optional>

namespace sunder::detail {

/// Both are closed by construction, whatever the rounding. Either may be in several parts, and `rest` may be empty.
struct Subtraction {
    Solid rest;  ///< Its new caps are of `CapKind::hole`.
    Solid plug;  ///< Its new caps are of `CapKind::bore`.
    /// The hole's wall is in one piece. Every part of the rest touches it, so a solid that was connected still is.
    bool has_one_wall = false;
};

/// Takes out all that lies behind every one of at most 32 planes. A plane that would take no more than `min_thickness`
/// off the plug is passed over. Empty if there is no plug thicker than that. The result is in scratch memory.
std::optional<Subtraction> subtract(const Solid& solid, const ShellTable& table, std::span<const Plane> planes,
                                    float min_thickness, Memory* scratch);

}  // namespace sunder::detail
