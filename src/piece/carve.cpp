// The piece is pushed down the BSP tree. At each node, a plane that crosses what is left cuts it in two, and each half
// goes on down its own branch. At a leaf, what arrives is separated into its connected components. An exact cell is
// clipped by the same planes along the way.
#include "piece/carve.hpp"

#include "geometry/cut.hpp"
#include "piece/separate.hpp"
#include "piece/surplus.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace sunder::detail {
namespace {

/// It visits the back of each plane first. A bore's plug is behind all of its planes, so a bore that misses is found
/// out before any shard has been built.
class Carver {
public:
    Carver(const CarveInput& piece, const BspTree& tree, const CutContext& context, Memory* scratch)
        : piece_(piece),
          tree_(tree),
          context_(context),
          table_(context.subject.table()),
          scratch_(scratch),
          carving_{CarvedComponents(scratch), CarvedComponents(scratch)} {}

    Carving carve() {
        descend(0, {nullptr, piece_.exact_cell, piece_.connected});
        const std::size_t shard_count = carving_.shards.components.size();
        if (carving_.plugs.components.empty() && (shard_count < 2 || tree_.is_bore())) {
            const Zone zone = shard_count == 1 ? carving_.shards.leaves[0].zone : carving_.whole_zone;
            return {CarvedComponents(scratch_), CarvedComponents(scratch_), zone};
        }
        for (CarvedComponents* found : {&carving_.shards, &carving_.plugs}) {
            std::reverse(found->components.begin(), found->components.end());
            if (piece_.exact_cell != nullptr) std::reverse(found->cells.begin(), found->cells.end());
            std::reverse(found->leaves.begin(), found->leaves.end());
        }
        return std::move(carving_);
    }

private:
    /// What is left of the piece on the way to a leaf.
    struct Remainder {
        Solid* solid = nullptr;       ///< Null while no plane has cut the piece.
        const Solid* cell = nullptr;  ///< What is left of the piece's exact cell, if it has one.
        bool is_connected = false;    ///< True only if that is certain.
    };

    void descend(Index id, const Remainder& remainder) {
        const Solid& solid = remainder.solid != nullptr ? *remainder.solid : piece_.solid;
        const Plane& plane = tree_.nodes[id].plane;
        const PlaneCut cut(solid, table_, plane, scratch_, tree_.min_thickness());
        if (!cut.has_front()) return follow(id, side_back, remainder, false);
        if (!cut.has_back()) return follow(id, side_front, remainder, false);

        // The side test above is generous, to avoid wafers. The cut itself needs the usual, much tighter tolerance, so
        // if any point counted as on the plane, the points are classified again.
        Halves halves = cut.has_points_on_plane() ? PlaneCut(solid, table_, plane, scratch_).halves(scratch_)
                                                  : cut.halves(scratch_);
        follow(id, side_back, remainder_of(halves.back, plane, remainder), true);
        if (tree_.is_bore() && carving_.plugs.components.empty()) return;
        follow(id, side_front, remainder_of(halves.front, flipped(plane), remainder), true);
    }

    /// Continues down the branch on one side of a node. `was_cut` says whether the node's plane has just cut the
    /// remainder.
    void follow(Index id, Sides side, Remainder remainder, bool was_cut) {
        const BspTree::Node& node = tree_.nodes[id];
        const Plane outward = side == side_front ? flipped(node.plane) : node.plane;
        std::optional<Solid> cell;
        if (remainder.cell != nullptr) {
            cell.emplace(clip_behind(*remainder.cell, {}, {&outward, 1}, scratch_));
            remainder.cell = cell->empty() ? nullptr : &*cell;
        }
        const Branch branch = side == side_front ? node.front : node.back;
        if (branch.node != no_index) return descend(branch.node, remainder);

        Leaf leaf{branch.zone, 2 * id + side};
        if (was_cut && tree_.is_bore() && piece_.connected) leaf.covered_wall = outward;
        collect_leaf(leaf, remainder);
    }

    /// Wraps a half that was just cut from `whole`. It marks a bore's or a slice's new caps as such.
    Remainder remainder_of(Solid& half, const Plane& outward, const Remainder& whole) const {
        for (Cap& cap : half.caps) {
            if (cap.kind != CapKind::crack || cap.plane != outward) continue;
            if (tree_.is_bore()) cap.kind = CapKind::bore;
            if (tree_.is_slice()) cap.kind = CapKind::slice;
        }
        return {&half, whole.cell, whole.is_connected && stays_connected(half, table_, scratch_)};
    }

    /// Adds the connected components of what has arrived at a leaf to the shards or the plugs.
    void collect_leaf(Leaf leaf, const Remainder& remainder) {
        if (remainder.solid == nullptr && leaf.zone != Zone::plug) {
            carving_.whole_zone = leaf.zone;
            return;
        }
        std::optional<Solid> copy;
        Solid& solid = remainder.solid != nullptr ? *remainder.solid : copy.emplace(piece_.solid, scratch_);
        const auto find_components = remainder.is_connected ? as_one_component : separate;
        Array<Component> components = find_components(std::move(solid), no_index, context_, scratch_).components;
        // If the remainder fell into several components, none of them fills the cell or covers the whole wall.
        const bool has_cell = remainder.cell != nullptr && components.size() == 1;
        if (components.size() != 1) leaf.covered_wall.reset();

        CarvedComponents& found = leaf.zone == Zone::plug ? carving_.plugs : carving_.shards;
        if (leaf.zone != Zone::plug && found.components.empty()) found.reserve(usual_shard_count);
        // Leaves are visited last to first, and `carve` reverses the whole list at the end.
        std::reverse(components.begin(), components.end());
        for (Component& component : components) {
            component.lost = piece_.lost;
            found.components.push_back(std::move(component));
            found.cells.emplace_back(scratch_);
            if (has_cell) found.cells.back() = Solid(*remainder.cell, scratch_);
            found.leaves.push_back(leaf);
        }
    }

    static constexpr std::size_t usual_shard_count = 10;

    const CarveInput& piece_;
    const BspTree& tree_;
    const CutContext& context_;
    ShellTable table_;
    Memory* scratch_;
    Carving carving_;
};

}  // namespace

Carving carve(const Piece& piece, const BspTree& tree, const CutContext& context, Memory* scratch) {
    if (piece.kept) return {CarvedComponents(scratch), CarvedComponents(scratch)};
    const Solid* exact_cell = piece.cell.is_exact() ? &piece.cell.exact() : nullptr;
    return carve({piece.solid, exact_cell, piece.connected, piece.lost, piece.bulk.surplus}, tree, context, scratch);
}

Carving carve(const CarveInput& piece, const BspTree& tree, const CutContext& context, Memory* scratch) {
    Carving carving = Carver(piece, tree, context, scratch).carve();
    share_surplus(piece.surplus, carving.shards.components, carving.plugs.components, context.subject.table(), scratch);
    return carving;
}

}  // namespace sunder::detail
