// An island as the stress solver takes it: a node for each fragment, and a spring for each unbroken bond and for each
// anchored face. A fragment that is wholly inside an anchor is part of the ground.
//
// The graph depends on the island's state alone, and lists nodes and springs by ascending id. So a part of an island
// gives the same bits once it is an island of its own.
#pragma once

#include "body/state/body_data.hpp"
#include "stress/graph.hpp"
#include "stress/work_budget.hpp"

namespace sunder::detail {

/// A `Load`, with the fragment that it acts on.
struct PlacedLoad {
    Index fragment = 0;
    Load load;
};

struct Loading {
    Vec3 gravity;
    std::span<const PlacedLoad> loads{};  ///< Of the one island.
    const RestStrength* rest = nullptr;   ///< If null, nothing is strengthened.
};

struct StructureGraph {
    explicit StructureGraph(Memory* memory) : graph(memory), fragments(memory), springs(memory) {}

    /// What one spring stands for.
    struct Source {
        BondStress blank;          ///< With its place and its strengthening, but no stress.
        bool is_cut_face = false;  ///< It is a bond's shared surface or an anchor's section, and no mere contact.
    };

    /// The public view of one spring's stress.
    BondStress describe(Index spring, const SpringStress& stress) const;

    StressGraph graph;
    Array<Index> fragments;  ///< By node.
    Array<Source> springs;   ///< The bonds, and then the anchors.
};

/// Builds the graph a little at a time. The island must not change until it is finished.
class StructureBuilder {
public:
    StructureBuilder(Index island, const Loading& loading, Memory* memory);

    /// True once it is finished.
    bool advance(const BodyData& body, WorkBudget& work);
    StructureGraph& result() { return made_; }

private:
    void add_nodes(const BodyData& body, Memory* scratch);
    /// `no_index` for a fragment that is part of the ground.
    Index node_of(Index fragment) const;
    double strengthening(const BodyData& body, Index a, Index b) const;
    void add_bond(const BodyData& body, Index id, WorkBudget& work, Memory* scratch);
    void add_anchor(const BodyData& body, Index fragment, Memory* scratch);

    Index island_;
    Vec3 gravity_;
    Array<PlacedLoad> loads_;
    const RestStrength* rest_;
    bool has_nodes_ = false;
    Array<Index> bonds_;     ///< Ascending.
    Array<Index> anchored_;  ///< Ascending: the fragments that have a node and an anchor.
    Index next_ = 0;         ///< Counts through the bonds, and then through the anchored fragments.
    StructureGraph made_;
};

/// All at once.
StructureGraph structure_graph(const BodyData& body, Index island, const Loading& loading, Memory* memory);

}  // namespace sunder::detail
