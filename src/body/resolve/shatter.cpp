// Bonds break in the order in which the bake made them, so the largest cracks open first, and an asset comes apart in
// the same way however finely it was baked.
#include "body/resolve/shatter.hpp"

#include "body/query/locate.hpp"
#include "math/portable.hpp"
#include "subject/strength.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace sunder::detail {
namespace {

/// The joules that go into dust and heat for each square metre of crack, besides its fracture energy.
constexpr double crushing_energy = 200;

/// The joules that strain the island up to its strength, and then drive a crack across it.
double shatter_threshold(const Material& material, double volume) {
    constexpr double crack_factor = 4;
    const double width = cube_root(volume);
    return min_tension(material) * min_tension(material) / (2.0 * material.stiffness) * volume +
           crack_factor * min_fracture_energy(material) * width * width;
}

/// The step of the bake that parted two fragments: 0 if they have different roots, and `no_index` if a live cut did.
Index parting_step(const BodyData& body, Index first, Index second) {
    if (!body.share_instance(first, second)) return 0;
    const std::span<const Piece> pieces = body.instance_of(first).shape.pieces;
    Index a = body.baked.piece_id(body.fragments.baked_ancestor(first));
    Index b = body.baked.piece_id(body.fragments.baked_ancestor(second));
    Index step = no_index;
    while (a != b && step != 0) {
        // A child has a higher id than its parent.
        Index& later = a > b ? a : b;
        step = pieces[later].step;
        later = pieces[later].parent;
    }
    return step;
}

}  // namespace

IslandSize measure_island(const BodyData& body, Index island, Memory* scratch) {
    double matter = 0;
    Aabb box;
    for (const Index id : body.islands.members(island, scratch)) {
        const Bulk& bulk = body.fragments.piece(id).bulk;
        const double ratio = body.instance_of(id).to_whole.ratio();
        matter += std::max(bulk.matter - bulk.surplus.volume, 0.0) * ratio * ratio * ratio;
        box.add(body.batches.box_of(id));
    }
    const auto [x, y, z] = box.size();
    return {body.space().volume_to_model(matter), std::max({x, y, z}), std::min({x, y, z})};
}

void add_shatter(const BodyData& body, const Shock& shock, EditRecord& edit, Memory* scratch) {
    // A shock passes on through an anchor, and fades in a thin wall, unless all of the island is near the blast.
    const IslandTotals& totals = body.islands.totals(edit.island);
    const bool is_anchored = totals.anchored_count > 0;
    if (is_anchored && fragments_around(body, edit.island, shock.at, 2 * shock.radius, scratch).size() < totals.count)
        return;
    const IslandSize size = measure_island(body, edit.island, scratch);
    if (is_anchored ? size.longest > 1.5 * shock.radius : size.longest > 4 * shock.radius && !size.is_compact()) return;
    if (shock.energy <= shatter_threshold(body.fragments[shock.fragment].material, size.volume)) return;

    Array<std::tuple<Index, double, Index>> order(scratch);
    body.islands.for_each_member(edit.island, [&](Index id) {
        body.bonds.for_each_unbroken_at(id, [&](Index bond, Index other) {
            const double distance = length_squared(widen(body.bonds[bond].centroid) - widen(shock.at));
            if (id < other) order.emplace_back(parting_step(body, id, other), distance, bond);
        });
    });
    std::sort(order.begin(), order.end());
    double left = shock.energy;
    for (const auto& [step, distance, id] : order) {
        const Bond& bond = body.bonds[id];
        left -= body.crack_energy(bond) + bond.area * crushing_energy;
        if (left < 0) break;
        edit.losses.push_back({id, breaks_any_bond});
    }
}

}  // namespace sunder::detail
