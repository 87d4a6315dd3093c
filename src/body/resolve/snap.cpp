#include "body/resolve/snap.hpp"

#include "body/structure/structure_graph.hpp"

namespace sunder::detail {

void add_snapped(const BodyData& body, Knock knock, double energy, EditRecord& edit, Memory* scratch) {
    // A character's joints give, and its rest pose says nothing of how it lands.
    if (body.islands.totals(edit.island).count < 2 || !body.skinned_subject().source.influences.empty()) return;
    const ProfileScope profiled(body.profiler, "sunder.snap");
    StructureGraph structure = structure_graph(body, edit.island, {}, body.memory);

    Array<NodeInertia> inertias(scratch);
    for (const Index id : structure.fragments) {
        const auto& [mass, center, tensor] = body.fragments[id].mass;
        inertias.push_back({mass, {{tensor[0], tensor[4], tensor[8]}, {tensor[1], tensor[5], tensor[2]}}});
    }
    Array<double> crack_energies(scratch);
    for (const StructureGraph::Source& spring : structure.springs) {
        crack_energies.push_back(body.crack_energy(body.bonds[static_cast<Index>(spring.blank.bond)]));
    }
    knock.node =
        static_cast<Index>(std::ranges::lower_bound(structure.fragments, knock.node) - structure.fragments.begin());
    for (const Index spring :
         find_snapped(std::move(structure.graph), inertias, crack_energies, knock, energy, body.memory)) {
        edit.losses.push_back({static_cast<Index>(structure.springs[spring].blank.bond), breaks_any_bond});
    }
}

}  // namespace sunder::detail
