#include "body/apply/wounds.hpp"

#include <algorithm>
#include <optional>
#include <tuple>

namespace sunder::detail {
namespace {

bool bleeds(const BodyData& body, FragmentId id) {
    if (!body.fragments.is_live(static_cast<Index>(id))) return false;
    const Fragment& fragment = body.fragments[static_cast<Index>(id)];
    return fragment.material.bleeds && !fragment.kept && fragment.volume > 0;
}

/// The sort key. Wounds with equal keys are identical, so an unstable sort gives the same order on every platform.
auto rank_of(const Wound& wound) {
    return std::tuple{wound.at.x,     wound.at.y,     wound.at.z,     wound.fragment, wound.kind,
                      wound.normal.x, wound.normal.y, wound.normal.z, wound.area};
}

}  // namespace

void list_wounds(const BodyData& body, Outcome& out) {
    const auto add = [&](FragmentId id, Vec3 at, Vec3 normal, float area, WoundKind kind) {
        out.wounds.push_back({at, normal, area, 1, kind, id, IslandId{body.islands.of(static_cast<Index>(id))}});
    };
    for (const LiveBond& bond : out.broken) {
        if (bond.kind == BondKind::tie) continue;
        if (bleeds(body, bond.a)) add(bond.a, bond.centroid, bond.normal, bond.area, WoundKind::severance);
        if (bleeds(body, bond.b)) add(bond.b, bond.centroid, -bond.normal, bond.area, WoundKind::severance);
    }
    for (const Channel& channel : out.channels) {
        for (const std::optional<Hit>* opening : {&channel.entry, &channel.exit}) {
            if (!*opening || !bleeds(body, (*opening)->fragment)) continue;
            add((*opening)->fragment, (*opening)->point, (*opening)->normal, channel.wall_area, WoundKind::channel);
        }
    }
    std::sort(out.wounds.begin(), out.wounds.end(),
              [](const Wound& a, const Wound& b) { return rank_of(a) < rank_of(b); });
}

}  // namespace sunder::detail
