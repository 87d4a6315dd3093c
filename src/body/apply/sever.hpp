// Which bonds a slice or a burst breaks, once its fragments are cut.
#pragma once

#include "body/apply/journal.hpp"

namespace sunder::detail {

/// A fragment, and the zone of the cut's tree that it lies in.
using FragmentZone = std::pair<Index, Zone>;

/// How much of a bond across a slice its disc covers, going by the smaller of the two fragments' sections.
double covered_fraction(const BodyData& body, const Bond& bond, const EditRecord& slice, Memory* scratch);

/// Breaks an unbroken bond that is covered by half or more, and wears any other by that share.
void sever_fraction(BodyData& body, Index bond, double fraction, Journal& journal);

/// `zones` is by ascending id, and has each fragment that the cut took, or else its children.
void sever(BodyData& body, const EditRecord& cut, std::span<const FragmentZone> zones, Journal& journal,
           Memory* scratch);

}  // namespace sunder::detail
