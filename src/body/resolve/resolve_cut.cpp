// Where a bullet, a slice or a burst is resolved: it is checked, and then handed to the resolver for an island at rest
// or to the one for a posed island.
#include "body/resolve/cut_at_rest.hpp"
#include "body/resolve/posed_cut.hpp"
#include "body/resolve/resolve.hpp"

namespace sunder::detail {

Status resolve_cut(const BodyData& body, IslandId island, const Cut& cut, const CutOptions& options, EditRecord& edit) {
    const ProfileScope profiled(body.profiler, "sunder.resolve");
    if (Status status = check(body, island); !status) return status;
    if (Status status = validate(cut, body.space()); !status) return status;

    // Until a resolver makes it a cut, the edit is a miss: damage to no bond.
    edit.start(EditKind::damage, island, options.keeper);
    const ScratchPool::Lease scratch(body.baked.scratch_pool);
    if (!body.islands.pose(edit.island).empty()) return resolve_posed_cut(body, cut, edit, scratch.memory());
    resolve_cut_at_rest(body, cut, edit, scratch.memory());
    return {};
}

}  // namespace sunder::detail
