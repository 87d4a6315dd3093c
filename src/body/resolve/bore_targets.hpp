// Which fragments a bore may cross, whether it splits them, and how they are found again if it is applied late.
#pragma once

#include "body/state/body_data.hpp"

namespace sunder::detail {

/// Adds a valid bore, which is in the rest frame, to an edit of a live island.
void add_bore_at_rest(const BodyData& body, const Bore& bore, EditRecord& edit);

/// Adds a prism that cuts only the fragments of one material, and splits none.
EditBore& add_prism(const BodyData& body, const Prism& prism, const Material& material, EditRecord& edit);

/// Whether a bore of this radius, in model units, is wide enough to split its fragments by default.
bool is_wide(const BodyData& body, float radius, const EditBore& bore);

/// Drops each of `fragments`, which are ascending, that unbroken bonds among them do not join to one of `joined`. It
/// adds the others to `joined`.
void keep_joined(const BodyData& body, Array<Index>& joined, Array<Index>& fragments);

/// Adds one that crosses nothing.
void add_missed_bore(const BodyData& body, const Bore& bore, EditRecord& edit);

/// Call it once the bores have their fragments. It notes what `find_targets_again` needs.
void note_ancestors(const BodyData& body, EditRecord& edit);

/// For an edit that was resolved before others were applied. Each of its bores gets the live fragments in its way that
/// have come of those that it was aimed at. A keeper that is gone is dropped. Any other kind of edit stays as it is.
void find_targets_again(const BodyData& body, EditRecord& edit);

}  // namespace sunder::detail
