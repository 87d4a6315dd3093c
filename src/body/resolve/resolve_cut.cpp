// Where a bullet, a slice or a burst is resolved: it is checked, and then handed to the resolver for an island at rest
// or to the one for a posed island.
#include "body/resolve/bore_targets.hpp"
#include "body/resolve/cut_at_rest.hpp"
#include "body/resolve/posed_cut.hpp"
#include "body/resolve/resolve.hpp"

#include <string>

namespace sunder::detail {

Status resolve_cut(const BodyData& body, IslandId island, const Cut& cut, const CutOptions& options, EditRecord& edit) {
    if (const auto* bore = std::get_if<Bore>(&cut)) return resolve_bores(body, island, {bore, 1}, options, edit);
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

Status resolve_bores(const BodyData& body, IslandId island, std::span<const Bore> bores, const CutOptions& options,
                     EditRecord& edit) {
    const ProfileScope profiled(body.profiler, "sunder.resolve");
    if (Status status = check(body, island); !status) return status;
    if (bores.empty() || bores.size() > max_bores) {
        return Error{ErrorCode::invalid_input, "one call takes from 1 to " + std::to_string(max_bores) +
                                                   " bores, and was given " + std::to_string(bores.size())};
    }
    for (std::size_t i = 0; i < bores.size(); ++i) {
        Status status = validate(bores[i], body.space());
        if (status) continue;
        if (bores.size() == 1) return status;
        return Error{status.error().code, "bore " + std::to_string(i) + ": " + status.error().message};
    }
    edit.start(EditKind::bore, island, options.keeper);
    const ScratchPool::Lease scratch(body.baked.scratch_pool);
    if (body.islands.pose(edit.island).empty()) {
        for (const Bore& bore : bores) {
            add_bore_at_rest(body, bore, edit);
        }
    } else if (Status status = resolve_posed_bores(body, bores, edit, scratch.memory()); !status) {
        return status;
    }
    note_ancestors(body, edit);
    return {};
}

}  // namespace sunder::detail
