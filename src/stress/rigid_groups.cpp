#include "stress/rigid_groups.hpp"

#include "base/disjoint_sets.hpp"
#include "math/portable.hpp"

#include <algorithm>
#include <numeric>

namespace sunder::detail::statics {
namespace {

/// Against the stiffest link at either node, acting at an arm of that node's size.
constexpr double finest_firmness = 2e-3;

/// Small groups need fewer iterations, but the cost of their factor grows faster than the network. This gives 6 nodes
/// for a thousand fragments, and 15 for ten thousand.
Index finest_group_size(const Network& network) {
    return std::max(static_cast<Index>(0.36 * cube_root(network.link_count())), Index{5});
}

/// Finds the centres and the couplings of groups that are numbered already.
void describe_groups(const Network& network, Index count, RigidGroups& groups) {
    groups.of_node.resize(network.node_count());
    groups.of_node.push_back(count);
    groups.centers.assign(count, {});
    Array<Index> sizes(count, 0, groups.centers.get_allocator());
    for (Index node = 0; node < network.node_count(); ++node) {
        groups.centers[groups.of_node[node]] += network.centers()[node];
        ++sizes[groups.of_node[node]];
    }
    for (Index group = 0; group < count; ++group) {
        groups.centers[group] = groups.centers[group] / sizes[group];
    }

    groups.couplings.resize(network.link_count());
    Index kept = 0;
    for (Index index = 0; index < network.link_count(); ++index) {
        const Link& link = network.links()[index];
        const Coupling coupling{index, groups.of_node[link.low], groups.of_node[link.high]};
        groups.couplings[kept] = coupling;
        kept += coupling.of_low != coupling.of_high && is_intact(link) ? 1 : 0;
    }
    groups.couplings.resize(kept);
}

class GroupGrower {
public:
    GroupGrower(const Network& network, RigidGroups& groups, Memory* memory)
        : network_(network),
          groups_(groups),
          firmest_(network.node_count(), no_index, memory),
          starts_(network.node_count() + 2, 0, memory),
          neighbors_(memory),
          members_(memory),
          memory_(memory) {}

    void find_firm_links(double threshold) {
        const Index ground = network_.node_count();
        const std::span<const Link> links = network_.links();
        const std::span<const LinkSection> sections = network_.sections();
        Array<double> bars(ground + 1, 0, memory_);
        for (const Link& link : links) {
            bars[link.low] = std::max(bars[link.low], link.stiffness.along());
            bars[link.high] = std::max(bars[link.high], link.stiffness.along());
        }
        for (Index node = 0; node < ground; ++node) {
            bars[node] *= threshold * network_.node(node).size * network_.node(node).size;
        }

        groups_.binds.assign(links.size(), 0);
        for (Index index = 0; index < links.size(); ++index) {
            const auto& [stiffness, low, high] = links[index];
            if (high == ground || !is_intact(links[index])) continue;
            const double firmness = sections[index].firmness;
            for (const Index node : {low, high}) {
                if (firmest_[node] == no_index || firmness > sections[firmest_[node]].firmness) firmest_[node] = index;
            }
            const Index is_firm = firmness >= std::max(bars[low], bars[high]) ? 1 : 0;
            groups_.binds[index] = static_cast<std::uint8_t>(is_firm);
            starts_[low + 2] += is_firm;
            starts_[high + 2] += is_firm;
        }
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        neighbors_.resize(starts_.back());
        for (Index index = 0; index < links.size(); ++index) {
            if (groups_.binds[index] == 0) continue;
            neighbors_[starts_[links[index].low + 1]++] = links[index].high;
            neighbors_[starts_[links[index].high + 1]++] = links[index].low;
        }
    }

    /// Returns how many groups there are.
    Index grow(Index size) {
        groups_.of_node.assign(network_.node_count(), no_index);
        // Seeds with room all round them come first, since they make the roundest groups.
        for (Index seed = 0; seed < network_.node_count(); ++seed) {
            const auto is_free = [this](Index node) { return groups_.of_node[node] == no_index; };
            const std::span<const Index> around = neighbors_of(seed);
            if (is_free(seed) && std::all_of(around.begin(), around.end(), is_free)) grow_from(seed, size, 2);
        }
        for (Index seed = 0; seed < network_.node_count(); ++seed) {
            if (groups_.of_node[seed] == no_index) grow_from(seed, size, size / 2);
        }
        attach_the_rest();
        return count_;
    }

private:
    std::span<const Index> neighbors_of(Index node) const {
        return std::span(neighbors_).subspan(starts_[node], starts_[node + 1] - starts_[node]);
    }

    /// Breadth first. It makes no group if there are too few free nodes in reach.
    void grow_from(Index seed, Index size, Index least_size) {
        members_.assign(1, seed);
        groups_.of_node[seed] = count_;
        for (Index next = 0; next < members_.size() && members_.size() < size; ++next) {
            for (const Index neighbor : neighbors_of(members_[next])) {
                if (groups_.of_node[neighbor] != no_index || members_.size() == size) continue;
                groups_.of_node[neighbor] = count_;
                members_.push_back(neighbor);
            }
        }
        if (members_.size() >= least_size) {
            ++count_;
            return;
        }
        for (const Index member : members_) {
            groups_.of_node[member] = no_index;
        }
    }

    /// A single node may hang from a group by its firmest link, however weak, since a sweep moves it exactly. Nothing
    /// may then hang from it.
    void attach_the_rest() {
        const Array<Index> grown(groups_.of_node, memory_);
        for (Index node = 0; node < network_.node_count(); ++node) {
            if (grown[node] != no_index || firmest_[node] == no_index) continue;
            const Link& link = network_.links()[firmest_[node]];
            groups_.of_node[node] = grown[link.low == node ? link.high : link.low];
            if (groups_.of_node[node] != no_index) groups_.binds[firmest_[node]] = 1;
            for (const Index neighbor : neighbors_of(node)) {
                if (groups_.of_node[node] == no_index) groups_.of_node[node] = grown[neighbor];
            }
        }
        for (Index node = 0; node < network_.node_count(); ++node) {
            if (groups_.of_node[node] == no_index) grow_from(node, no_index, 1);
        }
    }

    const Network& network_;
    RigidGroups& groups_;
    Index count_ = 0;
    Array<Index> firmest_;  ///< By node: a link.
    Array<Index> starts_;
    PlainArray<Index> neighbors_;  ///< Across firm links.
    Array<Index> members_;
    Memory* memory_;
};

}  // namespace

void group_singly(const Network& network, RigidGroups& groups) {
    groups.of_node.resize(network.node_count());
    std::iota(groups.of_node.begin(), groups.of_node.end(), Index{0});
    groups.binds.assign(network.link_count(), 0);
    describe_groups(network, network.node_count(), groups);
}

void group_firmly(const Network& network, Index coarseness, RigidGroups& groups, Memory* memory) {
    const Index growth = Index{1} << coarseness;
    GroupGrower grower(network, groups, memory);
    grower.find_firm_links(finest_firmness / (growth * growth));
    describe_groups(network, grower.grow(finest_group_size(network) * growth), groups);
    for (Index index = 0; index < network.link_count(); ++index) {
        const Link& link = network.links()[index];
        groups.binds[index] &= groups.of_node[link.low] == groups.of_node[link.high] ? 1U : 0U;
    }
}

bool split_parted(const Network& network, RigidGroups& groups, Memory* memory) {
    DisjointSets bound(network.node_count(), memory);
    Array<std::uint8_t> is_linked(network.node_count() + 1, 0, memory);
    for (Index index = 0; index < network.link_count(); ++index) {
        const Link& link = network.links()[index];
        if (!is_intact(link)) continue;
        is_linked[link.low] = is_linked[link.high] = 1;
        if (groups.binds[index] != 0) bound.join(link.low, link.high);
    }

    // The first piece of each group keeps its number. A set's root is its lowest node, so that comes first.
    Array<std::uint8_t> is_taken(groups.count(), 0, memory);
    Index count = groups.count();
    for (Index node = 0; node < network.node_count(); ++node) {
        if (is_linked[node] == 0) continue;
        Index& group = groups.of_node[node];
        if (bound.parent_of(node) != node) {
            group = groups.of_node[bound.parent_of(node)];
        } else if (is_taken[group] == 0) {
            is_taken[group] = 1;
        } else {
            group = count++;
        }
    }
    if (count == groups.count()) return false;
    describe_groups(network, count, groups);
    return true;
}

}  // namespace sunder::detail::statics
