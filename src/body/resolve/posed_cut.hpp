// From a cut in posed space to an edit at rest. Each call fills `BodyData::record`, and changes nothing else.
#pragma once

#include "body/pose/posed_skin.hpp"

namespace sunder::detail {

/// As `resolve`, but in the island's pose if it has one.
Status resolve_posed(const BodyData& body, IslandId island, const Cut& cut, const CutOptions& options);

/// The record must hold the same slice, resolved as if at rest, and with no fragments.
void resolve_posed_slice(const BodyData& body, const PosedSkin& skin, const Slice& slice, Memory* scratch);

}  // namespace sunder::detail
