// Resolving: from what a game asks for to an edit, which names ids, damage and planes in the rest frame.
// None of these changes the body. Each fills `edit`, or fails on input that makes no sense.
#pragma once

#include "body/state/body_data.hpp"

namespace sunder::detail {

Status validate(const StrikeOptions& options);
Status validate(const Harm& harm, const WorkSpace& space);

/// The result is left in `scratch.edit`.
Status resolve_blow(const BodyData& body, IslandId island, const Blow& blow, const StrikeOptions& options,
                    BodyScratch& scratch);

Status resolve_damage(std::span<const BondDamage> list, FragmentId keeper, EditRecord& edit);

/// The cut is in the island's pose, if it has one.
Status resolve_cut(const BodyData& body, IslandId island, const Cut& cut, const CutOptions& options, EditRecord& edit);
Status resolve_bores(const BodyData& body, IslandId island, std::span<const Bore> bores, const CutOptions& options,
                     EditRecord& edit);

/// `passages` gets a bullet's, and is otherwise emptied.
Status resolve_harm(const BodyData& body, IslandId island, const Harm& harm, const CutOptions& options,
                    EditRecord& edit, std::vector<Passage>& passages);
/// Finds a bullet's passages alone.
Status trace_bullet(const BodyData& body, IslandId island, const Bullet& bullet, std::vector<Passage>& passages);

}  // namespace sunder::detail
