// What a `Body` hides: its damage, laid over a frontier that it shares with every other body of the asset.
#pragma once

#include <sunder/body.hpp>

#include "base/profile_scope.hpp"
#include "body/state/anchor_set.hpp"
#include "body/state/batch_tree.hpp"
#include "body/state/body_memory.hpp"
#include "body/state/body_scratch.hpp"
#include "body/state/bond_graph.hpp"
#include "body/state/cut_tree.hpp"
#include "body/state/footing.hpp"
#include "body/state/fragment_store.hpp"
#include "body/state/island_set.hpp"
#include "body/state/mass_sums.hpp"
#include "body/state/section_cache.hpp"
#include "body/state/settling.hpp"

#include <memory>

namespace sunder::detail {

/// Cuts are refused once a body has used this many ids of one kind, long before they could overflow.
inline constexpr Index max_used_ids = 1U << 30U;

/// Each of its tables keeps its own invariants, and the functions here keep them in step with each other.
///
/// Several threads may use a `const BodyData` at once. Only these change behind it, and each has a lock: the hulls
/// of `DeferredHull`, the `SurfaceCache`, the `SectionCache`, and the pool of `BodyScratch`.
struct BodyData {
    enum class FrontierBonds : std::uint8_t {
        from_asset,  ///< The asset stores them, or finds them once for all its bodies.
        none,        ///< They are left to a snapshot, which has those of a coarse frontier among the body's own.
    };

    /// It starts with no fragment and no island. Use `make`.
    BodyData(const Asset& its_asset, std::shared_ptr<const FrontierIndex> index,
             std::shared_ptr<BodyMemory> its_memory);

    /// A new one in its own memory, which `destroy` frees with it.
    static BodyData* make(const Asset& asset, const BodyOptions& options, FrontierBonds start);
    static void destroy(BodyData* data);
    static const BodyData& of(const Body& body) { return *body.data_; }
    static BodyData& of(Body& body) { return *body.data_; }
    /// A copy, which shares its memory and its shards. `destroy` frees it.
    BodyData* clone() const;

    /// The work space of the whole asset, which edits and anchors are in.
    const WorkSpace& space() const { return baked.subject.space; }
    /// For poses. An assembly is never skinned, and its subject is empty.
    const Subject& skinned_subject() const { return baked.subject; }

    // A fragment's piece is in the space of its own instance.
    const Instance& instance_of(Index fragment) const { return fragments.instance_of(fragment); }
    const Subject& subject_of(Index fragment) const { return instance_of(fragment).subject; }
    const WorkSpace& space_of(Index fragment) const { return subject_of(fragment).space; }
    bool share_instance(Index a, Index b) const { return fragments.instance_index(a) == fragments.instance_index(b); }
    /// The fragment of the frontier that it is or descends from.
    Index frontier_ancestor(Index fragment) const;

    /// Seated if the fragment has an unbroken bond, which is so exactly when it is not alone in its island.
    Form form_of(Index id) const { return islands.totals(islands.of(id)).count > 1 ? Form::seated : Form::loose; }
    /// A bond's area, times the toughness of its weaker end.
    double full_health(Index bond) const;
    /// The joules that breaking a bond takes: its area, times the fracture energy of its weaker end.
    double crack_energy(const Bond& bond) const;
    /// A bond's public view.
    LiveBond live_bond(Index bond) const;

    /// Puts a live fragment, which is in no island yet, into one.
    void join_island(Index fragment, Index island);
    void move_to_island(Index fragment, Index island);
    /// Call it at the end of an edit for each island whose fragments have changed, live or not. It brings its batches
    /// and its running mass up to date. `changes` may be null.
    void settle_island(Index island, Changes<BatchId>* changes);
    /// Gives a fragment that is in an island a chain of `anchors`, or with `no_index` takes its chain away.
    void set_anchors(Index fragment, Index chain);
    /// Takes a fragment out of every table. It must have no bonds left.
    void remove_fragment(Index id);
    /// Returns its id. Both ends must be live, and in the tree.
    Index add_bond(const Bond& bond, float health);
    /// Fails if the matrices do not suit the subject's skin.
    Status set_pose(Index island, Pose pose);

    /// Call it when fragments have been added or removed. It frees the capacity that the tables no longer need, and
    /// reserves enough that a blow does not have to grow them.
    void fit_tables();

    Asset asset;
    const AssetData& baked;
    std::shared_ptr<BodyMemory> memory_owner;
    BodyMemory* memory;
    /// The asset's, unless it was made with `FrontierBonds::none`.
    std::shared_ptr<const FrontierIndex> frontier_owner;
    const FrontierIndex& frontier;
    Index budget = max_fragments;
    /// Equal for bodies of one asset and frontier, which can take each other's edits.
    std::uint32_t asset_frontier_hash;
    Index edit_count = 0;  ///< Of the edits that changed anything.
    Profiler profiler;

    FragmentStore fragments;
    BondGraph bonds;
    IslandSet islands;
    CutTree tree;
    AnchorSet anchors;
    BatchTree batches;
    MassSums masses;
    mutable SurfaceCache surfaces;
    Footing footing;
    Settling settling;
    mutable SectionCache sections;

    BodyScratch scratch;                            ///< For changes.
    mutable ObjectPool<BodyScratch> query_scratch;  ///< For const calls.

private:
    Index joint_count_ = no_index;  ///< How many matrices a pose has, once one has been given.
};

// Each says whether the id names something live and, if not, whether it ever did.
Status check(const BodyData& body, FragmentId id);
Status check(const BodyData& body, BondId id);
Status check(const BodyData& body, IslandId id);

}  // namespace sunder::detail
