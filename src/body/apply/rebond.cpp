// There are two passes. The first bonds each family's children to each other, as the bake would. The second takes each
// old bond of a parent, and runs the bond finder on the pairs of children from its two ends. If no pair is found and
// the bond was not bored away, it moves whole to the nearest children, so that nothing falls off by accident.
//
// A bond between fragments that have only gained holes, none of which came near it, is carried over as it is.
#include "body/apply/rebond.hpp"

#include "body/query/sealed_planes.hpp"
#include "bonds/limb_bonds.hpp"
#include "fracture/brickwork.hpp"
#include "math/kernels.hpp"
#include "math/pair_map.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>
#include <utility>
#include "asset/module_bonds.hpp"
#include "body/query/bonding.hpp"

namespace sunder::detail {
namespace {

class Rebonder {
public:
    Rebonder(const BodyData& body, std::span<const Family> families, const Cutter& cutter, Memory* scratch)
        : body_(body),

          families_(families),
          planes_(cutter.tree),
          bores_(cutter.bores),
          scratch_(scratch),
          groups_(scratch),
          group_of_(16, scratch),
          bonds_(scratch) {}

    Array<NewBond> rebond() {
        const Workers workers(body_.baked.scratch_pool);
        for (const Family& family : families_) {
            if (family.child_count < 2) continue;
            const std::span<Bondable> siblings = add_group(family.parent, family.first_child, family.child_count);
            std::span<const Component> plugs;
            if (family.carving != nullptr) {
                plugs = family.carving->plugs.components;
                note_covered_walls(siblings, family.carving->shards.leaves);
            }
            for (const Bond& bond :
                 bond_together(siblings, plugs, body_.subject_of(family.parent), workers, scratch_)) {
                bonds_.push_back({bond});
            }
        }
        for (const Family& family : families_) {
            body_.bonds.for_each_at(family.parent, [&](Index bond, Index other) {
                const bool is_done = other < family.parent && family_of(other) != nullptr;
                if (!is_done) inherit_bond(bond);
            });
        }
        // Two fragments can have two bonds, as when a severed limb is tied where a bond was broken before. The order
        // in which those were visited must not decide their children's ids.
        const auto key = [](const NewBond& made) { return std::tuple{made.bond.a, made.bond.b, made.inherited_from}; };
        std::sort(bonds_.begin(), bonds_.end(), [&](const NewBond& x, const NewBond& y) { return key(x) < key(y); });
        return std::move(bonds_);
    }

private:
    /// The children of one fragment or, for a neighbour that is not being replaced, that fragment alone.
    using Group = std::span<const Bondable>;

    std::span<Bondable> add_group(Index fragment, Index first, Index count) {
        group_of_.at(fragment, 0) = count_of(groups_);
        Array<Bondable>& group = groups_.emplace_back();
        group.reserve(count);
        for (Index id = first; id < first + count; ++id) {
            group.push_back(bondable_of(body_, id, scratch_));
        }
        return group;
    }

    static void note_covered_walls(std::span<Bondable> shards, std::span<const Leaf> leaves) {
        for (std::size_t i = 0; i < shards.size(); ++i) {
            if (leaves[i].covered_wall) shards[i].covered_wall = &*leaves[i].covered_wall;
        }
    }

    /// Null unless the fragment is being replaced.
    const Family* family_of(Index parent) const { return find_family(families_, parent); }

    /// The fragment's children if it is being replaced, and otherwise the fragment itself.
    Group children_of(FragmentId fragment) {
        const auto id = static_cast<Index>(fragment);
        const Index known = group_of_.at(id, 0);
        if (known != no_index) return groups_[known];
        const Family* family = family_of(id);
        return family != nullptr ? add_group(id, family->first_child, family->child_count) : add_group(id, id, 1);
    }

    /// The fragment, or the one with holes that takes its place. `none` if its shape changes in any other way.
    FragmentId successor_of(FragmentId fragment) const {
        const Family* family = family_of(static_cast<Index>(fragment));
        if (family == nullptr) return fragment;
        return family->keeps_shape ? FragmentId{family->first_child} : FragmentId::none;
    }

    /// Whether what was thrown out of one end of a surface bond may have had some of its area.
    bool may_have_lost_area(const Bond& bond, FragmentId end, FragmentId other) const {
        const Family* family = family_of(static_cast<Index>(end));
        if (family == nullptr) return false;
        const WorkSpace& space = body_.space_of(family->parent);
        // A bond that lies in the plane of a cap lies wholly there, since pieces are cut from convex cells.
        const Plane plane = plane_of(bond, family->parent, space);
        const auto is_in_plane = [&](const Cap& cap) { return may_be_same(cap.plane, plane); };
        const std::span<const Cap> caps = body_.fragments.piece(family->parent).solid.caps;
        const auto cap = std::ranges::find_if(caps, is_in_plane);
        const auto is_on_cap = [&](Vec3 point) {
            return std::abs(distance(cap->plane, point)) <= 4 * space.flatness();
        };
        return std::ranges::any_of(family->carving->plugs.components, [&](const Component& plug) {
            if (cap != caps.end() && std::ranges::none_of(plug.solid.points, is_on_cap)) return false;
            return model_box(bounds(plug.solid.points), space)
                .overlaps(body_.batches.box_of(static_cast<Index>(other)));
        });
    }

    bool is_between_modules(const Bond& bond) const {
        return bond.kind == BondKind::contact &&
               !body_.share_instance(static_cast<Index>(bond.a), static_cast<Index>(bond.b));
    }

    /// Whether anything was thrown out of one end of a bond between modules, near the other end.
    bool has_plug_near(FragmentId end, FragmentId other) const {
        const Family* family = family_of(static_cast<Index>(end));
        if (family == nullptr) return false;
        const Aabb around = body_.batches.box_of(static_cast<Index>(other)).grown(body_.baked.assembly.gap);
        return std::ranges::any_of(family->carving->plugs.components, [&](const Component& plug) {
            return model_box(bounds(plug.solid.points), body_.space_of(family->parent)).overlaps(around);
        });
    }

    /// Whether holes may have taken some of a bond whose area is exact, or have taken the middle of any other.
    bool is_holed(const Bond& bond) const {
        if (bores_.empty()) return false;
        if (bond.kind == BondKind::surface) {
            return may_have_lost_area(bond, bond.a, bond.b) || may_have_lost_area(bond, bond.b, bond.a);
        }
        if (is_between_modules(bond)) return has_plug_near(bond.a, bond.b) || has_plug_near(bond.b, bond.a);
        const Vec3 centroid = body_.space().to_work(widen(bond.centroid));
        return std::ranges::any_of(bores_, [&](const EditBore& bore) { return bore.prism.contains(centroid); });
    }

    /// Adds the bonds that take the place of one old bond.
    void inherit_bond(Index id) {
        const Bond& old = body_.bonds[id];
        const bool was_holed = is_holed(old);
        const FragmentId first = successor_of(old.a);
        const FragmentId second = successor_of(old.b);
        if (!was_holed && first != FragmentId::none && second != FragmentId::none) {
            return bonds_.push_back({with_new_ends(old, first, second), body_.bonds.health(id), id});
        }
        const Group firsts = children_of(old.a);
        const Group seconds = children_of(old.b);
        const std::size_t start = bonds_.size();
        if (is_between_modules(old)) {
            find_child_joints(firsts, seconds);
        } else if (old.kind != BondKind::tie) {
            find_child_bonds(old, firsts, seconds);
        }

        const std::span<NewBond> children = std::span(bonds_).subspan(start);
        if (old.kind == BondKind::contact) limit_area(children, old.area);
        if (children.empty() && !firsts.empty() && !seconds.empty() && !was_holed && !is_bored_away(old)) {
            // This is a tie, or a bond so small that the bond finder misses it. Dropping it could let what it supports
            // fall. A surface bond promises a shared face that can be found again, and these two have none.
            Bond moved = with_new_ends(old, nearest(firsts, old), nearest(seconds, old));
            if (moved.kind == BondKind::surface) moved.kind = BondKind::contact;
            bonds_.push_back({moved});
        }
        for (NewBond& child : std::span(bonds_).subspan(start)) {
            child.health = body_.bonds.health(id);
            child.inherited_from = id;
        }
    }

    /// Whether only children in the same leaf of the cut's tree can share any of this bond, which saves testing the
    /// other pairs. That needs both ends to have been cut. Two connected pieces of one shell touch in a single plane,
    /// so it is then true unless the tree has a plane nearly parallel to that one. Brickwork touches in many.
    bool stays_within_leaves(const Bond& bond) {
        if (bond.kind != BondKind::surface || planes_ == nullptr) return false;
        const auto a = static_cast<Index>(bond.a);
        const auto b = static_cast<Index>(bond.b);
        if (family_of(a) == nullptr || family_of(b) == nullptr) return false;
        const Piece& first = body_.fragments.piece(a);
        const Piece& second = body_.fragments.piece(b);
        if (!first.connected || !second.connected || first.bulk.main_shell != second.bulk.main_shell) return false;
        if (is_brickwork(first, body_.subject_of(a))) return false;

        const Array<BspTree::Node>& nodes = planes_->nodes;
        return std::none_of(nodes.begin(), nodes.end(), [&](const BspTree::Node& node) {
            return std::abs(dot(node.plane.normal, bond.normal)) > 0.999F;
        });
    }

    /// Adds a bond of the old one's kind for each pair of children, one of each end, that meet.
    void find_child_bonds(const Bond& old, Group firsts, Group seconds) {
        const auto find = old.kind == BondKind::surface ? find_surface_bond : find_contact_bond;
        const Subject& subject = body_.subject_of(static_cast<Index>(old.a));
        const bool within_leaves = stays_within_leaves(old);
        const auto leaves_of = [&](FragmentId end) {
            return within_leaves ? family_of(static_cast<Index>(end))->carving->shards.leaves.data() : nullptr;
        };
        const Leaf* first_leaves = leaves_of(old.a);
        const Leaf* second_leaves = leaves_of(old.b);
        for (std::size_t i = 0; i < firsts.size(); ++i) {
            const Bondable& first = firsts[i];
            const Aabb around = first.surroundings(subject);
            for (std::size_t j = 0; j < seconds.size(); ++j) {
                const Bondable& second = seconds[j];
                if (within_leaves && first_leaves[i].id != second_leaves[j].id) continue;
                if (!around.overlaps(second.box)) continue;
                const std::optional<Bond> bond = first.id < second.id ? find(first, second, subject, scratch_)
                                                                      : find(second, first, subject, scratch_);
                if (bond) bonds_.push_back({*bond});
            }
        }
    }

    /// The same for the children of two modules.
    void find_child_joints(Group firsts, Group seconds) {
        for (const Bondable& first : firsts) {
            for (const Bondable& second : seconds) {
                const ModuleContact contact =
                    contact_between(body_, static_cast<Index>(first.id), static_cast<Index>(second.id), scratch_);
                if (contact.bond) bonds_.push_back({*contact.bond});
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

    bool is_bored_away(const Bond& bond) const {
        if (planes_ == nullptr) return false;
        const Vec3 centroid = body_.space().to_work(widen(bond.centroid));
        // A face may lie in the bore's wall, as where equal bores overlap in a row, and so have lost one side.
        const Vec3 step = bond.normal * (bond.kind == BondKind::surface ? 4 * body_.space().flatness() : 0);
        const auto is_in_plug = [&](Vec3 point) { return planes_->zone_at(point) == Zone::plug; };
        return is_in_plug(centroid) || is_in_plug(centroid + step) || is_in_plug(centroid - step);
    }

    FragmentId nearest(Group children, const Bond& bond) const {
        const Subject& subject = body_.subject_of(static_cast<Index>(children[0].id));
        const Vec3 centroid = subject.space.to_work(widen(bond.centroid));
        // Children's AABBs overlap where a cut is oblique. For a character that is too coarse, since what a limb
        // carries must not pass to the stump, so the distance is to the nearest vertex.
        const auto distance_of = [&](const Bondable& child) {
            if (subject.is_character()) return length(nearest_point(child.piece->solid, centroid) - centroid);
            return remoteness(child.box, {centroid, centroid});
        };
        const auto is_nearer = [&](const Bondable& a, const Bondable& b) { return distance_of(a) < distance_of(b); };
        return std::min_element(children.begin(), children.end(), is_nearer)->id;
    }

    /// Moves a bond, with its shape unchanged, to one child of each end.
    static Bond with_new_ends(Bond bond, FragmentId child_of_a, FragmentId child_of_b) {
        bond.a = std::min(child_of_a, child_of_b);
        bond.b = std::max(child_of_a, child_of_b);
        if (child_of_b < child_of_a) bond.normal = -bond.normal;
        return bond;
    }

    const BodyData& body_;

    std::span<const Family> families_;
    const BspTree* planes_;
    std::span<const EditBore> bores_;
    Memory* scratch_;
    Array<Array<Bondable>> groups_;
    PairMap group_of_;
    Array<NewBond> bonds_;
};

}  // namespace

const Family* find_family(std::span<const Family> families, Index parent) {
    const auto found = std::ranges::lower_bound(families, parent, {}, &Family::parent);
    return found != families.end() && found->parent == parent ? &*found : nullptr;
}

Array<NewBond> rebond(const BodyData& body, std::span<const Family> families, const Cutter& cutter, Memory* scratch) {
    const ProfileScope profiled(body.profiler, "sunder.rebond");
    return Rebonder(body, families, cutter, scratch).rebond();
}

}  // namespace sunder::detail
