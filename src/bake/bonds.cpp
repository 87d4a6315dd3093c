#include "bake/bonds.hpp"

#include "bake/shared_surface.hpp"
#include "geometry/box_tree.hpp"
#include "geometry/contact.hpp"
#include "math/buckets.hpp"
#include "math/disjoint_sets.hpp"
#include "math/kernels.hpp"
#include "math/portable.hpp"

#include <algorithm>
#include <tuple>

namespace sunder::detail {
namespace {

/// Works on members: places in the frontier.
class BondFinder {
public:
    BondFinder(std::span<const Piece> pieces, std::span<const FragmentId> frontier, const Subject& subject,
               const Workers& workers, Memory* scratch)
        : pieces_(pieces),
          frontier_(frontier),
          subject_(subject),
          workers_(workers),
          scratch_(scratch),
          boxes_(find_boxes()),
          tree_(boxes_, scratch),
          islands_(count_of(frontier), scratch),
          island_count_(count_of(frontier)) {}

    std::vector<Bond> find() {
        Array<Edge> neighbours(scratch_);
        for (Index a = 0; a < frontier_.size(); ++a) {
            tree_.for_each_overlap(boxes_[a].grown(subject_.space.touching_distance()), [&](Index b) {
                if (a < b) neighbours.push_back({a, b});
            });
        }
        bond_shared_surfaces(neighbours);
        std::erase_if(neighbours, [&](Edge pair) { return islands_.find(pair.from) == islands_.find(pair.to); });
        bond_contacts(neighbours);
        while (island_count_ > 1 && !workers_.is_cancelled()) {
            tie_islands();
        }
        std::sort(bonds_.begin(), bonds_.end(),
                  [](const Bond& x, const Bond& y) { return std::tie(x.a, x.b) < std::tie(y.a, y.b); });
        return std::move(bonds_);
    }

private:
    const Piece& piece(Index member) const { return pieces_[static_cast<Index>(frontier_[member])]; }

    Array<Box> find_boxes() const {
        Array<Box> boxes(scratch_);
        for (Index member = 0; member < frontier_.size(); ++member) {
            boxes.push_back(bounds(piece(member).solid.points));
        }
        return boxes;
    }

    Bond make_bond(Edge pair, double area, Vec3 centroid, Vec3 normal, BondKind kind) const {
        const WorkSpace& space = subject_.space;
        return {frontier_[pair.from],
                frontier_[pair.to],
                space.area_to_model(area),
                space.to_model(centroid),
                normal,
                kind};
    }

    Vec3 direction_between(Edge pair) const { return unit(piece(pair.to).center - piece(pair.from).center); }

    void add(Edge pair, const Bond& bond) {
        bonds_.push_back(bond);
        if (islands_.join(pair.from, pair.to)) --island_count_;
    }

    /// `find(pair, scratch)` gives the pair's bond, if it has one.
    template <class Find>
    void bond_each(std::span<const Edge> pairs, Find find) {
        Array<std::optional<Bond>> found(pairs.size(), scratch_);
        workers_.for_each(pairs.size(), [&](Index i, Memory* scratch) { found[i] = find(pairs[i], scratch); });
        for (std::size_t i = 0; i < pairs.size(); ++i) {
            if (found[i]) add(pairs[i], *found[i]);
        }
    }

    /// Skin meets a neighbour's in a supplied cell's face, or where a plane fell exactly between two shells.
    Array<Plane> walls_of(const Piece& member) const {
        Array<Plane> walls(scratch_);
        if (subject_.shells.size() == 1 && !subject_.shells[0].tangled) return walls;
        const Piece* ancestor = &member;
        for (; !ancestor->has_exact_cell() && ancestor->parent != no_index; ancestor = &pieces_[ancestor->parent]) {
            if (ancestor->wall) walls.push_back(*ancestor->wall);
        }
        for (const Cap& face : ancestor->exact_cell.caps) {
            walls.push_back(face.plane);
        }
        return walls;
    }

    void bond_shared_surfaces(std::span<const Edge> pairs) {
        Array<Facets> facets(scratch_);
        facets.reserve(frontier_.size());
        for (Index member = 0; member < frontier_.size(); ++member) {
            facets.emplace_back(piece(member).solid, walls_of(piece(member)), subject_, scratch_);
        }
        bond_each(pairs, [&](Edge pair, Memory* scratch) -> std::optional<Bond> {
            const auto shared = facets[pair.from].shared_with(facets[pair.to], subject_, scratch);
            if (!shared) return std::nullopt;
            return make_bond(pair, shared->area, shared->centroid, shared->normal, BondKind::surface);
        });
    }

    void bond_contacts(std::span<const Edge> pairs) {
        bond_each(pairs, [&](Edge pair, Memory* scratch) -> std::optional<Bond> {
            ContactShape a(piece(pair.from).solid, boxes_[pair.from], scratch);
            ContactShape b(piece(pair.to).solid, boxes_[pair.to], scratch);
            const auto contact = find_contact(a, b, subject_.table(), subject_.space.touching_distance(), scratch);
            if (!contact) return std::nullopt;
            return make_bond(pair, contact->area, contact->center, direction_between(pair), BondKind::contact);
        });
    }

    float distance_between(Index a, Index b) const {
        return gap_between(boxes_[a], boxes_[b]) + 0.1F * length(boxes_[a].center() - boxes_[b].center());
    }

    /// A near pair of one of the island's members and another island's. Each search may look through the whole
    /// island, so a large one gets only a few: from each side to the other's nearest, and back.
    Edge find_tie(std::span<const Index> members, std::span<const Index> island_of) const {
        constexpr std::size_t few = 8;
        std::pair<float, Edge> shortest{Box::far, {}};
        Index own = members[0];
        for (std::size_t round = 0; round < std::min(members.size(), few); ++round) {
            if (members.size() <= few) own = members[round];
            const Index other = tree_.nearest(boxes_[own], [&](Index candidate) {
                return island_of[candidate] == island_of[own] ? Box::far : distance_between(own, candidate);
            });
            shortest = std::min(shortest, {distance_between(own, other), {std::min(own, other), std::max(own, other)}});
            own = *std::min_element(members.begin(), members.end(), [&](Index a, Index b) {
                return distance_between(a, other) < distance_between(b, other);
            });
        }
        return shortest.second;
    }

    /// Ties each island but the largest to the nearest other one, which about halves their number.
    void tie_islands() {
        Array<Index> island_of(scratch_);
        const Index count = islands_.label(island_of);
        const Buckets members_of(island_of, count, scratch_);
        Index largest = 0;
        for (Index island = 0; island < count; ++island) {
            if (members_of[island].size() > members_of[largest].size()) largest = island;
        }
        for (Index island = 0; island < count; ++island) {
            if (island == largest) continue;
            const Edge pair = find_tie(members_of[island], island_of);
            if (islands_.find(pair.from) == islands_.find(pair.to)) continue;
            const double width = cube_root(std::min(piece(pair.from).cell_volume, piece(pair.to).cell_volume));
            const Vec3 between = intersection(boxes_[pair.from], boxes_[pair.to]).center();
            add(pair, make_bond(pair, 1e-3 * width * width, between, direction_between(pair), BondKind::tie));
        }
    }

    std::span<const Piece> pieces_;
    std::span<const FragmentId> frontier_;
    const Subject& subject_;
    const Workers& workers_;
    Memory* scratch_;
    Array<Box> boxes_;
    BoxTree tree_;
    DisjointSets islands_;
    Index island_count_;
    std::vector<Bond> bonds_;
};

}  // namespace

std::vector<Bond> find_bonds(std::span<const Piece> pieces, std::span<const FragmentId> frontier,
                             const Subject& subject, const Workers& workers, Memory* scratch) {
    return BondFinder(pieces, frontier, subject, workers, scratch).find();
}

}  // namespace sunder::detail
