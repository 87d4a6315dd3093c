// What a blow does to a free body, far from where it lands: the body's own inertia bends it.
#pragma once

#include "stress/graph.hpp"

#include <span>

namespace sunder::detail {

struct NodeInertia {
    double mass = 0;
    Symmetric tensor;  ///< About its centre.
};

struct Knock {
    Index node = 0;
    Vec3d at;
    Vec3d direction;  ///< A unit vector.
};

/// Loads a connected graph that has no ground with a force of one newton on the nodes at the knock, less the force of
/// each node's share of the rigid acceleration, and pins the struck node with a new last spring, which then carries
/// nothing.
void load_by_inertia(StressGraph& graph, std::span<const NodeInertia> inertias, const Knock& knock);

/// The springs that break, ascending, if the knock puts this many joules of strain into such a graph. Its own loads are
/// ignored. `crack_energies` are the joules that each spring takes to break, which come out of the same energy. More
/// energy never breaks fewer. A solve that does not converge breaks nothing further.
Array<Index> find_snapped(StressGraph graph, std::span<const NodeInertia> inertias,
                          std::span<const double> crack_energies, const Knock& knock, double energy, Memory* memory);

}  // namespace sunder::detail
