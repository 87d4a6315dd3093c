#include "body/apply/apply_cut.hpp"

#include "body/apply/replace.hpp"
#include "body/apply/sever.hpp"

#include <utility>

namespace sunder::detail {
namespace {

/// One carving for each of the edit's fragments. This changes nothing, so the cut can still be refused.
Array<Carving> carve_fragments(const BodyData& body, const EditRecord& cut, Memory* scratch) {
    const ProfileScope profiled(body.profiler, "sunder.carve");

    Array<Carving> carvings(scratch);
    carvings.reserve(cut.fragments.size());
    for (const Index id : cut.fragments) {
        const Instance& instance = body.instance_of(id);
        carvings.push_back(carve(body.fragments.piece(id), instance.own_tree(cut.tree, scratch),
                                 instance.context(body.memory), scratch));
    }
    return carvings;
}

/// One for each fragment that the cut did not leave whole.
Array<Family> list_families(const EditRecord& cut, std::span<const Carving> carvings, Memory* scratch) {
    Array<Family> families(scratch);
    for (std::size_t i = 0; i < carvings.size(); ++i) {
        if (!carvings[i].is_whole()) families.push_back(Family::of(cut.fragments[i], carvings[i]));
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
    Array<Family> families = list_families(cut, carvings, scratch);
    if (const Status status = check_budget(body, families); !status) return status.error();

    add_shards(body, families, scratch);
    replace(body, families, {.tree = &cut.tree, .breaking = cut.losses}, journal, scratch);
    for (const Loss& loss : cut.losses) {
        if (body.bonds.is_unbroken(loss.bond)) sever_fraction(body, loss.bond, 1, journal);
    }
    sever(body, cut, list_zones(cut, carvings, families, scratch), journal, scratch);
    return surviving_keeper(body, cut.keeper, families);
}

}  // namespace sunder::detail
