// The solver's passes over a network. The matrix is never formed: each pass applies it link by link. Arrays by node or
// by group have the ground last, where a motion is 0 and a load is ignored.
#pragma once

#include "stress/network.hpp"
#include "stress/rigid_groups.hpp"

#include <cstdint>
#include <span>

namespace sunder::detail::statics {

/// For each node that is marked as stale, finds the inverse of the stiffness of all its links together, and clears the
/// mark. It is 0 for a node that has none.
void update_compliances(const Network& network, std::span<std::uint8_t> is_stale, std::span<Elastic> compliances,
                        Memory* memory);

/// The loads that would hold the nodes at these motions. Returns the dot product of the two.
double apply_stiffness(const Network& network, std::span<const Screw> motions, std::span<Screw> loads);

/// Block Gauss-Seidel from rest, from the first node to the last. It uses up `loads`.
void sweep_forward(const Network& network, std::span<const Elastic> compliances, std::span<Screw> loads,
                   std::span<Screw> motions);

/// What is left of `loads` on each group, once the nodes have these motions.
void sum_unbalanced(const Network& network, const RigidGroups& groups, std::span<const Screw> loads,
                    std::span<const Screw> motions, std::span<Screw> group_loads);

/// The loads that the links put on the nodes when the groups move.
void spread_group_motions(const Network& network, const RigidGroups& groups, std::span<const Screw> group_motions,
                          std::span<Screw> loads);

/// Goes on from the `motions` of a forward sweep, from the last node to the first, under these further loads.
void sweep_backward(const Network& network, std::span<const Elastic> compliances, std::span<const Screw> loads,
                    std::span<Screw> motions);

void add_group_motions(const RigidGroups& groups, std::span<const Screw> group_motions, std::span<Screw> motions);

/// Over as many as `a` has.
double dot_screws(std::span<const Screw> a, std::span<const Screw> b);

/// out = a + factor b, over as many as `a` has. `out` may be either of the others.
void add_scaled_screws(std::span<const Screw> a, double factor, std::span<const Screw> b, std::span<Screw> out);

}  // namespace sunder::detail::statics
