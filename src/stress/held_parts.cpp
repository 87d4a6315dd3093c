#include "stress/held_parts.hpp"

#include "base/disjoint_sets.hpp"

namespace sunder::detail::statics {
namespace {

/// Numbers from 0 the sets that have one of `grounded`, and returns how many there are.
Index number_held_sets(const DisjointSets& sets, std::span<const Index> grounded, Array<Index>& part_of_node) {
    Array<Index> numbers(sets.label(part_of_node), no_index, part_of_node.get_allocator());
    for (const Index node : grounded) {
        numbers[part_of_node[node]] = 0;
    }
    Index count = 0;
    for (Index& number : numbers) {
        if (number != no_index) number = count++;
    }
    for (Index& part : part_of_node) {
        part = numbers[part];
    }
    return count;
}

}  // namespace

Array<GraphPart> held_parts_of(const StressGraph& graph, Memory* memory) {
    DisjointSets sets(count_of(graph.nodes), memory);
    Array<Index> grounded(memory);
    for (const Spring& spring : graph.springs) {
        if (spring.b == no_index) {
            grounded.push_back(spring.a);
        } else {
            sets.join(spring.a, spring.b);
        }
    }
    Array<Index> part_of_node(memory);
    Array<GraphPart> parts(memory);
    for (Index left = number_held_sets(sets, grounded, part_of_node); left > 0; --left) {
        parts.emplace_back(memory);
    }
    if (parts.size() == 1) {
        parts[0].nodes.reserve(graph.nodes.size());
        parts[0].springs.reserve(graph.springs.size());
    }

    for (Index node = 0; node < graph.nodes.size(); ++node) {
        if (part_of_node[node] != no_index) parts[part_of_node[node]].nodes.push_back(node);
    }
    for (Index index = 0; index < graph.springs.size(); ++index) {
        const Spring& spring = graph.springs[index];
        const Index part = part_of_node[spring.a];
        if (part != no_index && spring.a != spring.b) parts[part].springs.push_back(index);
    }
    return parts;
}

void drop_unheld(Equilibrium& equilibrium, Array<Index>& part_of_node, Memory* memory) {
    const Network& network = equilibrium.network();
    DisjointSets sets(network.node_count(), memory);
    Array<Index> grounded(memory);
    for (const Link& link : network.links()) {
        if (!is_intact(link)) continue;
        if (link.high == network.node_count()) {
            grounded.push_back(link.low);
        } else {
            sets.join(link.low, link.high);
        }
    }
    number_held_sets(sets, grounded, part_of_node);

    for (Index node = 0; node < network.node_count(); ++node) {
        if (part_of_node[node] != no_index) continue;
        equilibrium.drop(node);
        for (Index link = network.link_starts()[node]; link < network.link_starts()[node + 1]; ++link) {
            if (is_intact(network.links()[link])) equilibrium.sever(link);
        }
    }
}

void append_parts_left(const GraphPart& whole, const Network& network, std::span<const Index> part_of_node,
                       Array<GraphPart>& parts, Memory* memory) {
    const std::size_t first = parts.size();
    for (Index node = 0; node < network.node_count(); ++node) {
        if (part_of_node[node] == no_index) continue;
        if (first + part_of_node[node] == parts.size()) parts.emplace_back(memory);
        parts[first + part_of_node[node]].nodes.push_back(whole.nodes[node]);
    }

    Array<Index> part_of_spring(network.link_count(), no_index, memory);
    for (Index index = 0; index < network.link_count(); ++index) {
        const Link& link = network.links()[index];
        if (is_intact(link)) part_of_spring[network.sections()[index].place] = part_of_node[link.low];
    }
    for (Index place = 0; place < network.link_count(); ++place) {
        if (part_of_spring[place] != no_index)
            parts[first + part_of_spring[place]].springs.push_back(whole.springs[place]);
    }
}

}  // namespace sunder::detail::statics
