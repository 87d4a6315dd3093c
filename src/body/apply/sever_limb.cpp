// The fragments that have one of the edit's marks on them start the two sides, and the surface bonds between those are
// severed. Then, as in Kruskal's algorithm, the island's other bonds are taken from the firmest to the weakest, and
// each merges two sets in a union-find. A contact or a tie that would merge the front with the back is broken instead.
// If a surface bond would, flesh still joins the two sides, so the limb stays on and nothing more breaks.
#include "body/apply/sever_limb.hpp"

#include "base/disjoint_sets.hpp"
#include "body/pose/posed_places.hpp"
#include "bonds/limb_bonds.hpp"
#include "geometry/influence_sums.hpp"

#include <algorithm>
#include <tuple>

namespace sunder::detail {
namespace {

class LimbSeverer {
public:
    LimbSeverer(BodyData& body, const EditRecord& cut, Journal& journal, Memory* scratch)
        : body_(body),
          cut_(cut),
          journal_(journal),
          scratch_(scratch),
          members_(body.islands.members(cut.island, scratch)),
          marked_(scratch),
          sets_(count_of(members_), scratch),
          sides_(members_.size(), Zone::bonded, scratch) {}

    void sever(std::span<const FragmentZone> zones) {
        for (const auto& [id, zone] : zones) {
            if (body_.fragments.piece(id).kept || !is_marked(id)) continue;
            marked_.emplace_back(id, zone);
            sides_[place_of(id)] = zone;
        }
        sever_grazed(zones);
        const Array<Index> bonds = ranked_bonds();
        for (const Index bond : bonds) {
            const bool is_crossed = is_surface(bond) && joins_sides(bond);
            if (is_crossed)
                sever_fraction(body_, bond, covered_fraction(body_, body_.bonds[bond], cut_, scratch_), journal_);
        }
        for (const Index bond : bonds) {
            if (!body_.bonds.is_unbroken(bond)) continue;
            if (!joins_sides(bond)) {
                join(bond);
            } else if (is_surface(bond)) {
                return;
            } else {
                sever_fraction(body_, bond, 1, journal_);
            }
        }
        tie_together(Zone::front);
        tie_together(Zone::back);
    }

private:
    Index place_of(Index id) const {
        return static_cast<Index>(std::lower_bound(members_.begin(), members_.end(), id) - members_.begin());
    }

    Index set_of(FragmentId id) { return sets_.find(place_of(static_cast<Index>(id))); }
    bool is_surface(Index bond) const { return body_.bonds[bond].kind == BondKind::surface; }

    /// Whether one of the edit's marks is a vertex of the fragment.
    bool is_marked(Index id) const {
        const auto is_on_it = [&](Vec3 mark) {
            return length(nearest_point(body_.fragments.piece(id).solid, mark) - mark) <= 4 * rounding_noise;
        };
        return std::any_of(cut_.marks.begin(), cut_.marks.end(), is_on_it);
    }

    /// A neighbour that the plane only grazes is left whole, but may have a sliver of a bond to a marked fragment on
    /// the other side. This breaks such bonds, which would otherwise keep the limb on.
    void sever_grazed(std::span<const FragmentZone> zones) {
        const auto was_taken = [&](Index id) {
            const auto found = std::lower_bound(zones.begin(), zones.end(), FragmentZone{id, Zone{}});
            return found != zones.end() && found->first == id;
        };
        for (const FragmentZone& own : marked_) {
            const Plane& plane = cut_.tree.nodes[0].plane;
            const Plane facing = own.second == Zone::front ? plane : flipped(plane);
            const auto is_across = [&](Vec3 point) { return distance(facing, point) <= 2 * cut_.tree.min_thickness(); };
            body_.bonds.for_each_unbroken_at(own.first, [&](Index bond, Index other) {
                if (!is_surface(bond) || was_taken(other)) return;
                const std::span<const Vec3> points = body_.fragments.piece(other).solid.points;
                if (std::all_of(points.begin(), points.end(), is_across)) {
                    sever_fraction(body_, bond, 1, journal_);
                }
            });
        }
    }

    /// Whether one end of the bond belongs to the front so far, and the other to the back.
    bool joins_sides(Index bond) {
        const Zone first = sides_[set_of(body_.bonds[bond].a)];
        const Zone second = sides_[set_of(body_.bonds[bond].b)];
        return first != Zone::bonded && second != Zone::bonded && first != second;
    }

    void join(Index bond) {
        const Index first = set_of(body_.bonds[bond].a);
        const Index second = set_of(body_.bonds[bond].b);
        const Zone side = sides_[first] != Zone::bonded ? sides_[first] : sides_[second];
        sets_.join(first, second);
        sides_[sets_.find(first)] = side;
    }

    /// The order in which bonds decide sides, lowest first. Surface bonds are 0. Contacts and ties are 1 if they stay
    /// on one side of the plane, and 2 if they cross it. Those of a kept fragment come last: 3 if both ends follow much
    /// the same joints, and otherwise 4.
    int weakness_of(const Bond& bond) const {
        const auto a = static_cast<Index>(bond.a);
        const auto b = static_cast<Index>(bond.b);
        if (bond.kind == BondKind::surface) return 0;
        if (!body_.fragments.piece(a).kept && !body_.fragments.piece(b).kept) {
            return cut_.tree.zone_at(body_.fragments.piece(a).cell.center()) ==
                           cut_.tree.zone_at(body_.fragments.piece(b).cell.center())
                       ? 1
                       : 2;
        }
        const float shared =
            shared_weight(influence_in(body_, a, bond.centroid), influence_in(body_, b, bond.centroid));
        return shared >= 0.5F ? 3 : 4;
    }

    /// The island's unbroken bonds, sorted by weakness, then by descending health, then by id.
    Array<Index> ranked_bonds() const {
        Array<std::tuple<int, float, Index>> ranks(scratch_);
        for (const Index id : members_) {
            body_.bonds.for_each_unbroken_at(id, [&](Index bond, Index other) {
                if (other < id) return;
                ranks.emplace_back(weakness_of(body_.bonds[bond]), -body_.live_bond(bond).health, bond);
            });
        }
        std::sort(ranks.begin(), ranks.end());
        Array<Index> bonds(scratch_);
        for (const auto& rank : ranks) {
            bonds.push_back(std::get<Index>(rank));
        }
        return bonds;
    }

    /// Ties each marked fragment of one side to the heaviest of them, unless they are connected already.
    void tie_together(Zone side) {
        Index heaviest = no_index;
        for (const auto& [id, zone] : marked_) {
            if (zone == side &&
                (heaviest == no_index || body_.fragments.weight_of(id) > body_.fragments.weight_of(heaviest)))
                heaviest = id;
        }
        for (const auto& [id, zone] : marked_) {
            if (zone != side || !sets_.join(place_of(id), place_of(heaviest))) continue;
            const Piece& loose = body_.fragments.piece(id);
            const Piece& holder = body_.fragments.piece(heaviest);
            const Bond tie = tie_at({FragmentId{id}, &loose}, {FragmentId{heaviest}, &holder},
                                    nearest_point(holder.solid, loose.cell.center()), body_.space());
            journal_.bond_created(body_.add_bond(tie, 1));
        }
    }

    BodyData& body_;
    const EditRecord& cut_;
    Journal& journal_;
    Memory* scratch_;
    Array<Index> members_;
    Array<FragmentZone> marked_;
    DisjointSets sets_;  ///< Of places in `members_`.
    Array<Zone> sides_;  ///< For each set's root. `Zone::bonded` means that it has no side yet.
};

}  // namespace

void sever_limb(BodyData& body, const EditRecord& cut, std::span<const FragmentZone> zones, Journal& journal,
                Memory* scratch) {
    LimbSeverer(body, cut, journal, scratch).sever(zones);
}

}  // namespace sunder::detail
