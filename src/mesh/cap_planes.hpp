// A solid's caps, measured plane by plane, for comparing with its bonds.
#pragma once

#include "geometry/solid.hpp"
#include "math/aabb.hpp"

#include <cmath>
#include <optional>

namespace sunder::detail {

/// Whether the two are one plane, facing the same way. It errs toward yes.
inline bool may_be_same(const Plane& a, const Plane& b) {
    return length_squared(a.normal - b.normal) < 1e-5F && std::abs(a.offset - b.offset) < 1e-3F;
}

/// All of a solid's caps in one plane, of any shell, but for the walls of holes.
struct CapPlane {
    Plane plane;
    double area = 0;
    double noise = 0;  ///< The area that rounding may account for.
    Aabb box{};
    std::optional<std::uint64_t> sealed_by{};  ///< A key of the caps that were last found to hide it all.
};

/// Empty if it has no cap there.
std::optional<CapPlane> measure_caps_in(const Solid& solid, const Plane& plane);

/// One for each plane that it has caps in.
Array<CapPlane> measure_cap_planes(const Solid& solid, Memory* memory);

}  // namespace sunder::detail
