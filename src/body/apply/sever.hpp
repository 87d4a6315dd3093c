// Breaks the bonds that a slice, a burst or a blast severs. This runs after the shards have been made and bonded to
// each other.
#pragma once

#include "body/apply/journal.hpp"

#include <utility>

namespace sunder::detail {

/// A fragment, and the zone of the cut's tree that it lies in.
using FragmentZone = std::pair<Index, Zone>;

/// For a bond that crosses a slice's plane, the fraction of it that the slice's disc covers. For a surface bond that is
/// measured on the smaller of the two fragments' cross-sections. Any other counts as covered if its centroid is within
/// the radius.
double covered_fraction(const BodyData& body, const Bond& bond, const EditRecord& slice, Memory* scratch);

/// Breaks an unbroken bond if `fraction` is a half or more, and otherwise takes that fraction of its full health.
void sever_fraction(BodyData& body, Index bond, double fraction, Journal& journal);

/// `zones` lists, by ascending id, each of the edit's fragments that was left whole, and the shards of the others.
void sever(BodyData& body, const EditRecord& cut, std::span<const FragmentZone> zones, Journal& journal,
           Memory* scratch);

}  // namespace sunder::detail
