// Which bonds a slice through one limb breaks, once its fragments are cut.
#pragma once

#include "body/apply/sever.hpp"

namespace sunder::detail {

/// Severs the marked sections. If that goes right through, whatever else joins the two sides breaks too, and each side
/// is tied into one, so that a sleeve stays on its half of the arm.
void sever_limb(BodyData& body, const EditRecord& cut, std::span<const FragmentZone> zones, Journal& journal,
                Memory* scratch);

}  // namespace sunder::detail
