// From a cut in posed space to an edit at rest. The cut is aimed at the posed skin, and taken back to the rest frame by
// the inverse of the skinning where it hits. So peers apply the edit without knowing the pose.
#pragma once

#include "body/pose/posed_skin.hpp"

namespace sunder::detail {

// For each, the cut must be valid, and `EditRecord::start` must just have been called with a posed island. After a
// miss, the edit changes nothing.

/// Fails if the pose scales the cut to a size that is not valid.
Status resolve_posed_cut(const BodyData& body, const Cut& cut, EditRecord& edit, Memory* scratch);
Status resolve_posed_bores(const BodyData& body, std::span<const Bore> bores, EditRecord& edit, Memory* scratch);

/// A slice that passes through a gap, and crosses only a tie or a contact, becomes damage that breaks that bond.
void resolve_posed_slice(const BodyData& body, const PosedSkin& skin, const Slice& slice, EditRecord& edit,
                         Memory* scratch);

}  // namespace sunder::detail
