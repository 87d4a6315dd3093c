// Whether, and where, two solids cross or nearly touch.
#pragma once

#include "geometry/solid.hpp"
#include "math/box.hpp"

#include <optional>

namespace sunder::detail {

/// A solid with its bounds, which a caller that tests many pairs has already.
struct BoundedSolid {
    const Solid& solid;
    Box box;
};

/// Whether their skins come within about `reach` of each other, or one lies inside the other.
bool in_contact(const BoundedSolid& a, const BoundedSolid& b, const ShellTable& table, float reach, Memory* scratch);

struct Contact {
    Vec3 center;
    float area = 0;  ///< An estimate, from how far the contact spreads.
};

std::optional<Contact> find_contact(const BoundedSolid& a, const BoundedSolid& b, const ShellTable& table, float reach,
                                    Memory* scratch);

}  // namespace sunder::detail
