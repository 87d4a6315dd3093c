#include "body/resolve/glass_cracks.hpp"

#include "fracture/radial_pattern.hpp"
#include "math/pair_map.hpp"
#include "piece/carve.hpp"
#include "subject/strength.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sunder::detail {
namespace {

bool is_inside_glass(const BodyData& body, Index id) {
    const Bond& bond = body.bonds[id];
    const auto is_glass = [&](FragmentId end) {
        const auto fragment = static_cast<Index>(end);
        return is_glassy(body.fragments[fragment].material) && !body.fragments.piece(fragment).kept;
    };
    return bond.kind == BondKind::surface && is_glass(bond.a) && is_glass(bond.b);
}

/// Ascending: all the fragments of each piece of glass that has one of the losses inside it. If there is any, those
/// that the crater is in count too.
Array<Index> find_cracked_glass(const BodyData& body, const EditRecord& edit, Memory* scratch) {
    Array<Index> found(scratch);
    PairMap seen(16, scratch);
    const auto add = [&](Index fragment) {
        if (std::exchange(seen.at(fragment, 0), 0) == no_index) found.push_back(fragment);
    };
    for (const Loss& loss : edit.losses) {
        if (is_inside_glass(body, loss.bond)) add(static_cast<Index>(body.bonds[loss.bond].a));
    }
    if (found.empty()) return found;
    for (const Index id : edit.fragments) {
        if (is_glassy(body.fragments[id].material)) add(id);
    }
    std::size_t next = 0;
    while (next < found.size()) {
        body.bonds.for_each_unbroken_at(found[next++], [&](Index bond, Index other) {
            if (is_inside_glass(body, bond)) add(other);
        });
    }
    std::ranges::sort(found);
    return found;
}

/// The area of its cut faces and the edges of its sheets, in work units.
double cut_area_of(const Solid& solid, const ShellTable& table) {
    double area = 0;
    for (const Cap& cap : solid.caps) {
        area += std::abs(area_of(solid, cap));
    }
    for (const Seam& seam : solid.seams) {
        area +=
            length(solid.points[seam.edge.to] - solid.points[seam.edge.from]) * table.of_source(seam.source).thickness;
    }
    return area;
}

/// An upper bound on the joules that it takes to cut the fragment by the tree, and to part it from its frame.
double energy_to_crack(const BodyData& body, Index fragment, const BspTree& tree, Memory* scratch) {
    const Piece& piece = body.fragments.piece(fragment);
    const Instance& instance = body.instance_of(fragment);
    const ShellTable table = instance.subject.table();
    const Carving carving = carve({piece.solid, nullptr, piece.connected}, instance.own_tree(tree, scratch),
                                  instance.context(scratch), scratch);
    double area = carving.is_whole() ? 0 : -cut_area_of(piece.solid, table);
    for (const Component& shard : carving.shards.components) {
        area += cut_area_of(shard.solid, table);
    }
    // The largest, times their number, does not depend on the order in which they come.
    double largest = 0;
    Index count = 0;
    body.bonds.for_each_unbroken_at(fragment, [&](Index id, Index /*other*/) {
        if (is_inside_glass(body, id)) return;
        largest = std::max(largest, body.crack_energy(body.bonds[id]));
        ++count;
    });
    const double fracture_energy = body.fragments[fragment].material.fracture_energy;
    return instance.subject.space.area_to_model(area / 2) * fracture_energy + largest * count;
}

}  // namespace

void radiate_glass_cracks(const BodyData& body, const BlastPattern& pattern, double energy, EditRecord& edit,
                          Memory* scratch) {
    const Array<Index> glass = find_cracked_glass(body, edit, scratch);
    if (glass.empty()) return;
    BspTree tree(edit.tree, scratch);
    if (tree.nodes.empty()) {
        const float beyond = 2 * (body.space().extent() + length(pattern.center));
        build_radial_pattern({pattern.center, pattern.axis, beyond, 1, pattern.seed}, tree, scratch);
    }
    for (const Index id : glass) {
        energy -= energy_to_crack(body, id, tree, scratch);
    }
    if (energy < 0) return;

    for (BspTree::Node& node : tree.nodes) {
        for (Branch* branch : {&node.front, &node.back}) {
            if (branch->node == no_index && branch->zone == Zone::bonded) branch->zone = Zone::freed;
        }
    }
    edit.tree.nodes.assign(tree.nodes.begin(), tree.nodes.end());
    std::erase_if(edit.losses, [&](const Loss& loss) { return is_inside_glass(body, loss.bond); });
    append(edit.fragments, glass);
    std::ranges::sort(edit.fragments);
    edit.fragments.erase(std::unique(edit.fragments.begin(), edit.fragments.end()), edit.fragments.end());
}

}  // namespace sunder::detail
