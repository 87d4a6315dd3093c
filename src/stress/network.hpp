// One connected part of a graph in the solver's own form, and the stresses that a motion of its nodes gives.
#pragma once

#include "base/plain_array.hpp"
#include "stress/graph.hpp"
#include "stress/link.hpp"
#include "stress/work_budget.hpp"

#include <span>

namespace sunder::detail::statics {

/// Some nodes of a graph, and the springs among them and to the ground. Both are ascending.
struct GraphPart {
    explicit GraphPart(Memory* memory) : nodes(memory), springs(memory) {}

    Array<Index> nodes;
    Array<Index> springs;
};

/// What the solver needs of a spring besides its stiffness.
struct LinkSection {
    Vec3d normal;  ///< From the link's low node to its high one.
    double per_area;
    double per_size_squared;  ///< Of the larger node.
    double firmness;          ///< Its least stiffness against turning, within a factor of 2.
    Index spring;             ///< In the graph.
    Index place;              ///< Of that spring in the part.
};

/// Its nodes are those of the part, in their order. Nothing in it depends on the rest of the graph.
class Network {
public:
    /// Both must outlive it. `places` is working space with an entry for each node of the graph, and is in use until
    /// the network is built.
    Network(const StressGraph& graph, const GraphPart& part, std::span<Index> places, Memory* memory);

    /// Takes one step, and returns whether that was the last.
    bool build(WorkBudget& work);

    Index node_count() const { return count_of(part_.nodes); }
    Index link_count() const { return count_of(part_.springs); }
    const StressNode& node(Index place) const { return graph_.nodes[part_.nodes[place]]; }

    /// In the order of their low nodes.
    std::span<const Link> links() const { return links_; }
    std::span<const LinkSection> sections() const { return sections_; }
    /// The first link of each low node, and then the end.
    std::span<const Index> link_starts() const { return std::span(starts_).first(node_count() + 1); }
    /// From the origin of all screws.
    std::span<const Vec3d> centers() const { return centers_; }
    std::span<const Screw> loads() const { return loads_; }

    /// The mean square of a link's least radius of gyration, against the size of its nodes. It is 1/12 for cubes, and
    /// small for a thin shell.
    double stoutness() const { return stoutness_sum_ / link_count(); }

    /// Reads a node's load from the graph again.
    void reload(Index place);
    void unload(Index place) { loads_[place] = {}; }
    void sever(Index link) { links_[link].stiffness = {}; }

    /// Writes the stresses of the links from `first` to `end`. Returns twice the strain energy that they would hold
    /// under the same forces, if none were softer than the mean. Unlike the true energy, one soft spring cannot
    /// dominate that.
    double measure(std::span<const Screw> motions, Index first, Index end, std::span<SpringStress> stresses) const;

private:
    void place_nodes();
    void count_links();
    void add_link(Index place);

    const StressGraph& graph_;
    const GraphPart& part_;
    std::span<Index> places_;
    Index steps_ = 0;

    Vec3d origin_;
    double least_stiffness_ = 0;
    double stiffness_sum_ = 0;
    double stoutness_sum_ = 0;
    Array<Index> starts_;
    PlainArray<Link> links_;
    PlainArray<LinkSection> sections_;
    PlainArray<Vec3d> centers_;
    PlainArray<Screw> loads_;
};

}  // namespace sunder::detail::statics
