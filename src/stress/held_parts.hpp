// The connected parts that the ground holds. Only springs between nodes connect.
#pragma once

#include "stress/equilibrium.hpp"

namespace sunder::detail::statics {

/// In the order of their first nodes. A spring from a node to itself is in none.
Array<GraphPart> held_parts_of(const StressGraph& graph, Memory* memory);

/// Severs the links and drops the nodes that the ground no longer holds. Gives each node the number of its connected
/// part, which is less than the count of nodes, or `no_index` if it has dropped.
void drop_unheld(Equilibrium& equilibrium, Array<Index>& part_of_node, Memory* memory);

/// What is left of `whole`, once `drop_unheld` has given these numbers.
void append_parts_left(const GraphPart& whole, const Network& network, std::span<const Index> part_of_node,
                       Array<GraphPart>& parts, Memory* memory);

}  // namespace sunder::detail::statics
