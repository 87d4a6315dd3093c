// From what a game asks for to an edit. Each fills `BodyData::record`, and changes nothing else.
#pragma once

#include "body/state/body_data.hpp"

namespace sunder::detail {

Status resolve(const BodyData& body, IslandId island, const Blow& blow, const StrikeOptions& options);
Status resolve(const BodyData& body, std::span<const BondDamage> list, FragmentId keeper);
Status resolve(const BodyData& body, IslandId island, const Cut& cut, const CutOptions& options);

}  // namespace sunder::detail
