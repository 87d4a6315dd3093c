#pragma once

#include "geometry/solid.hpp"

namespace sunder::detail {

/// The volume of the union of a solid's shells over the sum of their volumes: under 1 where they overlap.
/// It is an estimate, from a grid of parallel rays.
double filled_share(const Solid& solid, const ShellTable& table, Memory* scratch);

}  // namespace sunder::detail
