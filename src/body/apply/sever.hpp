// Breaks the bonds that a slice, a burst or a blast severs. This runs after the shards have been made and bonded to
// each other.
#pragma once

#include "body/apply/journal.hpp"

#include <utility>

namespace sunder::detail {

/// A fragment, and the zone of the cut's tree that it lies in.
using FragmentZone = std::pair<Index, Zone>;
/// A fragment, and the leaf of that tree that it comes free with. It is `no_index` for one that comes free alone.
using FragmentLeaf = std::pair<Index, Index>;

/// For a bond that crosses a slice's plane, the fraction of it that the slice's disc covers. For a surface bond that is
/// measured on the smaller of the two fragments' cross-sections. Any other counts as covered if its centroid is within
/// the radius.
double covered_fraction(const BodyData& body, const Bond& bond, const EditRecord& slice, Memory* scratch);

/// Breaks an unbroken bond if `fraction` is a half or more, and otherwise takes that fraction of its full health.
void sever_fraction(BodyData& body, Index bond, double fraction, Journal& journal);

/// `zones` lists, by ascending id, each of the edit's fragments that was left whole, and the shards of the others.
/// `jointed` lists, in the same order, those whose leaves cannot be told from where they are.
void sever(BodyData& body, const EditRecord& cut, std::span<const FragmentZone> zones,
           std::span<const FragmentLeaf> jointed, Journal& journal, Memory* scratch);

}  // namespace sunder::detail
