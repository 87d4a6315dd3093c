// The modes are defined on the cells of one frontier, which may be coarser or finer than the body's fragments. The
// impact is applied to the cell under it, and the modes give each cell's displacement. Each live fragment takes the
// displacement of its baked ancestor. A bond opens where the displacement jumps far enough across it, and breaks if its
// two ends are then no longer connected.
#include "body/resolve/impact.hpp"

#include "body/query/locate.hpp"
#include "modes/faults.hpp"
#include "subject/validate.hpp"

#include <algorithm>
#include <cmath>

namespace sunder::detail {
namespace {

/// The index of the modes' cell that contains a baked fragment. If the fragment is coarser than the cells, it descends
/// the hierarchy toward the point until it comes to one.
Index cell_under(const AssetData& baked, std::span<const FragmentId> cells, Index fragment, Vec3 point) {
    const auto cell_of = [&](Index id) {
        const auto found = std::lower_bound(cells.begin(), cells.end(), FragmentId{id});
        return found != cells.end() && *found == FragmentId{id} ? static_cast<Index>(found - cells.begin()) : no_index;
    };
    for (Index id = fragment; id != no_index; id = baked.parent_of(id)) {
        if (cell_of(id) != no_index) return cell_of(id);
    }
    const auto distance_of = [&](const Fragment& own) { return length_squared(widen(own.cell_center) - widen(point)); };
    const auto is_nearer = [&](const Fragment& a, const Fragment& b) { return distance_of(a) < distance_of(b); };
    while (cell_of(fragment) == no_index) {
        const Piece& piece = baked.piece(fragment);
        const auto children = std::span(baked.fragments).subspan(piece.first_child, piece.child_count);
        fragment = static_cast<Index>(std::min_element(children.begin(), children.end(), is_nearer)->id);
    }
    return cell_of(fragment);
}

/// Extends the cells' displacements to every baked fragment. One that lies inside a cell takes that cell's, and one
/// that is made of several cells takes their mean by mass.
Array<double> spread_response(const AssetData& baked, std::span<const FragmentId> cells,
                              std::span<const double> of_cell, Memory* scratch) {
    Array<double> response(baked.fragments.size(), scratch);
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        response[static_cast<Index>(cells[cell])] = of_cell[cell];
    }
    // Every fragment with a higher id than the last cell descends from a cell. Every lower one is a cell or an ancestor
    // of cells.
    const Index end = static_cast<Index>(cells.back()) + 1;
    for (Index id = end; id < response.size(); ++id) {
        response[id] = response[baked.parent_of(id)];
    }
    for (Index id = end; id-- > 0;) {
        const Piece& piece = baked.piece(id);
        if (piece.first_child >= end) continue;
        // Measured from the first child, so that equal children give exactly their value.
        const double first = response[piece.first_child];
        double shift = 0;
        for (Index child = piece.first_child; child < piece.first_child + piece.child_count; ++child) {
            shift += (response[child] - first) * baked.fragments[child].mass.mass;
        }
        response[id] = first + shift / baked.fragments[id].mass.mass;
    }
    return response;
}

/// The graph that the modes' solver takes: the fragments in scope, numbered from 0, and a fault for each bond between
/// them.
struct FaultGraph {
    FaultGraph(const BodyData& body, Index island, std::span<const double> response, FragmentMarks& place_of,
               Memory* scratch)
        : members(scratch), faults(scratch), bonds(scratch) {
        const auto admit = [&](Index id) {
            place_of.mark(id, count_of(members));
            members.push_back(id);
        };
        for_each_near(
            body, island, [](const Aabb& /*box*/) { return true; }, admit);
        // There are seldom more bonds than this for each fragment.
        faults.reserve(4 * members.size());
        bonds.reserve(4 * members.size());
        for (Index place = 0; place < members.size(); ++place) {
            const Index id = members[place];
            const double own = response[body.fragments.baked_ancestor(id)];
            const auto add_fault = [&](Index bond, Index other) {
                if (other < id) return;
                const double jump = std::abs(own - response[body.fragments.baked_ancestor(other)]);
                faults.push_back({place, place_of[other], jump});
                bonds.push_back(bond);
            };
            if (island == any_island) {
                body.bonds.for_each_at(id, add_fault);
            } else {
                body.bonds.for_each_unbroken_at(id, add_fault);
            }
        }
        for (const Index id : members) {
            place_of.unmark(id);
        }
    }

    Array<Index> members;
    Array<Fault> faults;
    Array<Index> bonds;  ///< One for each fault.
};

}  // namespace

Status reach_by_impact(const BodyData& body, Index island, const Impact& impact, FragmentMarks& marks,
                       Array<Reached>& reached) {
    const Modes* modes = body.asset.modes();
    if (modes == nullptr) {
        return Error{ErrorCode::invalid_input, "an impact needs fracture modes; make the body from bake_modes(asset)"};
    }

    const ScratchPool::Lease lease(body.baked.scratch_pool);
    Memory* scratch = lease.memory();
    const std::span<const FragmentId> cells = body.asset.mode_cells();
    const Index hit = body.fragments.baked_ancestor(nearest_fragment(body, island, impact.at));
    const Array<double> of_cell = unit_response(*modes, cell_under(body.baked, cells, hit, impact.at), scratch);
    const FaultGraph graph(body, island, spread_response(body.baked, cells, of_cell, scratch), marks, scratch);

    const Index count = count_of(graph.members);
    float impulse = impact.impulse;
    if (impact.pieces > 0) {
        const Index pieces = std::min(impact.pieces, max_groups(graph.faults, count, scratch));
        impulse = min_impulse_for(graph.faults, count, pieces, scratch);
    }
    Array<Index> group_of(scratch);
    find_groups(graph.faults, count, impulse, group_of, scratch);
    for (std::size_t i = 0; i < graph.faults.size(); ++i) {
        const Fault& fault = graph.faults[i];
        if (group_of[fault.a] != group_of[fault.b]) reached.push_back({BondId{graph.bonds[i]}, 1});
    }
    return {};
}

}  // namespace sunder::detail
