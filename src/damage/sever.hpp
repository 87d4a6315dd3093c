// Which bonds a slice or a burst breaks, once its fragments are cut.
#pragma once

#include "damage/journal.hpp"

namespace sunder::detail {

/// A fragment, and the zone of the cut's tree that it lies in.
using Placed = std::pair<Index, Zone>;

/// `placed` is by rising id, and has each fragment that the cut took, or else its children.
void sever(BodyData& body, const EditRecord& cut, std::span<const Placed> placed, Journal& journal, Memory* scratch);

}  // namespace sunder::detail
