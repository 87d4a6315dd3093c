#include "fracture/drill.hpp"

#include "geometry/components.hpp"
#include "geometry/subtract.hpp"
#include "piece/separate.hpp"
#include "piece/surplus.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

namespace sunder::detail {
namespace {

/// Whether a part that a hole frees should leave with the plug. Such needles lie between crossing holes, and would make
/// poor rigid bodies. One that has a cut face stays, since a neighbour may hold it there.
bool is_splinter(const Component& part, double plug_matter) {
    constexpr double max_fraction = 0.25;
    const auto is_hole = [](const Cap& cap) { return cap.kind == CapKind::hole; };
    return std::abs(part.bulk.matter) < max_fraction * plug_matter && std::ranges::all_of(part.solid.caps, is_hole);
}

double matter_of(std::span<const Component> components) {
    double matter = 0;
    for (const Component& component : components) {
        matter += std::abs(component.bulk.matter);
    }
    return matter;
}

/// A plane along the axis with half of the holes' walls on each side. It lies across the way that they spread most.
Plane halving_plane(const Solid& solid, Vec3 axis, Memory* scratch) {
    Array<Vec3> walls(scratch);
    for (const Cap& cap : solid.caps) {
        if (cap.kind == CapKind::hole) walls.push_back(solid.points[solid.edges_of(cap)[0].from]);
    }
    const Vec3 across = perpendicular(axis);
    const Vec3 up = cross(axis, across);
    Array<float> heights(walls.size(), scratch);
    Plane best;
    float widest = -1;
    for (const Vec3 normal : {across, unit(up), unit(across + up), unit(across - up)}) {
        std::ranges::transform(walls, heights.begin(), [&](Vec3 point) { return dot(normal, point) + 0.0F; });
        std::sort(heights.begin(), heights.end());
        const std::size_t count = heights.size();
        const float spread = heights[count - 1 - count / 8] - heights[count / 8];
        if (spread <= widest) continue;
        widest = spread;
        // The mean of two heights is seldom that of any point.
        best = {normal, (heights[count * 7 / 16] + heights[count * 9 / 16]) / 2};
    }
    return best;
}

class Driller {
public:
    Driller(const Piece& piece, const CutContext& context, Memory* scratch)
        : context_(context),
          table_(context.subject.table()),
          scratch_(scratch),
          drilling_{{CarvedComponents(scratch), CarvedComponents(scratch)}, Array<PlugGroup>(scratch), true} {
        parts().add({Solid(piece.solid, scratch), piece.bulk, piece.connected, 0, piece.lost},
                    piece.cell.is_exact() ? Solid(piece.cell.exact(), scratch) : Solid(scratch));
    }

    Drilling drill(std::span<const DrillBit> bits) {
        for (const DrillBit& bit : bits) {
            CarvedComponents before = std::exchange(parts(), CarvedComponents(scratch_));
            for (std::size_t i = 0; i < before.components.size(); ++i) {
                Component& part = before.components[i];
                Solid& cell = before.cells[i];
                const bool is_crossed = bit.splits ? split(part, cell, bit) : make_hole(part, cell, bit);
                if (!is_crossed) parts().add(std::move(part), std::move(cell));
            }
        }
        if (drilling_.groups.empty()) parts() = CarvedComponents(scratch_);
        drilling_.keeps_shape = drilling_.keeps_shape && parts().components.size() == 1;
        return std::move(drilling_);
    }

private:
    /// What is left of the piece so far.
    CarvedComponents& parts() { return drilling_.carving.shards; }

    Carving carve_part(const Component& part, const Solid& cell, const BspTree& tree) const {
        return carve({part.solid, cell.empty() ? nullptr : &cell, part.connected, part.lost, part.bulk.surplus}, tree,
                     context_, scratch_);
    }

    void throw_out(std::span<Component> components, const DrillBit& bit, bool crumbled) {
        if (components.empty()) return;
        CarvedComponents& plugs = drilling_.carving.plugs;
        drilling_.groups.push_back({bit.bore, count_of(plugs.components), count_of(components), crumbled});
        for (Component& component : components) {
            plugs.add(std::move(component), Solid(scratch_));
        }
    }

    // These two are false if the bore misses the part. Otherwise they add what is left of it to the parts.

    bool split(const Component& part, const Solid& cell, const DrillBit& bit) {
        Carving carving = carve_part(part, cell, bit.prism->tree(scratch_));
        if (carving.is_whole()) return false;
        drilling_.keeps_shape = false;
        throw_out(carving.plugs.components, bit, false);
        for (std::size_t i = 0; i < carving.shards.components.size(); ++i) {
            parts().add(std::move(carving.shards.components[i]), std::move(carving.shards.cells[i]));
        }
        return true;
    }

    bool make_hole(const Component& part, Solid& cell, const DrillBit& bit) {
        std::optional<Subtraction> cut =
            subtract(part.solid, table_, bit.prism->planes(), BspTree::min_bore_thickness, scratch_);
        if (!cut || cut->plug.empty()) return false;
        Array<Component> plugs = separate(std::move(cut->plug), no_index, context_, scratch_).components;
        if (plugs.empty()) return false;
        const double taken = matter_of(plugs);
        Array<Component> remains = separate_remains(std::move(cut->rest), part, cut->has_one_wall);
        share_surplus(part.bulk.surplus, remains, plugs, table_, scratch_);
        throw_out(plugs, bit, false);

        const double before = std::abs(part.bulk.matter);
        const double left = taken < before ? 1 - taken / before : 0;
        const auto lost = static_cast<float>(1 - (1 - double{part.lost}) * left);
        Array<Component> crumbs(scratch_);
        Array<Component> standing(scratch_);
        for (Component& remain : remains) {
            remain.lost = lost;
            const bool crumbles = lost >= crumbling_loss || is_splinter(remain, taken);
            (crumbles ? crumbs : standing).push_back(std::move(remain));
        }
        throw_out(crumbs, bit, true);
        if (standing.size() != 1) {
            drilling_.keeps_shape = false;
            cell = Solid(scratch_);
        }
        for (Component& remain : standing) {
            add_halved(std::move(remain), std::exchange(cell, Solid(scratch_)), bit, 0);
        }
        return true;
    }

    /// A part may be several shells, or loose things that were baked together. It stays one unless the hole has changed
    /// how many chunks it has.
    Array<Component> separate_remains(Solid&& rest, const Component& part, bool has_one_wall) const {
        Array<Component> remains(scratch_);
        if (rest.empty()) return remains;
        if (part.connected && has_one_wall) {
            return as_one_component(std::move(rest), no_index, context_, scratch_).components;
        }
        Array<Index> labels(scratch_);
        if (part.connected ||
            label_components(rest, labels, scratch_) != label_components(part.solid, labels, scratch_)) {
            return separate(std::move(rest), no_index, context_, scratch_).components;
        }
        const Bulk bulk = measure_bulk(rest, table_, scratch_);
        remains.push_back({std::move(rest), bulk});
        return remains;
    }

    /// Adds a part or, if it has too many holes, its halves.
    void add_halved(Component&& part, Solid&& cell, const DrillBit& bit, int depth) {
        constexpr int max_depth = 4;
        if (std::ranges::count(part.solid.caps, CapKind::hole, &Cap::kind) > max_hole_walls && depth < max_depth) {
            BspTree plane(scratch_);
            plane.nodes.push_back({halving_plane(part.solid, narrow(bit.prism->axis()), scratch_), {}, {}});
            CarvedComponents halves = carve_part(part, cell, plane).shards;
            for (std::size_t i = 0; i < halves.components.size(); ++i) {
                drilling_.keeps_shape = false;
                add_halved(std::move(halves.components[i]), std::move(halves.cells[i]), bit, depth + 1);
            }
            if (!halves.components.empty()) return;
        }
        parts().add(std::move(part), std::move(cell));
    }

    const CutContext& context_;
    ShellTable table_;
    Memory* scratch_;
    Drilling drilling_;
};

}  // namespace

Drilling drill(const Piece& piece, std::span<const DrillBit> bits, const CutContext& context, Memory* scratch) {
    if (piece.kept) return {{CarvedComponents(scratch), CarvedComponents(scratch)}, Array<PlugGroup>(scratch)};
    if (bits.size() != 1 || !bits[0].splits) return Driller(piece, context, scratch).drill(bits);
    // The shards of a single split keep their leaves, which makes their bonds much quicker to find.
    Drilling drilling{carve(piece, bits[0].prism->tree(scratch), context, scratch), Array<PlugGroup>(scratch)};
    const Index plug_count = count_of(drilling.carving.plugs.components);
    if (plug_count > 0) drilling.groups.push_back({bits[0].bore, 0, plug_count});
    return drilling;
}

}  // namespace sunder::detail
