// Each fragment that the cut touched lies in one zone of its BSP tree. A burst breaks every bond of a fragment in a
// freed zone, but for those within one cell of glass or brickwork. A slice severs the bonds between its front and its
// back, as far as its disc covers them. A slice through one limb of a posed character is handled in sever_limb.cpp.
#include "body/apply/sever.hpp"

#include "body/apply/rebond.hpp"
#include "body/apply/sever_limb.hpp"
#include "body/apply/wear.hpp"
#include "math/kernels.hpp"
#include "subject/strength.hpp"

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

/// Which of the fragments that a blast or a burst frees stay together.
class FreedClumps {
public:
    FreedClumps(const BodyData& body, const EditRecord& cut, std::span<const FragmentZone> zones,
                std::span<const FragmentLeaf> jointed, Memory* scratch)
        : body_(body), leaves_(scratch) {
        for (const auto& [fragment, zone] : zones) {
            if (zone != Zone::chunk && zone != Zone::freed) continue;
            const auto known = std::ranges::lower_bound(jointed, fragment, {}, &FragmentLeaf::first);
            if (known != jointed.end() && known->first == fragment) {
                if (known->second != no_index) leaves_.push_back(*known);
            } else if (zone == Zone::chunk || is_glassy(body.fragments[fragment].material)) {
                const Vec3 middle = mean_of(body.fragments.piece(fragment).solid.points);
                leaves_.emplace_back(fragment, cut.tree.leaf_at(body.instance_of(fragment).to_whole(middle)));
            }
        }
    }

    /// Whether the bond is within one leaf. Shells that only touch come apart even there.
    bool holds(Index id) const {
        const Bond& bond = body_.bonds[id];
        const auto first = std::ranges::lower_bound(leaves_, static_cast<Index>(bond.a), {}, &FragmentLeaf::first);
        if (bond.kind != BondKind::surface || first == leaves_.end() || FragmentId{first->first} != bond.a)
            return false;
        return std::ranges::binary_search(leaves_, FragmentLeaf{static_cast<Index>(bond.b), first->second});
    }

private:
    const BodyData& body_;
    Array<FragmentLeaf> leaves_;
};

/// The unbroken bonds that the cut severs, ascending. They are all found before any is broken, since a kept fragment's
/// side depends on its bonds.
Array<Index> find_crossed(const BodyData& body, const EditRecord& cut, std::span<const FragmentZone> zones,
                          const FreedClumps& clumps, Memory* scratch) {
    const SliceSides sides(body, cut.tree, zones, scratch);
    Array<Index> crossed(scratch);
    for (const FragmentZone& own : zones) {
        const Zone zone = cut.kind == EditKind::slice ? sides.of(own.first) : own.second;
        if (zone == Zone::bonded) continue;
        const Zone opposite = zone == Zone::front ? Zone::back : Zone::front;
        body.bonds.for_each_unbroken_at(own.first, [&](Index bond, Index other) {
            if (zone == Zone::freed ? !clumps.holds(bond) : sides.of(other) == opposite) crossed.push_back(bond);
        });
    }
    std::sort(crossed.begin(), crossed.end());
    crossed.erase(std::unique(crossed.begin(), crossed.end()), crossed.end());
    return crossed;
}

/// Cuts each chunk off from all else, and from its anchors. Glass that is only freed keeps those.
void free_chunks(BodyData& body, std::span<const FragmentZone> zones, const FreedClumps& clumps, Journal& journal) {
    for (const auto& [fragment, zone] : zones) {
        if (zone != Zone::chunk || body.islands.totals_of_fragment(fragment).anchored_count == 0) continue;
        const Index island = body.islands.of(fragment);
        body.set_anchors(fragment, no_index);
        if (body.islands.totals(island).anchored_count == 0) journal.island_anchoring_changed(island);
    }
    for (const auto& [fragment, zone] : zones) {
        if (zone != Zone::chunk && (zone != Zone::freed || !is_glassy(body.fragments[fragment].material))) continue;
        body.bonds.for_each_unbroken_at(fragment, [&](Index bond, Index /*other*/) {
            if (!clumps.holds(bond)) sever_fraction(body, bond, 1, journal);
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

void sever(BodyData& body, const EditRecord& cut, std::span<const FragmentZone> zones,
           std::span<const FragmentLeaf> jointed, Journal& journal, Memory* scratch) {
    const ProfileScope profiled(body.profiler, "sunder.sever");
    const FreedClumps clumps(body, cut, zones, jointed, scratch);
    if (cut.kind == EditKind::blast) return free_chunks(body, zones, clumps, journal);
    if (!cut.marks.empty()) return sever_limb(body, cut, zones, journal, scratch);
    for (const Index bond : find_crossed(body, cut, zones, clumps, scratch)) {
        const double fraction =
            cut.kind == EditKind::slice ? covered_fraction(body, body.bonds[bond], cut, scratch) : 1;
        sever_fraction(body, bond, fraction, journal);
    }
}

}  // namespace sunder::detail
