// Each fragment that the cut touched lies in one zone of its BSP tree. A burst breaks every bond of a fragment in a
// freed zone. A slice severs the bonds between its front and its back, as far as its disc covers them. A slice through
// one limb of a posed character is handled in sever_limb.cpp.
#include "body/apply/sever.hpp"

#include "body/apply/rebond.hpp"
#include "body/apply/sever_limb.hpp"
#include "body/apply/wear.hpp"
#include "math/kernels.hpp"

#include <algorithm>
#include <tuple>
#include "body/query/bonding.hpp"

namespace sunder::detail {
namespace {

/// Which side of a slice each fragment is on.
class SliceSides {
public:
    SliceSides(const BodyData& body, const BspTree& slice, std::span<const FragmentZone> zones, Memory* scratch)
        : body_(body), slice_(slice), zones_(zones), scratch_(scratch) {}

    /// `Zone::bonded` for one that the plane crosses but the slice left whole.
    Zone of(Index fragment) const {
        const Zone zone = side_by_position(fragment);
        if (zone != Zone::bonded || !body_.fragments.piece(fragment).kept) return zone;

        // A kept fragment cannot be cut, so it goes to the side of its healthiest bond or, with none, of its centre.
        std::tuple<float, Index, Zone> strongest{
            0, 0, slice_.zone_at(body_.instance_of(fragment).to_whole(body_.fragments.piece(fragment).cell.center()))};
        body_.bonds.for_each_unbroken_at(fragment, [&](Index bond, Index other) {
            const Zone side = side_by_position(other);
            if (side != Zone::bonded) strongest = std::max(strongest, {body_.live_bond(bond).health, bond, side});
        });
        return std::get<Zone>(strongest);
    }

private:
    /// The zone that the cut gave it or, for a kept fragment or one that the cut did not touch, the side that its
    /// vertices are on.
    Zone side_by_position(Index fragment) const {
        const Piece& piece = body_.fragments.piece(fragment);
        const auto found = std::lower_bound(zones_.begin(), zones_.end(), FragmentZone{fragment, Zone{}});
        if (found != zones_.end() && found->first == fragment && !piece.kept) return found->second;

        Array<Sides> sides(piece.solid.points.size(), scratch_);
        const Sides seen = classify(piece.solid.points, body_.instance_of(fragment).from_whole(slice_.nodes[0].plane),
                                    slice_.min_thickness(), sides);
        if ((seen & side_front) == 0) return Zone::back;
        return (seen & side_back) == 0 ? Zone::front : Zone::bonded;
    }

    const BodyData& body_;
    const BspTree& slice_;
    std::span<const FragmentZone> zones_;
    Memory* scratch_;
};

/// The unbroken bonds that the cut severs, ascending. They are all found before any is broken, since a kept fragment's
/// side depends on its bonds.
Array<Index> find_crossed(const BodyData& body, const EditRecord& cut, std::span<const FragmentZone> zones,
                          Memory* scratch) {
    const SliceSides sides(body, cut.tree, zones, scratch);
    Array<Index> crossed(scratch);
    for (const FragmentZone& own : zones) {
        const Zone zone = cut.kind == EditKind::slice ? sides.of(own.first) : own.second;
        if (zone == Zone::bonded) continue;
        const Zone opposite = zone == Zone::front ? Zone::back : Zone::front;
        body.bonds.for_each_unbroken_at(own.first, [&](Index bond, Index other) {
            if (zone == Zone::freed || sides.of(other) == opposite) crossed.push_back(bond);
        });
    }
    std::sort(crossed.begin(), crossed.end());
    crossed.erase(std::unique(crossed.begin(), crossed.end()), crossed.end());
    return crossed;
}

/// Cuts each chunk off from all else. Within one, shells that only touch come apart too.
void free_chunks(BodyData& body, const BspTree& tree, std::span<const FragmentZone> zones, Journal& journal,
                 Memory* scratch) {
    Array<std::pair<Index, Index>> leaves(scratch);
    for (const auto& [fragment, zone] : zones) {
        if (zone != Zone::chunk) continue;
        const Vec3 middle = mean_of(body.fragments.piece(fragment).solid.points);
        leaves.emplace_back(fragment, tree.leaf_at(body.instance_of(fragment).to_whole(middle)));
        const Index island = body.islands.of(fragment);
        if (body.islands.totals_of_fragment(fragment).anchored_count == 0) continue;
        body.set_anchors(fragment, no_index);
        if (body.islands.totals(island).anchored_count == 0) journal.island_anchoring_changed(island);
    }
    for (const std::pair<Index, Index>& own : leaves) {
        body.bonds.for_each_unbroken_at(own.first, [&](Index bond, Index other) {
            const bool is_inside = std::ranges::binary_search(leaves, std::pair{other, own.second});
            if (!is_inside || body.bonds[bond].kind != BondKind::surface) sever_fraction(body, bond, 1, journal);
        });
    }
}

}  // namespace

double covered_fraction(const BodyData& body, const Bond& bond, const EditRecord& slice, Memory* scratch) {
    if (slice.disc.radius == 0) return 1;
    const Instance& instance = body.instance_of(static_cast<Index>(bond.a));
    const Subject& subject = instance.subject;
    const double radius = slice.disc.radius / subject.space.scale;
    const double by_centroid = length(widen(bond.centroid) - widen(slice.disc.center)) <= slice.disc.radius ? 1 : 0;
    const Vec3 center = subject.space.to_work(widen(slice.disc.center));
    // Past this many work units, floats are too coarse to clip a cross-section by the disc.
    constexpr double too_coarse = 1e4;
    if (bond.kind != BondKind::surface || radius + length(widen(center)) > too_coarse) return by_centroid;

    const auto section_of = [&](FragmentId end) {
        return bondable_of(body, static_cast<Index>(end), scratch)
            .facets.section_in(instance.from_whole(slice.tree.nodes[0].plane), center, static_cast<float>(radius),
                               subject, scratch);
    };
    const Facets::Section first = section_of(bond.a);
    const Facets::Section second = section_of(bond.b);
    const Facets::Section smaller = first.area <= second.area ? first : second;
    return smaller.area > 0 ? smaller.covered / smaller.area : by_centroid;
}

void sever_fraction(BodyData& body, Index bond, double fraction, Journal& journal) {
    constexpr double rounding = 1e-6;
    if (fraction < rounding) return;
    wear(body, bond, fraction >= 0.5 ? 1 : fraction, journal);
    ++journal.outcome().reached;
    if (!body.bonds.is_unbroken(bond)) ++journal.outcome().gave_way;
}

void sever(BodyData& body, const EditRecord& cut, std::span<const FragmentZone> zones, Journal& journal,
           Memory* scratch) {
    const ProfileScope profiled(body.profiler, "sunder.sever");
    if (cut.kind == EditKind::blast) return free_chunks(body, cut.tree, zones, journal, scratch);
    if (!cut.marks.empty()) return sever_limb(body, cut, zones, journal, scratch);
    for (const Index bond : find_crossed(body, cut, zones, scratch)) {
        const double fraction =
            cut.kind == EditKind::slice ? covered_fraction(body, body.bonds[bond], cut, scratch) : 1;
        sever_fraction(body, bond, fraction, journal);
    }
}

}  // namespace sunder::detail
