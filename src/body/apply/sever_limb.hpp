// Breaks the bonds for a slice through one limb of a posed character. At rest its plane may cross other limbs too, so
// the sides cannot be told from the plane alone.
#pragma once

#include "body/apply/sever.hpp"

namespace sunder::detail {

/// Severs the cross-sections that the edit marks. If that goes right through the limb, the contacts and ties between
/// the two sides break too. The marked fragments of each side are then tied together, so that a sleeve stays on its
/// half of the arm.
void sever_limb(BodyData& body, const EditRecord& cut, std::span<const FragmentZone> zones, Journal& journal,
                Memory* scratch);

}  // namespace sunder::detail
