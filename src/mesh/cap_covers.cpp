#include "mesh/cap_covers.hpp"

#include "base/buckets.hpp"
#include "piece/shared_surface.hpp"

#include <cassert>

namespace sunder::detail {

CapCovers::CapCovers(std::span<const Solid* const> members, std::span<const Edge> neighbours, const Subject& subject,
                     Memory* scratch)
    : first_caps_(scratch), first_covers_(scratch), covers_(scratch) {
    Array<Facets> facets(scratch);
    facets.reserve(members.size());
    Index cap_count = 0;
    for (const Solid* member : members) {
        facets.emplace_back(*member, std::span<const Plane>(), subject, scratch);
        first_caps_.push_back(cap_count);
        cap_count += count_of(member->caps);
    }

    Array<Cover> found(scratch);
    Array<Index> covered(scratch);
    for (const auto [own, other] : neighbours) {
        assert(own < members.size() && other < members.size());
        for (const auto& [mine, theirs, area] : facets[own].caps_meeting(facets[other], subject, scratch)) {
            covered.insert(covered.end(), {first_caps_[own] + mine, first_caps_[other] + theirs});
            found.insert(found.end(), {{members[other], theirs, area}, {members[own], mine, area}});
        }
    }

    const Buckets by_cap(covered, cap_count, scratch);
    covers_.reserve(found.size());
    first_covers_.reserve(cap_count + 1);
    first_covers_.push_back(0);
    for (Index cap = 0; cap < cap_count; ++cap) {
        for (const Index cover : by_cap[cap]) {
            covers_.push_back(found[cover]);
        }
        first_covers_.push_back(count_of(covers_));
    }
}

}  // namespace sunder::detail
