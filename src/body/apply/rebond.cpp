#include "body/apply/rebond.hpp"

#include "bonds/limb_bonds.hpp"
#include "math/pair_map.hpp"

#include <algorithm>

namespace sunder::detail {
namespace {

class Rebonder {
public:
    Rebonder(const BodyData& body, std::span<const Family> families, Memory* scratch)
        : body_(body),
          subject_(body.baked.subject),
          families_(families),
          scratch_(scratch),
          groups_(scratch),
          group_of_(16, scratch),
          bonds_(scratch) {}

    Array<NewBond> rebond() {
        const Workers workers(body_.baked.scratch_pool);
        for (const Family& family : families_) {
            const Replacement& children = family.children;
            const auto siblings = add_group(family.parent, children.first_child, children.child_count);
            for (const Bond& bond : bond_together(siblings, family.removed, subject_, workers, scratch_)) {
                bonds_.push_back({bond});
            }
        }
        for (const Family& family : families_) {
            body_.for_each_bond(family.parent, [&](Index bond, Index other) {
                const bool is_done = other < family.parent && group_of_.at(other, 0) < families_.size();
                if (!is_done) pass_on(bond, family);
            });
        }
        std::sort(bonds_.begin(), bonds_.end(),
                  [](const NewBond& first, const NewBond& second) { return comes_before(first.bond, second.bond); });
        return std::move(bonds_);
    }

private:
    using Group = std::span<const Bondable>;

    Group add_group(Index fragment, Index first, Index count) {
        group_of_.at(fragment, 0) = count_of(groups_);
        Array<Bondable>& group = groups_.emplace_back();
        group.reserve(count);
        for (Index id = first; id < first + count; ++id) {
            group.push_back(bondable_of(body_, id, scratch_));
        }
        return group;
    }

    /// Its children, or else itself.
    Group children_of(FragmentId fragment) {
        const auto id = static_cast<Index>(fragment);
        const Index known = group_of_.at(id, 0);
        return known != no_index ? Group(groups_[known]) : add_group(id, id, 1);
    }

    void pass_on(Index id, const Family& family) {
        const Bond& old = body_.bond(id);
        const Group firsts = children_of(old.a);
        const Group seconds = children_of(old.b);
        const std::size_t start = bonds_.size();
        if (old.kind != BondKind::tie) find_child_bonds(old.kind, firsts, seconds, stays_within_leaves(old, family));

        const std::span<NewBond> children = std::span(bonds_).subspan(start);
        if (old.kind == BondKind::contact) limit_area(children, old.area);
        if (children.empty() && !firsts.empty() && !seconds.empty() && !is_bored_away(old, family)) {
            bonds_.push_back({handed_over(old, nearest(firsts, old), nearest(seconds, old))});
        }
        for (NewBond& child : std::span(bonds_).subspan(start)) {
            child.health_fraction = body_.health_fractions[id];
        }
    }

    /// Whether the cut crossed both ends of the bond, and only children in the same leaf of its tree can share any of
    /// it. Two connected pieces of one shell meet in one plane, so that holds unless the tree has that plane too.
    bool stays_within_leaves(const Bond& bond, const Family& family) {
        if (bond.kind != BondKind::surface || family.children.tree == no_index) return false;
        const auto a = static_cast<Index>(bond.a);
        const auto b = static_cast<Index>(bond.b);
        if (group_of_.at(a, 0) >= families_.size() || group_of_.at(b, 0) >= families_.size()) return false;
        const Piece& first = body_.piece(a);
        const Piece& second = body_.piece(b);
        if (!first.connected || !second.connected || first.bulk.main_shell != second.bulk.main_shell) return false;

        const Array<BspTree::Node>& nodes = body_.trees[family.children.tree].nodes;
        return std::none_of(nodes.begin(), nodes.end(), [&](const BspTree::Node& node) {
            return std::abs(dot(node.plane.normal, bond.normal)) > 0.999F;
        });
    }

    Index leaf_of(const Bondable& shard) const { return body_.shard(static_cast<Index>(shard.id)).leaf.id; }

    void find_child_bonds(BondKind kind, Group firsts, Group seconds, bool within_leaves) {
        const auto find = kind == BondKind::surface ? find_surface_bond : find_contact_bond;
        for (const Bondable& first : firsts) {
            const Aabb around = first.box.grown(subject_.space.touching_distance());
            for (const Bondable& second : seconds) {
                if ((within_leaves && leaf_of(first) != leaf_of(second)) || !around.overlaps(second.box)) continue;
                const std::optional<Bond> bond = first.id < second.id ? find(first, second, subject_, scratch_)
                                                                      : find(second, first, subject_, scratch_);
                if (bond) bonds_.push_back({*bond});
            }
        }
    }

    /// A contact's area is an estimate, and cutting it up must not make it stronger.
    static void limit_area(std::span<NewBond> children, float max_area) {
        double sum = 0;
        for (const NewBond& child : children) {
            sum += child.bond.area;
        }
        if (sum <= max_area) return;
        for (NewBond& child : children) {
            child.bond.area = static_cast<float>(child.bond.area * (max_area / sum));
        }
    }

    bool is_bored_away(const Bond& bond, const Family& family) const {
        if (family.children.tree == no_index) return false;
        return body_.trees[family.children.tree].zone_at(subject_.space.to_work(widen(bond.centroid))) == Zone::plug;
    }

    FragmentId nearest(Group children, const Bond& bond) const {
        const Vec3 centroid = subject_.space.to_work(widen(bond.centroid));
        // Boxes overlap at a slanting cut, and what a limb carries must not pass to the stump.
        const auto distance_of = [&](const Bondable& child) {
            if (subject_.is_character()) return length(nearest_point(child.piece->solid, centroid) - centroid);
            return remoteness(child.box, {centroid, centroid});
        };
        const auto is_nearer = [&](const Bondable& a, const Bondable& b) { return distance_of(a) < distance_of(b); };
        return std::min_element(children.begin(), children.end(), is_nearer)->id;
    }

    /// For a tie, or a bond too small to be found again in parts: losing it could drop what it holds.
    static Bond handed_over(Bond bond, FragmentId child_of_a, FragmentId child_of_b) {
        bond.a = std::min(child_of_a, child_of_b);
        bond.b = std::max(child_of_a, child_of_b);
        if (child_of_b < child_of_a) bond.normal = -bond.normal;
        // A snapshot measures each surface bond again from its two fragments.
        if (bond.kind == BondKind::surface) bond.kind = BondKind::contact;
        return bond;
    }

    const BodyData& body_;
    const Subject& subject_;
    std::span<const Family> families_;
    Memory* scratch_;
    Array<Array<Bondable>> groups_;  ///< Those of the families come first.
    PairMap group_of_;
    Array<NewBond> bonds_;
};

}  // namespace

Bondable bondable_of(const BodyData& body, Index id, Memory* scratch) {
    const Subject& subject = body.baked.subject;
    const Index baked = body.baked_ancestor(id);
    Bondable bondable(FragmentId{id}, body.piece(id), walls_of(body.baked.pieces, baked, subject, scratch), subject,
                      scratch);
    if (!body.is_baked(id) && body.shard(id).leaf.covered_wall)
        bondable.covered_wall = &*body.shard(id).leaf.covered_wall;
    return bondable;
}

Array<NewBond> rebond(const BodyData& body, std::span<const Family> families, Memory* scratch) {
    return Rebonder(body, families, scratch).rebond();
}

}  // namespace sunder::detail
