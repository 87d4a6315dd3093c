#include "body/apply/apply_cut.hpp"

#include "body/apply/carve_at_joints.hpp"
#include "body/apply/replace.hpp"
#include "body/apply/sever.hpp"

#include <algorithm>
#include <utility>

namespace sunder::detail {
namespace {

/// For each of the edit's fragments.
struct Carvings {
    Array<Carving> all;
    Array<Array<Index>> leaves;  ///< As `JointedCarving` has them, or none if it was cut by the edit's own planes.
};

/// This changes nothing, so the cut can still be refused.
Carvings carve_fragments(const BodyData& body, const EditRecord& cut, Memory* scratch) {
    const ProfileScope profiled(body.profiler, "sunder.carve");

    Carvings carvings{Array<Carving>(scratch), Array<Array<Index>>(cut.fragments.size(), scratch)};
    carvings.all.reserve(cut.fragments.size());
    for (const Index id : cut.fragments) {
        if (std::optional<JointedCarving> jointed = carve_at_joints(body, id, cut, scratch)) {
            carvings.leaves[carvings.all.size()] = std::move(jointed->leaves);
            carvings.all.push_back(std::move(jointed->carving));
            continue;
        }
        const Instance& instance = body.instance_of(id);
        carvings.all.push_back(carve(body.fragments.piece(id), instance.own_tree(cut.tree, scratch),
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

/// Of those that were cut at their joints. They are by ascending id.
Array<FragmentLeaf> list_leaves(const EditRecord& cut, const Carvings& carvings, std::span<const Family> families,
                                Memory* scratch) {
    Array<FragmentLeaf> leaves(scratch);
    for (std::size_t i = 0; i < cut.fragments.size(); ++i) {
        const Family* family = find_family(families, cut.fragments[i]);
        Index id = family != nullptr ? family->first_child : cut.fragments[i];
        for (const Index leaf : carvings.leaves[i]) {
            leaves.emplace_back(id++, leaf);
        }
    }
    std::sort(leaves.begin(), leaves.end());
    return leaves;
}

}  // namespace

Result<Index> apply_cut(BodyData& body, const EditRecord& cut, Journal& journal, Memory* scratch) {
    const Carvings carvings = carve_fragments(body, cut, scratch);
    Array<Family> families = list_families(cut, carvings.all, scratch);
    if (const Status status = check_budget(body, families); !status) return status.error();

    add_shards(body, families, scratch);
    replace(body, families, {.tree = &cut.tree, .breaking = cut.losses}, journal, scratch);
    for (const Loss& loss : cut.losses) {
        if (body.bonds.is_unbroken(loss.bond)) sever_fraction(body, loss.bond, 1, journal);
    }
    sever(body, cut, list_zones(cut, carvings.all, families, scratch), list_leaves(cut, carvings, families, scratch),
          journal, scratch);
    return surviving_keeper(body, cut.keeper, families);
}

}  // namespace sunder::detail
