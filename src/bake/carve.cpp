#include "bake/carve.hpp"

#include "bake/separate.hpp"
#include "geometry/cut.hpp"

#include <algorithm>
#include <utility>

namespace sunder::detail {
namespace {

/// It goes behind each plane first, so that a prism which misses has cost no shards.
class Carver {
public:
    Carver(const Piece& piece, const PlaneTree& tree, const BakeContext& context, Memory* scratch)
        : piece_(piece),
          tree_(tree),
          context_(context),
          table_(context.subject.table()),
          scratch_(scratch),
          sides_(scratch),
          carving_{CarvedLumps(scratch), CarvedLumps(scratch)} {}

    Carving carve() {
        if (!piece_.kept) descend({0}, nullptr, piece_.exact_cell);
        const std::size_t shard_count = carving_.shards.lumps.size();
        if (carving_.plugs.lumps.empty() && (shard_count < 2 || tree_.is_bore())) {
            const Zone zone = shard_count == 1 ? carving_.shards.zones[0] : carving_.whole_zone;
            return {CarvedLumps(scratch_), CarvedLumps(scratch_), zone};
        }
        for (CarvedLumps* found : {&carving_.shards, &carving_.plugs}) {
            std::reverse(found->lumps.begin(), found->lumps.end());
            std::reverse(found->cells.begin(), found->cells.end());
            std::reverse(found->zones.begin(), found->zones.end());
        }
        return std::move(carving_);
    }

private:
    /// `part` is null while no plane has cut the piece.
    void descend(Branch branch, Solid* part, const Solid& cell) {
        if (branch.node == no_index) return arrive(branch.zone, part, cell);

        const PlaneTree::Node& node = tree_.nodes[branch.node];
        const Solid& solid = part != nullptr ? *part : piece_.solid;
        sides_.resize(solid.points.size());
        const Sides reached = classify(solid.points, node.plane, tree_.least_bite(), sides_);
        if ((reached & side_front) == 0) return descend(node.back, part, share_of(cell, node.plane));
        if ((reached & side_back) == 0) return descend(node.front, part, share_of(cell, flipped(node.plane)));

        const PlaneCut cut(solid, table_, node.plane, scratch_);
        Solid back = finished(cut.back(scratch_), node.plane);
        descend(node.back, &back, share_of(cell, node.plane));
        if (tree_.is_bore() && carving_.plugs.lumps.empty()) return;
        Solid front = finished(cut.front(scratch_), flipped(node.plane));
        descend(node.front, &front, share_of(cell, flipped(node.plane)));
    }

    Solid share_of(const Solid& cell, const Plane& outward) const {
        return cell.empty() ? Solid(scratch_) : clip_behind(cell, {}, {&outward, 1}, scratch_);
    }

    Solid finished(Solid half, const Plane& outward) const {
        for (Cap& cap : half.caps) {
            cap.smooth = cap.smooth || (tree_.is_bore() && cap.plane == outward);
        }
        return half;
    }

    void arrive(Zone zone, Solid* part, const Solid& cell) {
        if (part == nullptr && zone != Zone::plug) {
            carving_.whole_zone = zone;
            return;
        }
        Solid solid = part != nullptr ? std::move(*part) : Solid(piece_.solid, scratch_);
        Array<Lump> lumps = separate(std::move(solid), no_index, context_, scratch_).lumps;
        CarvedLumps& found = zone == Zone::plug ? carving_.plugs : carving_.shards;
        for (auto lump = lumps.rbegin(); lump != lumps.rend(); ++lump) {
            found.lumps.push_back(std::move(*lump));
            // Parts freed from one cell cannot share it.
            found.cells.push_back(lumps.size() == 1 ? Solid(cell, scratch_) : Solid(scratch_));
            found.zones.push_back(zone);
        }
    }

    const Piece& piece_;
    const PlaneTree& tree_;
    const BakeContext& context_;
    ShellTable table_;
    Memory* scratch_;
    Array<Sides> sides_;
    Carving carving_;
};

}  // namespace

Carving carve(const Piece& piece, const PlaneTree& tree, const BakeContext& context, Memory* scratch) {
    return Carver(piece, tree, context, scratch).carve();
}

}  // namespace sunder::detail
