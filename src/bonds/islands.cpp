// The public `find_islands`: the connected components of a bond graph, by union-find.
#include <sunder/bond.hpp>

#include "base/disjoint_sets.hpp"

#include <algorithm>
#include <string>

namespace sunder {

Result<std::vector<std::vector<FragmentId>>> find_islands(std::span<const FragmentId> fragments,
                                                          std::span<const Bond> bonds) {
    using detail::Index;
    std::vector<FragmentId> sorted(fragments.begin(), fragments.end());
    std::sort(sorted.begin(), sorted.end());
    sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
    const auto place_of = [&](FragmentId id) {
        const auto found = std::lower_bound(sorted.begin(), sorted.end(), id);
        return found != sorted.end() && *found == id ? static_cast<Index>(found - sorted.begin()) : detail::no_index;
    };

    detail::DisjointSets sets(detail::count_of(sorted), std::pmr::get_default_resource());
    for (const Bond& bond : bonds) {
        for (const FragmentId end : {bond.a, bond.b}) {
            if (place_of(end) != detail::no_index) continue;
            const std::string id = std::to_string(static_cast<Index>(end));
            return Error{ErrorCode::unknown_id, "a bond names fragment " + id + ", which is not among those given"};
        }
        sets.join(place_of(bond.a), place_of(bond.b));
    }

    detail::Array<Index> labels;
    std::vector<std::vector<FragmentId>> islands(sets.label(labels));
    for (std::size_t place = 0; place < sorted.size(); ++place) {
        islands[labels[place]].push_back(sorted[place]);
    }
    return islands;
}

}  // namespace sunder
