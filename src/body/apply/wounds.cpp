#include "body/apply/wounds.hpp"

#include <algorithm>
#include <optional>
#include <tuple>

namespace sunder::detail {
namespace {

void add_if_bleeding(const BodyData& body, Wound wound, std::vector<Wound>& wounds) {
    const auto id = static_cast<Index>(wound.fragment);
    if (!body.fragments.is_live(id)) return;
    const Fragment& fragment = body.fragments[id];
    if (!fragment.material.bleeds || fragment.kept || fragment.volume <= 0) return;
    wound.island = IslandId{body.islands.of(id)};
    wounds.push_back(wound);
}

/// The sort key. Wounds with equal keys are identical, so an unstable sort gives the same order on every platform.
auto rank_of(const Wound& wound) {
    return std::tuple{wound.at.x,     wound.at.y,     wound.at.z,     wound.fragment, wound.kind,
                      wound.normal.x, wound.normal.y, wound.normal.z, wound.area};
}

}  // namespace

void list_wounds(const BodyData& body, Outcome& out) {
    for (const LiveBond& bond : out.broken) {
        if (bond.kind == BondKind::tie) continue;
        add_if_bleeding(body, {bond.centroid, bond.normal, bond.area, 1, WoundKind::severance, bond.a}, out.wounds);
        add_if_bleeding(body, {bond.centroid, -bond.normal, bond.area, 1, WoundKind::severance, bond.b}, out.wounds);
    }
    for (const std::optional<Hit>& opening : {out.entry, out.exit}) {
        if (!opening) continue;
        const Wound wound{opening->point, opening->normal, out.wall_area, 1, WoundKind::channel, opening->fragment};
        add_if_bleeding(body, wound, out.wounds);
    }
    std::sort(out.wounds.begin(), out.wounds.end(),
              [](const Wound& a, const Wound& b) { return rank_of(a) < rank_of(b); });
}

}  // namespace sunder::detail
