// Groups of neighbouring nodes that move almost as one, which are the bodies of the coarse problem. Only firm links
// bind a group: a hinge inside one would hide a soft motion from the solver, which would then stop too early.
#pragma once

#include "stress/network.hpp"

#include <cstdint>
#include <span>

namespace sunder::detail::statics {

struct RigidGroups {
    explicit RigidGroups(Memory* memory) : of_node(memory), binds(memory), centers(memory), couplings(memory) {}

    Index count() const { return count_of(centers); }

    Array<Index> of_node;       ///< With the ground last, whose group is `count()`.
    Array<std::uint8_t> binds;  ///< By link: whether it is one of those that hold a group together.
    Array<Vec3d> centers;
    PlainArray<Coupling> couplings;  ///< The intact links between groups, and to the ground.
};

/// Each node as a group of its own.
void group_singly(const Network& network, RigidGroups& groups);

/// Each step of `coarseness` from 0 makes groups larger, and lets weaker links bind them.
void group_firmly(const Network& network, Index coarseness, RigidGroups& groups, Memory* memory);

/// Splits each group that broken links have parted, and returns whether there was one. Nodes with no links do not
/// count.
bool split_parted(const Network& network, RigidGroups& groups, Memory* memory);

}  // namespace sunder::detail::statics
