#include "objects.hpp"

#include <map>

using namespace sunder;
using namespace sunder::c;

sunder_status sunder_find_islands(const sunder_fragment_id* fragments, uint32_t fragment_count,
                                  const sunder_bond* bonds, uint32_t bond_count, uint32_t* groups) {
    return guarded([&] {
        const std::span<const FragmentId> ids = span_of<FragmentId>(fragments, fragment_count, "fragments");
        if (fragment_count > 0) required(groups, "groups");
        const auto plain_bond = [](const sunder_bond* bond) { return Bond{FragmentId{bond->a}, FragmentId{bond->b}}; };
        const auto islands = value_of(find_islands(ids, read_each(bonds, bond_count, "bonds", plain_bond)));

        std::map<FragmentId, std::uint32_t> group_of;
        for (std::uint32_t group = 0; group < islands.size(); ++group) {
            for (const FragmentId id : islands[group]) {
                group_of[id] = group;
            }
        }
        std::transform(ids.begin(), ids.end(), groups, [&](FragmentId id) { return group_of[id]; });
    });
}
