#include "damage/cap_covers.hpp"

#include "bake/shared_surface.hpp"
#include "math/buckets.hpp"

#include <algorithm>

namespace sunder::detail {
namespace {

/// The places in `members` of those after `own` that it has a bond with, broken or not, rising.
void find_later_neighbours(const BodyData& body, std::span<const Index> members, Index own, Array<Index>& found) {
    found.clear();
    body.for_each_bond(members[own], [&](Index /*bond*/, Index other) {
        const auto place = std::lower_bound(members.begin() + own, members.end(), other);
        if (place != members.end() && *place == other) found.push_back(static_cast<Index>(place - members.begin()));
    });
    std::sort(found.begin(), found.end());
}

}  // namespace

CapCovers::CapCovers(const BodyData& body, std::span<const Index> members, Memory* scratch)
    : first_caps_(scratch), first_covers_(scratch), covers_(scratch) {
    const Subject& subject = body.baked.subject;
    const auto solid_of = [&](Index member) -> const Solid& { return body.piece(members[member]).solid; };
    Array<Facets> facets(scratch);
    facets.reserve(members.size());
    Index cap_count = 0;
    for (Index member = 0; member < members.size(); ++member) {
        facets.emplace_back(solid_of(member), std::span<const Plane>(), subject, scratch);
        first_caps_.push_back(cap_count);
        cap_count += count_of(solid_of(member).caps);
    }

    Array<Cover> found(scratch);
    Array<Index> covered(scratch);
    Array<Index> neighbours(scratch);
    for (Index own = 0; own < members.size(); ++own) {
        find_later_neighbours(body, members, own, neighbours);
        for (const Index other : neighbours) {
            for (const auto& [mine, theirs, area] : facets[own].caps_meeting(facets[other], subject, scratch)) {
                covered.insert(covered.end(), {first_caps_[own] + mine, first_caps_[other] + theirs});
                found.insert(found.end(), {{&solid_of(other), theirs, area}, {&solid_of(own), mine, area}});
            }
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
