#include "fracture/limbs.hpp"

#include "geometry/influence_sums.hpp"
#include "piece/separate.hpp"

#include <algorithm>
#include <iterator>
#include <map>

namespace sunder::detail {
namespace {

/// The joint that has the largest weight at the most points. The lowest wins a tie.
std::uint16_t commonest_joint(const Solid& solid, Memory* scratch) {
    std::pmr::map<std::uint16_t, Index> counts(scratch);
    for (const Influence& influence : solid.influences) {
        ++counts[main_joint(influence)];
    }
    const auto has_fewer = [](const auto& a, const auto& b) { return a.second < b.second; };
    return counts.empty() ? no_joint : std::max_element(counts.begin(), counts.end(), has_fewer)->first;
}

}  // namespace

Array<Component> separate_limbs(const Solid& whole, Subject& subject, const CutContext& context, Memory* scratch) {
    constexpr Index max_roots_per_limb = 8;
    const ShellTable table = subject.table();
    std::pmr::map<std::uint16_t, Index> limb_of_joint(scratch);
    Array<Index> limb_of_shell(scratch);
    for (const Solid& shell : split_by_shell(whole, table, scratch)) {
        const Index next = count_of(limb_of_joint);
        const Index limb = limb_of_joint.try_emplace(commonest_joint(shell, scratch), next).first->second;
        // Shells of different clusters are never tested for contact, so none of the clusters found will span limbs.
        if (!shell.empty()) subject.shells[limb_of_shell.size()].cluster = limb;
        limb_of_shell.push_back(limb);
    }
    find_clusters(whole, subject, scratch);

    Array<Component> roots(scratch);
    for (Solid& limb : split_by_shell(whole, table, limb_of_shell, count_of(limb_of_joint), scratch)) {
        if (limb.empty()) continue;
        Separation separation = separate(std::move(limb), max_roots_per_limb, context, scratch);
        std::move(separation.components.begin(), separation.components.end(), std::back_inserter(roots));
    }
    return roots;
}

}  // namespace sunder::detail
