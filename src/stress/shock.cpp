#include "stress/shock.hpp"

#include "stress/held_parts.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <limits>
#include <numeric>

namespace sunder::detail {
namespace statics {
namespace {

// A knock is shared among the nodes near it, within both of these: a fraction of the body's radius of gyration, and a
// multiple of the struck node's size. On one small node it would only punch that node out.
constexpr double contact_per_gyration = 0.2;
constexpr double contact_per_size = 3;

/// A crack through more nodes takes more rounds.
Index max_shock_solves(const StressGraph& graph) {
    return 16 + static_cast<Index>(std::min(std::sqrt(static_cast<double>(graph.nodes.size())), 32.0));
}

/// Solves m x = v, where m is positive semidefinite.
Vec3d divide_by_inertia(Vec3d v, const Symmetric& tensor) {
    if (!(trace(tensor) > 0)) return {};
    return definite_inverse(tensor + identity_times(1e-12 * trace(tensor))) * v;
}

struct RigidMass {
    double mass = 0;
    Vec3d center;
    Symmetric tensor;
};

RigidMass rigid_mass_of(const StressGraph& graph, std::span<const Index> nodes, std::span<const NodeInertia> inertias) {
    RigidMass whole;
    const Vec3d origin = graph.nodes[nodes[0]].center;
    Vec3d first;
    for (const Index node : nodes) {
        whole.mass += inertias[node].mass;
        first += (graph.nodes[node].center - origin) * inertias[node].mass;
    }
    whole.center = whole.mass > 0 ? origin + first / whole.mass : origin;
    for (const Index node : nodes) {
        const Symmetric spread = outer(graph.nodes[node].center - whole.center) * inertias[node].mass;
        whole.tensor = whole.tensor + inertias[node].tensor + (identity_times(trace(spread)) - spread);
    }
    return whole;
}

/// Adds to each node the load that it would take if these nodes were one rigid body under the force.
void share_force(StressGraph& graph, std::span<const Index> nodes, std::span<const NodeInertia> inertias,
                 const RigidMass& whole, Vec3d at, Vec3d force) {
    if (!(whole.mass > 0)) return;
    const Vec3d acceleration = force / whole.mass;
    const Vec3d spin = divide_by_inertia(cross(at - whole.center, force), whole.tensor);
    for (const Index node : nodes) {
        StressNode& loaded = graph.nodes[node];
        loaded.force += (acceleration + cross(spin, loaded.center - whole.center)) * inertias[node].mass;
        loaded.moment += inertias[node].tensor * spin;
    }
}

/// Inertia relief, among these nodes alone. Returns their mass.
double load_nodes(StressGraph& graph, std::span<const Index> nodes, std::span<const NodeInertia> inertias,
                  const Knock& knock, Memory* memory) {
    const RigidMass whole = rigid_mass_of(graph, nodes, inertias);
    const double gyration = whole.mass > 0 ? std::sqrt(std::max(trace(whole.tensor), 0.0) / (2 * whole.mass)) : 0;
    const double radius = std::min(contact_per_gyration * gyration, contact_per_size * graph.nodes[knock.node].size);
    Array<Index> touched(memory);
    for (const Index node : nodes) {
        graph.nodes[node].force = graph.nodes[node].moment = {};
        if (node == knock.node || length_squared(graph.nodes[node].center - knock.at) < radius * radius) {
            touched.push_back(node);
        }
    }
    share_force(graph, touched, inertias, rigid_mass_of(graph, touched, inertias), knock.at, knock.direction);
    share_force(graph, nodes, inertias, whole, knock.at, -knock.direction);
    return whole.mass;
}

/// About as stiff as the node itself, and unbreakable.
Spring pin_for(const StressGraph& graph, Index node) {
    const double size = graph.nodes[node].size;
    const double moment = size * size * size * size / 12;
    constexpr double most = std::numeric_limits<double>::max();
    return {.a = node,
            .b = no_index,
            .centroid = graph.nodes[node].center + Vec3d{size / 2, 0, 0},
            .normal = {1, 0, 0},
            .area = size * size,
            .second_moments = {{0, moment, moment}, {}},
            .strength = {most, most, most}};
}

/// The links that give way next under the solved load, whatever its scale, and the least use among such links.
double find_next_to_snap(const Equilibrium& equilibrium, Index pin, Array<Index>& links) {
    const std::span<const LinkSection> sections = equilibrium.network().sections();
    const auto use_of = [&](Index link) { return sections[link].spring == pin ? 0 : equilibrium.stresses()[link].use; };
    double worst = 0;
    for (Index link = 0; link < sections.size(); ++link) {
        worst = std::max(worst, use_of(link));
    }
    links.clear();
    for (Index link = 0; link < sections.size() && worst > 0; ++link) {
        if (use_of(link) >= near_worst_use * worst) links.push_back(link);
    }
    return near_worst_use * worst;
}

/// Drops what has parted from the struck node, and loads the rest again. Returns its mass.
double reload_struck_part(StressGraph& graph, const GraphPart& part, Equilibrium& equilibrium,
                          std::span<const NodeInertia> inertias, const Knock& knock, Memory* memory) {
    Array<Index> part_of_node(memory);
    drop_unheld(equilibrium, part_of_node, memory);
    Array<Index> left(memory);
    for (Index place = 0; place < part.nodes.size(); ++place) {
        if (part_of_node[place] != no_index) left.push_back(part.nodes[place]);
    }
    const double mass = load_nodes(graph, left, inertias, knock, memory);
    for (Index place = 0; place < part.nodes.size(); ++place) {
        if (part_of_node[place] != no_index) equilibrium.reload(place);
    }
    return mass;
}

}  // namespace
}  // namespace statics

void load_by_inertia(StressGraph& graph, std::span<const NodeInertia> inertias, const Knock& knock) {
    Array<Index> nodes(graph.nodes.size(), graph.nodes.get_allocator());
    std::iota(nodes.begin(), nodes.end(), Index{0});
    statics::load_nodes(graph, nodes, inertias, knock, nodes.get_allocator().resource());
    graph.springs.push_back(statics::pin_for(graph, knock.node));
}

Array<Index> find_snapped(StressGraph graph, std::span<const NodeInertia> inertias,
                          std::span<const double> crack_energies, const Knock& knock, double energy, Memory* memory) {
    const Index pin = count_of(graph.springs);
    graph.springs.push_back(statics::pin_for(graph, knock.node));
    const Array<statics::GraphPart> parts = statics::held_parts_of(graph, memory);
    assert(parts.size() == 1);
    double mass = statics::load_nodes(graph, parts[0].nodes, inertias, knock, memory);

    PlainArray<Index> places(graph.nodes.size(), memory);
    statics::Equilibrium equilibrium(graph, parts[0], places, SolveMethod::cheaper, memory);
    WorkBudget work;
    Array<Index> snapped(memory);
    Array<Index> links(memory);
    // The energy decides only how many rounds there are, and never what a round breaks.
    for (Index round = 0; round < statics::max_shock_solves(graph) && mass > 0 && equilibrium.finish(work); ++round) {
        const double use = statics::find_next_to_snap(equilibrium, pin, links);
        if (links.empty() || !(use * use * energy >= equilibrium.strain_energy())) break;
        const std::span<const statics::LinkSection> sections = equilibrium.network().sections();
        for (const Index link : links) {
            energy -= crack_energies[sections[link].spring];
        }
        if (energy < 0) break;
        for (const Index link : links) {
            snapped.push_back(sections[link].spring);
            equilibrium.sever(link);
        }

        // What parts takes its share of the strain, and as much again of the rest turns into the motion of the two. So
        // a chip costs next to nothing, and a snap in two most of the energy.
        const double left = statics::reload_struck_part(graph, parts[0], equilibrium, inertias, knock, memory);
        energy *= (left / mass) * (left / mass);
        mass = left;
    }
    std::sort(snapped.begin(), snapped.end());
    return snapped;
}

}  // namespace sunder::detail
