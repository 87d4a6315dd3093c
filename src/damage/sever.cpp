#include "damage/sever.hpp"

#include "damage/wear.hpp"
#include "math/kernels.hpp"

#include <algorithm>
#include <numbers>

namespace sunder::detail {
namespace {

/// The share of a bond that a disc covers, taking the bond for a disc too.
double covered_share(const Bond& bond, const Disc& disc) {
    if (disc.radius == 0) return 1;
    const double own = std::sqrt(std::max(double{bond.area}, 1e-37) / std::numbers::pi);
    const double apart = length(widen(bond.centroid) - widen(disc.center));
    const double ratio = disc.radius / own;
    return std::clamp(std::min((disc.radius + own - apart) / (2 * own), ratio * ratio), 0.0, 1.0);
}

/// For a fragment that a slice did not take. If the plane crosses it, it is on neither side.
Zone side_of(const BodyData& body, Index fragment, const PlaneTree& slice, Memory* scratch) {
    const Piece& piece = body.piece(fragment);
    if (piece.kept) return side_of_kept(body, fragment, slice);
    Array<Sides> sides(piece.solid.points.size(), scratch);
    const Sides seen = classify(piece.solid.points, slice.nodes[0].plane, least_bite, sides);
    if ((seen & side_front) == 0) return Zone::back;
    return (seen & side_back) == 0 ? Zone::front : Zone::bonded;
}

}  // namespace

Zone side_of_kept(const BodyData& body, Index fragment, const PlaneTree& slice) {
    const std::span<const Vec3> points = body.piece(fragment).solid.points;
    const Zone first = slice.zone_at(points[0]);
    if (std::all_of(points.begin(), points.end(), [&](Vec3 point) { return slice.zone_at(point) == first; }))
        return first;

    std::pair<float, Index> strongest{0, no_index};
    body.for_each_bond(fragment, [&](Index bond, Index /*other*/) {
        if (body.is_unbroken(bond)) strongest = std::max(strongest, {body.live_bond(bond).health, bond});
    });
    if (strongest.second == no_index) return first;
    return slice.zone_at(body.baked.subject.space.to_work(widen(body.bond(strongest.second).centroid)));
}

void sever(BodyData& body, const EditRecord& cut, std::span<const Placed> placed, Journal& journal, Memory* scratch) {
    const auto zone_of = [&](Index id) {
        const auto found = std::lower_bound(placed.begin(), placed.end(), Placed{id, Zone{}});
        if (found != placed.end() && found->first == id) return found->second;
        return cut.kind == EditKind::slice ? side_of(body, id, cut.tree, scratch) : Zone::bonded;
    };
    // All is decided before anything breaks, since a kept fragment's side depends on its bonds.
    Array<Index> crossed(scratch);
    for (const Placed& own : placed) {
        if (own.second == Zone::bonded) continue;
        const Zone opposite = own.second == Zone::front ? Zone::back : Zone::front;
        body.for_each_bond(own.first, [&](Index bond, Index other) {
            if (body.is_unbroken(bond) && (own.second == Zone::freed || zone_of(other) == opposite)) {
                crossed.push_back(bond);
            }
        });
    }
    std::sort(crossed.begin(), crossed.end());
    crossed.erase(std::unique(crossed.begin(), crossed.end()), crossed.end());

    for (const Index bond : crossed) {
        const double share = cut.kind == EditKind::slice ? covered_share(body.bond(bond), cut.disc) : 1;
        if (share == 0) continue;
        wear(body, bond, share >= 0.5 ? 1 : share, journal);
        ++journal.outcome().reached;
        if (!body.is_unbroken(bond)) ++journal.outcome().gave_way;
    }
}

}  // namespace sunder::detail
