#include "body/apply/apply_cut.hpp"

#include "body/apply/channel.hpp"
#include "body/apply/replace.hpp"
#include "body/apply/sever.hpp"
#include "piece/fragments.hpp"

#include <utility>

namespace sunder::detail {
namespace {

/// One carving for each of the edit's fragments. This changes nothing, so the cut can still be refused.
Array<Carving> carve_fragments(const BodyData& body, const EditRecord& cut, Memory* scratch) {
    const ProfileScope profiled(body.profiler, "sunder.carve");
    const CutContext context = body.baked.context(body.memory);
    Array<Carving> carvings(scratch);
    carvings.reserve(cut.fragments.size());
    for (const Index id : cut.fragments) {
        carvings.push_back(carve(body.fragments.piece(id), cut.tree, context, scratch));
    }
    return carvings;
}

Status check_budget_for(const BodyData& body, std::span<const Carving> carvings) {
    std::size_t parent_count = 0;
    std::size_t child_count = 0;
    for (const Carving& carving : carvings) {
        parent_count += carving.is_whole() ? 0U : 1U;
        child_count += carving.shards.components.size();
    }
    return check_budget(body, parent_count, child_count);
}

/// Makes the shards live. They are in no island yet.
Array<Family> add_shards(BodyData& body, const EditRecord& cut, std::span<const Carving> carvings, Memory* scratch) {
    const ProfileScope profiled(body.profiler, "sunder.shards");
    const CutContext context = body.baked.context(body.memory);
    Array<Family> families(scratch);
    for (std::size_t i = 0; i < carvings.size(); ++i) {
        const Carving& carving = carvings[i];
        if (carving.is_whole()) continue;
        const Index parent = cut.fragments[i];
        families.push_back({parent, body.fragments.next_id(), count_of(carving.shards.components), &carving});
        for (Index child = 0; child < carving.shards.components.size(); ++child) {
            Piece piece = carving.shards.make_piece(child, context, scratch);
            piece.parent = parent;
            piece.depth = body.fragments.piece(parent).depth + 1;
            const MassProperties mass = to_model(weigh(piece, body.subject(), scratch), body.space());
            body.fragments.add_shard(std::move(piece), mass, body.fragments.baked_ancestor(parent));
        }
    }
    return families;
}

/// Each fragment that the cut left whole, and each shard, with its zone. They are by ascending id.
Array<FragmentZone> list_zones(const EditRecord& cut, std::span<const Carving> carvings,
                               std::span<const Family> families, Memory* scratch) {
    Array<FragmentZone> zones(scratch);
    for (std::size_t i = 0; i < carvings.size(); ++i) {
        if (carvings[i].is_whole()) zones.emplace_back(cut.fragments[i], carvings[i].whole_zone);
    }
    for (const Family& family : families) {
        for (Index child = 0; child < family.child_count; ++child) {
            zones.emplace_back(family.first_child + child, family.carving->shards.leaves[child].zone);
        }
    }
    return zones;
}

}  // namespace

Result<Index> apply_cut(BodyData& body, const EditRecord& cut, Journal& journal, Memory* scratch) {
    const Array<Carving> carvings = carve_fragments(body, cut, scratch);
    if (const Status status = check_budget_for(body, carvings); !status) return status.error();

    const bool is_bore = cut.kind == EditKind::bore;
    if (is_bore) describe_channel(body, cut, carvings, journal.outcome(), scratch);
    const Index first_shard = body.fragments.next_id();
    const Array<Family> families = add_shards(body, cut, carvings, scratch);
    replace(body, families, &cut.tree, journal, scratch);

    if (is_bore) {
        place_openings(body, first_shard, journal.outcome());
    } else {
        sever(body, cut, list_zones(cut, carvings, families, scratch), journal, scratch);
    }
    return surviving_keeper(body, cut.keeper, families);
}

}  // namespace sunder::detail
