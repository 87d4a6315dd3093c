#include "bonds/bonds.hpp"

#include "base/buckets.hpp"
#include "base/disjoint_sets.hpp"
#include "bonds/limb_bonds.hpp"
#include "geometry/bvh.hpp"
#include "geometry/contact.hpp"
#include "geometry/joint.hpp"
#include "math/kernels.hpp"
#include "math/portable.hpp"

#include <algorithm>
#include <tuple>
#include "bonds/ties.hpp"

namespace sunder::detail {
namespace {

Bond make_bond(const Bondable& a, const Bondable& b, double area, Vec3 centroid, Vec3 normal, BondKind kind,
               const WorkSpace& space) {
    return {a.id, b.id, space.area_to_model(area), space.to_model(centroid), normal, kind};
}

Vec3 direction_between(const Bondable& a, const Bondable& b) {
    return unit(b.piece->cell.center() - a.piece->cell.center());
}

Bond make_tie(const Bondable& a, const Bondable& b, const Subject& subject) {
    const double width = cube_root(std::min(a.piece->cell.volume(), b.piece->cell.volume()));
    const Vec3 between = intersection(a.box, b.box).center();
    return make_bond(a, b, tie_area_fraction * width * width, between, direction_between(a, b), BondKind::tie,
                     subject.space);
}

/// Whether the solid has a wall of the hole that the plug came out of.
bool shares_hole_wall(const Solid& plug, const Solid& solid) {
    return std::ranges::any_of(solid.caps, [&](const Cap& wall) {
        return wall.kind == CapKind::hole && std::ranges::count(plug.caps, flipped(wall.plane), &Cap::plane) > 0;
    });
}

/// Two parts of one shell that share no face, and that both have holes, are apart however narrow those are.
bool are_parted_by_holes(const Piece& a, const Piece& b) {
    const auto is_holed = [](const Piece& piece) { return piece.connected && piece.lost > 0; };
    return a.bulk.main_shell == b.bulk.main_shell && is_holed(a) && is_holed(b);
}

float touching_distance(const Bondable& a, const Bondable& b, const Subject& subject) {
    return subject.touching_distance(a.piece->bulk.main_shell, b.piece->bulk.main_shell);
}

/// `reach` is the fraction of the shells' widest joint that the gap may be.
std::optional<Bond> find_joint_bond(const Bondable& a, const Bondable& b, float reach, const Subject& subject,
                                    Memory* scratch) {
    const Index first_shell = a.piece->bulk.main_shell;
    const Index second_shell = b.piece->bulk.main_shell;
    const float max_gap =
        reach * std::min(subject.shells[first_shell].max_joint, subject.shells[second_shell].max_joint);
    // A character is held together by its limbs, and not by what they lie against.
    if (max_gap == 0 || subject.is_character()) return std::nullopt;
    if (first_shell == second_shell && a.piece->connected && b.piece->connected) return std::nullopt;
    ContactShape first(a.piece->solid, a.box, scratch);
    ContactShape second(b.piece->solid, b.box, scratch);
    const auto joint = find_joint(first, second, subject.table(), max_gap, touching_distance(a, b, subject));
    if (!joint) return std::nullopt;
    return make_bond(a, b, joint->area, joint->centroid, joint->normal, BondKind::contact, subject.space);
}

std::optional<Bond> find_touching_bond(const Bondable& a, const Bondable& b, float reach, const Subject& subject,
                                       Memory* scratch) {
    if (are_parted_by_holes(*a.piece, *b.piece)) return std::nullopt;
    ContactShape first(a.piece->solid, a.box, scratch);
    ContactShape second(b.piece->solid, b.box, scratch);
    const auto contact = find_contact(first, second, subject.table(), touching_distance(a, b, subject), scratch);
    // A joint's area is exact, and is used unless it is only a corner of shells that cross.
    const std::optional<Bond> joint = find_joint_bond(a, b, reach, subject, scratch);
    if (!contact || (joint && 4 * joint->area > subject.space.area_to_model(contact->area))) return joint;
    return make_bond(a, b, contact->area, contact->center, direction_between(a, b), BondKind::contact, subject.space);
}

class BondFinder {
public:
    BondFinder(std::span<const Bondable> members, const Subject& subject, const Workers& workers, Memory* scratch)
        : members_(members),
          subject_(subject),
          workers_(workers),
          scratch_(scratch),
          boxes_(find_boxes()),
          tree_(boxes_, scratch),
          islands_(count_of(members), scratch),
          island_count_(count_of(members)),
          bonds_(scratch) {}

    Array<Bond> find(std::span<const Component> removed) {
        Array<Edge> neighbours(scratch_);
        for (Index a = 0; a < members_.size(); ++a) {
            tree_.for_each_overlap(members_[a].surroundings(subject_), [&](Index b) {
                if (a < b) neighbours.push_back({a, b});
            });
        }
        neighbours = bond_each(neighbours, [&](const Bondable& a, const Bondable& b, Memory* scratch) {
            return find_surface_bond(a, b, subject_, scratch);
        });
        bond_across_gaps(neighbours);
        for (const Component& component : removed) {
            if (island_count_ > 1) join_around(component);
        }
        if (island_count_ > 1) {
            for (const Edge pair : find_ties(boxes_, tree_, islands_, workers_, scratch_)) {
                bonds_.push_back(make_tie(members_[pair.from], members_[pair.to], subject_));
            }
        }
        std::sort(bonds_.begin(), bonds_.end(), comes_before);
        return std::move(bonds_);
    }

private:
    Array<Aabb> find_boxes() const {
        Array<Aabb> boxes(scratch_);
        boxes.reserve(members_.size());
        for (const Bondable& member : members_) {
            boxes.push_back(member.box);
        }
        return boxes;
    }

    void join(Edge pair) {
        if (islands_.join(pair.from, pair.to)) --island_count_;
    }

    void add(Edge pair, const Bond& bond) {
        bonds_.push_back(bond);
        join(pair);
    }

    /// Only what nothing else holds is bonded across a wide joint. Elsewhere such a gap is a groove, and meant as one.
    void bond_across_gaps(std::span<const Edge> pairs) {
        constexpr float narrow_reach = 0.5F;
        const auto is_joined = [&](Edge pair) { return islands_.find(pair.from) == islands_.find(pair.to); };
        Array<Edge> apart(scratch_);
        Array<Edge> joined(scratch_);
        for (const Edge pair : pairs) {
            (is_joined(pair) ? joined : apart).push_back(pair);
        }
        apart = bond_each(apart, [&](const Bondable& a, const Bondable& b, Memory* scratch) {
            return find_touching_bond(a, b, narrow_reach, subject_, scratch);
        });
        if (subject_.shells.size() == 1) return;
        bond_each(joined, [&](const Bondable& a, const Bondable& b, Memory* scratch) {
            return find_joint_bond(a, b, narrow_reach, subject_, scratch);
        });
        std::erase_if(apart, is_joined);
        bond_each(apart, [&](const Bondable& a, const Bondable& b, Memory* scratch) {
            return find_joint_bond(a, b, 1, subject_, scratch);
        });
    }

    /// Returns the pairs that got no bond.
    template <class Find>
    Array<Edge> bond_each(std::span<const Edge> pairs, Find find_bond) {
        Array<std::optional<Bond>> found(pairs.size(), scratch_);
        workers_.for_each(pairs.size(), [&](Index i, Memory* scratch) {
            found[i] = find_bond(members_[pairs[i].from], members_[pairs[i].to], scratch);
        });
        Array<Edge> left(scratch_);
        for (std::size_t i = 0; i < pairs.size(); ++i) {
            if (found[i]) add(pairs[i], *found[i]);
            if (!found[i]) left.push_back(pairs[i]);
        }
        return left;
    }

    /// Counts all the members that touch removed matter as one island, without bonding them. What only that matter held
    /// together is really apart now, and must not be tied.
    void join_around(const Component& component) {
        const Solid& removed = component.solid;
        const Facets facets(removed, {}, subject_, scratch_);
        const Aabb box = bounds(removed.points);
        ContactShape shape(removed, box, scratch_);
        const auto touches = [&](const Bondable& member) {
            const float tolerance =
                subject_.touching_distance(component.bulk.main_shell, member.piece->bulk.main_shell);
            if (!box.grown(tolerance).overlaps(member.box)) return false;
            if (shares_hole_wall(removed, member.piece->solid)) return true;
            ContactShape other(member.piece->solid, member.box, scratch_);
            return facets.shared_with(member.facets, subject_, scratch_) ||
                   in_contact(shape, other, subject_.table(), tolerance, scratch_);
        };
        Index first = no_index;
        for (Index member = 0; member < members_.size(); ++member) {
            if (!touches(members_[member])) continue;
            first = std::min(first, member);
            join({first, member});
        }
    }

    std::span<const Bondable> members_;
    const Subject& subject_;
    const Workers& workers_;
    Memory* scratch_;
    Array<Aabb> boxes_;
    Bvh tree_;
    DisjointSets islands_;
    Index island_count_;
    Array<Bond> bonds_;
};

}  // namespace

Bondable::Bondable(FragmentId fragment, const Piece& its_piece, std::span<const Plane> walls, const Subject& subject,
                   Memory* scratch)
    : id(fragment),
      piece(&its_piece),
      box(bounds(piece->solid.points)),
      facets(piece->solid, walls, subject, scratch) {}

Aabb Bondable::surroundings(const Subject& subject) const {
    const float max_joint = subject.shells.size() > 1 ? subject.shells[piece->bulk.main_shell].max_joint : 0;
    return box.grown(std::max(subject.space.touching_distance(), max_joint));
}

Array<Plane> walls_of(std::span<const Piece> pieces, Index id, const Subject& subject, Memory* scratch) {
    Array<Plane> walls(scratch);
    if (subject.shells.size() == 1 && !subject.shells[0].may_self_intersect) return walls;
    const Piece* ancestor = &pieces[id];
    for (; !ancestor->cell.is_exact() && ancestor->parent != no_index; ancestor = &pieces[ancestor->parent]) {
        if (ancestor->wall) walls.push_back(*ancestor->wall);
    }
    if (!ancestor->cell.is_exact()) return walls;
    for (const Cap& face : ancestor->cell.exact().caps) {
        walls.push_back(face.plane);
    }
    return walls;
}

bool comes_before(const Bond& first, const Bond& second) {
    return std::tie(first.a, first.b) < std::tie(second.a, second.b);
}

std::optional<Bond> find_surface_bond(const Bondable& a, const Bondable& b, const Subject& subject, Memory* scratch) {
    const Plane* covered = a.piece->parent == b.piece->parent ? a.covered_wall : nullptr;
    const bool has_shared_space = a.piece->bulk.surplus.volume > 0 || b.piece->bulk.surplus.volume > 0;
    const auto shared = a.facets.shared_with(b.facets, subject, scratch, covered, has_shared_space);
    if (!shared) return std::nullopt;
    return make_bond(a, b, shared->area, shared->centroid, shared->normal, BondKind::surface, subject.space);
}

std::optional<Bond> find_contact_bond(const Bondable& a, const Bondable& b, const Subject& subject, Memory* scratch) {
    return find_touching_bond(a, b, 1, subject, scratch);
}

Array<Bond> bond_together(std::span<const Bondable> members, std::span<const Component> removed, const Subject& subject,
                          const Workers& workers, Memory* scratch) {
    return BondFinder(members, subject, workers, scratch).find(removed);
}

std::vector<Bond> find_bonds(std::span<const Piece> pieces, std::span<const FragmentId> frontier,
                             const Subject& subject, const Workers& workers, Memory* scratch) {
    Array<Bondable> members(scratch);
    members.reserve(frontier.size());
    for (const FragmentId id : frontier) {
        const auto index = static_cast<Index>(id);
        members.emplace_back(id, pieces[index], walls_of(pieces, index, subject, scratch), subject, scratch);
    }
    Array<Bond> bonds = bond_together(members, {}, subject, workers, scratch);
    if (subject.is_character() && !workers.is_cancelled()) bonds = bond_by_limb(members, bonds, subject, scratch);
    return {bonds.begin(), bonds.end()};
}

}  // namespace sunder::detail
