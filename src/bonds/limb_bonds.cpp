#include "bonds/limb_bonds.hpp"

#include "base/disjoint_sets.hpp"
#include "geometry/influence_sums.hpp"
#include "math/portable.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace sunder::detail {
namespace {

/// The points of one member at which one joint has the largest weight, as their AABB.
struct LimbPatch {
    Index member = 0;
    std::uint16_t joint = no_joint;
    Aabb box;
};

class LimbBonder {
public:
    LimbBonder(std::span<const Bondable> members, const Subject& subject, Memory* scratch)
        : members_(members),
          subject_(subject),
          scratch_(scratch),
          patches_of_(scratch),
          islands_(count_of(members), scratch),
          bonds_(scratch) {
        for (Index member = 0; member < members.size(); ++member) {
            if (!is_kept(member)) find_patches(member);
        }
    }

    Array<Bond> bond(std::span<const Bond> found) {
        for (const Bond& bond : found) {
            if (is_along_skeleton(bond)) add(bond);
        }
        tie_gaps();
        for (Index member = 0; member < members_.size(); ++member) {
            if (is_kept(member)) tie_to_carrier(member, found);
        }
        join_the_rest(found);
        std::sort(bonds_.begin(), bonds_.end(), comes_before);
        return std::move(bonds_);
    }

private:
    bool is_kept(Index member) const { return members_[member].piece->kept; }
    const Solid& solid_of(Index member) const { return members_[member].piece->solid; }

    Index member_of(FragmentId id) const {
        const auto is_before = [&](const Bondable& member) { return member.id < id; };
        return static_cast<Index>(std::partition_point(members_.begin(), members_.end(), is_before) - members_.begin());
    }

    void add(const Bond& bond) {
        bonds_.push_back(bond);
        islands_.join(member_of(bond.a), member_of(bond.b));
    }

    void find_patches(Index member) {
        const Solid& solid = solid_of(member);
        for (Index point = 0; point < solid.points.size(); ++point) {
            const std::uint16_t joint = main_joint(solid.influences[point]);
            if (joint == no_joint) continue;
            Array<LimbPatch>& patches = patches_of_[joint];
            if (patches.empty() || patches.back().member != member) patches.push_back({member, joint, {}});
            patches.back().box.add(solid.points[point]);
        }
    }

    /// The nearest ancestor joint that has the largest weight at some point.
    std::uint16_t limb_above(std::uint16_t joint) const {
        do {
            joint = joint < subject_.joint_parents.size() ? subject_.joint_parents[joint] : no_joint;
        } while (joint != no_joint && !patches_of_.contains(joint));
        return joint;
    }

    std::span<const LimbPatch> patches_of(std::uint16_t joint) const {
        const auto found = patches_of_.find(joint);
        return found == patches_of_.end() ? std::span<const LimbPatch>() : found->second;
    }

    /// Whether a bond is a real connection: a shared surface, or a contact within one limb or between a limb and its
    /// parent.
    bool is_along_skeleton(const Bond& bond) const {
        const Index a = member_of(bond.a);
        const Index b = member_of(bond.b);
        if (is_kept(a) || is_kept(b) || bond.kind == BondKind::tie) return false;
        if (bond.kind == BondKind::surface) return true;
        const Vec3 centroid = subject_.space.to_work(widen(bond.centroid));
        const std::uint16_t first = main_joint(influence_near(solid_of(a), centroid));
        const std::uint16_t second = main_joint(influence_near(solid_of(b), centroid));
        if (first == no_joint || second == no_joint) return first == second;
        return first == second || limb_above(first) == second || limb_above(second) == first;
    }

    Vec3 nearest_in(const LimbPatch& patch, Vec3 target) const {
        const Solid& solid = solid_of(patch.member);
        std::pair nearest{Aabb::far, Index{0}};
        for (Index point = 0; point < solid.points.size(); ++point) {
            if (main_joint(solid.influences[point]) != patch.joint) continue;
            nearest = std::min(nearest, {length_squared(solid.points[point] - target), point});
        }
        return solid.points[nearest.second];
    }

    Bond tie(Index a, Index b, Vec3 point) const {
        return tie_at({members_[a].id, members_[a].piece}, {members_[b].id, members_[b].piece}, point, subject_.space);
    }

    struct Gap {
        auto rank() const { return std::tie(width, own->joint, own->member, other->joint, other->member); }

        float width = 0;
        const LimbPatch* own = nullptr;
        const LimbPatch* other = nullptr;
    };

    /// Lists the gaps that a tie could bridge. It skips a parent limb that is far away, as with a foot that is parented
    /// to the root.
    void find_gaps(const LimbPatch& own, std::span<const LimbPatch> others, Array<Gap>& gaps) {
        for (const LimbPatch& other : others) {
            if (islands_.find(own.member) == islands_.find(other.member)) continue;
            if (own.joint != other.joint && gap_between(own.box, other.box) > own.box.diagonal() / 2) continue;
            gaps.push_back({remoteness(own.box, other.box), &own, &other});
        }
    }

    /// Ties loose shells to their own limb or to its parent, across the narrowest gaps first.
    void tie_gaps() {
        Array<Gap> gaps(scratch_);
        for (const auto& [joint, patches] : patches_of_) {
            for (const LimbPatch& own : patches) {
                find_gaps(own, patches, gaps);
                find_gaps(own, patches_of(limb_above(joint)), gaps);
            }
        }
        std::sort(gaps.begin(), gaps.end(), [](const Gap& a, const Gap& b) { return a.rank() < b.rank(); });
        for (const auto& [width, own, other] : gaps) {
            if (islands_.find(own->member) == islands_.find(other->member)) continue;
            const Vec3 near = nearest_in(*own, nearest_in(*other, own->box.center()));
            add(tie(own->member, other->member, lerp(near, nearest_in(*other, near), 0.5F)));
        }
    }

    /// Ties a kept member to the limb that moves it. The tie is as strong as the strongest of the bonds that it
    /// replaces.
    void tie_to_carrier(Index member, std::span<const Bond> found) {
        const Piece& piece = *members_[member].piece;
        const std::uint16_t joint = main_joint(influence_near(piece.solid, piece.cell.center()));
        const std::span<const LimbPatch> carriers = patches_of(patches_of_.contains(joint) ? joint : limb_above(joint));
        if (carriers.empty()) return;
        const auto distance_of = [&](const LimbPatch& patch) {
            return length_squared(nearest_in(patch, piece.cell.center()) - piece.cell.center());
        };
        const auto is_nearer = [&](const LimbPatch& a, const LimbPatch& b) { return distance_of(a) < distance_of(b); };
        const LimbPatch& carrier = *std::min_element(carriers.begin(), carriers.end(), is_nearer);

        Bond made = tie(member, carrier.member, nearest_in(carrier, piece.cell.center()));
        for (const Bond& bond : found) {
            if (bond.a == members_[member].id || bond.b == members_[member].id) {
                made.area = std::max(made.area, bond.area);
            }
        }
        add(made);
    }

    /// Joins whatever is still apart with the best of the bonds that were filtered out.
    void join_the_rest(std::span<const Bond> found) {
        const auto rank = [&](const Bond& bond) {
            const bool has_kept_end = is_kept(member_of(bond.a)) || is_kept(member_of(bond.b));
            return std::tuple{has_kept_end, bond.kind, -bond.area, bond.a, bond.b};
        };
        Array<Bond> spare(found.begin(), found.end(), scratch_);
        std::erase_if(spare, [&](const Bond& bond) { return is_joined(bond); });
        std::sort(spare.begin(), spare.end(), [&](const Bond& a, const Bond& b) { return rank(a) < rank(b); });
        for (const Bond& bond : spare) {
            if (!is_joined(bond)) add(bond);
        }
    }

    bool is_joined(const Bond& bond) { return islands_.find(member_of(bond.a)) == islands_.find(member_of(bond.b)); }

    std::span<const Bondable> members_;
    const Subject& subject_;
    Memory* scratch_;
    std::pmr::map<std::uint16_t, Array<LimbPatch>> patches_of_;  ///< By joint.
    DisjointSets islands_;
    Array<Bond> bonds_;
};

}  // namespace

Array<Bond> bond_by_limb(std::span<const Bondable> members, std::span<const Bond> found, const Subject& subject,
                         Memory* scratch) {
    return LimbBonder(members, subject, scratch).bond(found);
}

Bond tie_at(TieEnd first, TieEnd second, Vec3 point, const WorkSpace& space) {
    if (second.id < first.id) std::swap(first, second);
    const double width = cube_root(std::min(first.piece->cell.volume(), second.piece->cell.volume()));
    return {first.id,
            second.id,
            space.area_to_model(1e-3 * width * width),
            space.to_model(point),
            unit(second.piece->cell.center() - first.piece->cell.center()),
            BondKind::tie};
}

Vec3 nearest_point(const Solid& solid, Vec3 point) {
    const auto is_nearer = [&](Vec3 a, Vec3 b) { return length_squared(a - point) < length_squared(b - point); };
    return *std::min_element(solid.points.begin(), solid.points.end(), is_nearer);
}

}  // namespace sunder::detail
