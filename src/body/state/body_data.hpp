// What a `Body` hides: its damage, laid over a frontier that it shares with every other body of the asset.
#pragma once

#include <sunder/body.hpp>

#include "asset/asset_data.hpp"
#include "body/state/edit_record.hpp"
#include "body/state/poses.hpp"
#include "body/state/workspace.hpp"

namespace sunder::detail {

// A body keeps a small record for each id that it has ever used.
inline constexpr Index max_fragment_ids = 1U << 24U;
inline constexpr Index max_bond_ids = 1U << 26U;

enum class Life : std::uint8_t {
    absent,  ///< A fragment of the asset that the body has never had.
    live,
    replaced,
    released,
};

struct FragmentState {
    Index island = no_index;
    Index previous = no_index;  ///< In its island's list, which has no order.
    Index next = no_index;
    Index first_made_bond = no_index;
    Index hold = no_index;         ///< In `BodyData::holds`, if it is anchored.
    Index lineage = no_index;      ///< In `BodyData::lineages`, unless it is of the first frontier.
    Index replacement = no_index;  ///< In `BodyData::replacements`, once it is replaced.
    Life life = Life::absent;
};

/// Children lie within their parents, so the history of cuts goes on where the frontier's BVH ends.
struct Lineage {
    Index parent = 0;
    Aabb box;  ///< In model space. It holds the fragment, its bonds' centroids, and the boxes of its children.
};

struct Replacement {
    Index first_child = 0;
    Index child_count = 0;
    Index tree = no_index;  ///< In `BodyData::trees`; none where the children are the asset's.
};

/// A fragment that a live cut made.
struct Shard {
    /// In model space.
    struct Cell {
        float volume = 0;
        Vec3 center;
    };

    Piece piece;
    Fragment fragment;  ///< If the piece awaits its hull, only `shard_cell.hpp` gives the true figures of its cell.
    Index baked_ancestor = 0;
    Leaf leaf;

    // Of a piece that awaits its hull, once they have been asked for.
    mutable Polytope hull;
    mutable std::optional<Cell> cell{};
};

/// A bond that the body made. It is in a list at each of its ends.
struct MadeBond {
    Bond bond;
    std::array<Index, 2> next{no_index, no_index};
};

/// One of the boxes that anchor a fragment, in work space.
struct AnchorLink {
    Aabb box;
    Index earlier = no_index;
};

/// An island is retired once it has no fragment.
struct IslandState {
    Index parent = no_index;
    Index first = no_index;
    Index count = 0;
    Index anchored_count = 0;
    std::uint64_t weight = 0;
    Index pose = no_index;  ///< In `BodyData::poses`.
};

/// Fragments, bonds and islands are indexed by their ids. No result may depend on the order of a list, which a snapshot
/// does not keep.
struct BodyData {
    static constexpr float retired_fraction = -1;

    /// The frontier's fragments are live, but in no island yet.
    BodyData(const Asset& its_asset, const BodyOptions& options, GuardedMemory* its_memory);
    ~BodyData();
    BodyData(const BodyData&) = delete;
    BodyData& operator=(const BodyData&) = delete;

    /// A new one, in its own memory, which `destroy` frees with it.
    static BodyData* make(const Asset& asset, const BodyOptions& options);
    static void destroy(BodyData* data);

    bool is_live(Index id) const { return id < fragments.size() && fragments[id].life == Life::live; }
    bool is_baked(Index id) const { return id < baked.pieces.size(); }
    const Shard& shard(Index id) const { return *shards[id - baked.pieces.size()]; }
    const Piece& piece(Index id) const { return is_baked(id) ? baked.pieces[id] : shard(id).piece; }
    const Fragment& fragment(Index id) const { return is_baked(id) ? baked.fragments[id] : shard(id).fragment; }
    /// Itself, or the fragment of the asset that it was cut from.
    Index baked_ancestor(Index id) const { return is_baked(id) ? id : shard(id).baked_ancestor; }
    /// An unbroken bond never leaves its island, so a fragment has one unless it is alone there.
    Form form_of(Index id) const { return islands[fragments[id].island].count > 1 ? Form::seated : Form::loose; }
    /// Mass as a whole number, so that sums do not depend on their order.
    std::uint64_t weight_of(Index id) const;

    const Bond& bond(Index id) const {
        return id < baked_bonds.size() ? baked_bonds[id] : made_bonds[id - baked_bonds.size()].bond;
    }
    bool has_bond(Index id) const { return id < health_fractions.size() && health_fractions[id] >= 0; }
    bool is_unbroken(Index id) const { return health_fractions[id] > 0; }
    double full_health(Index id) const;
    LiveBond live_bond(Index id) const;

    Island island(Index id) const;
    Pose pose_of(Index island_id) const { return poses[islands[island_id].pose]; }
    /// Its fragments, ascending.
    Array<Index> members_of(Index id, Memory* scratch) const;

    /// Calls `visit(bond, other end)` for each of a live fragment's bonds, broken or not.
    template <class Visit>
    void for_each_bond(Index id, Visit visit) const {
        if (fragments[id].lineage == no_index) {
            for (const FrontierIndex::Link& link : index.links_of(id)) {
                if (health_fractions[link.bond] >= 0) visit(link.bond, link.other);
            }
        }
        for (Index next = fragments[id].first_made_bond; next != no_index;) {
            const MadeBond& made = made_bonds[next - baked_bonds.size()];
            const bool is_a = made.bond.a == FragmentId{id};
            visit(next, static_cast<Index>(is_a ? made.bond.b : made.bond.a));
            next = made.next[is_a ? 0 : 1];
        }
    }

    // These keep the lists, the sums and the boxes true. They report nothing.

    /// Makes room for ids up to `count`.
    void grow_to(Index count);
    /// Gives an unused id to one of the components that were carved from a live fragment.
    void add_shard(Index id, Index parent, const CarvedComponents& carved, Index component, Memory* scratch);
    /// The children become live, but are in no island yet. The parent is still live too.
    void add_children(Index parent, const Replacement& children);
    /// Frees its geometry. It must be in no island, and have no bonds.
    void end_life(Index id, Life end);

    void join_island(Index id, Index island_id);
    void leave_island(Index id);
    void set_hold(Index id, Index hold);

    /// It takes the next id.
    void add_bond(const Bond& made, float health_fraction);
    void retire_bond(Index id);

    Asset asset;
    const AssetData& baked;
    const FrontierIndex& index;
    std::span<const Bond> baked_bonds;
    GuardedMemory* memory;
    Index budget;
    std::uint32_t twin_key;  ///< Equal for bodies of one asset and frontier.
    double weight_per_mass;

    Index edit_count = 0;  ///< Those that changed anything.
    Index fragment_count = 0;
    Index island_count = 0;

    Array<FragmentState> fragments;
    Array<Shard*> shards;  ///< For the ids past the asset's. Null unless it is live.
    Array<Lineage> lineages;
    Array<Replacement> replacements;
    Array<BspTree> trees;
    Array<AnchorLink> holds;
    Array<MadeBond> made_bonds;
    Array<float> health_fractions;  ///< Of each bond: from 1 when whole to 0 when broken, or `retired_fraction`.
    Array<IslandState> islands;
    Poses poses{memory};
    Index joint_count = no_index;  ///< How many matrices a pose has, once one has been given.

    float slack = 0;     ///< How far anything stands outside the frontier's box for it.
    float longest_span;  ///< No two bonded cells' centres are farther apart.

    mutable Workspace workspace;
    mutable EditRecord record;  ///< The edit in hand.

private:
    Aabb box_of_center(Index id) const;
    void cover(Index id, const Aabb& box);
};

// Each says whether the id names something live and, if not, whether it ever did.
Status check(const BodyData& body, FragmentId id);
Status check(const BodyData& body, BondId id);
Status check(const BodyData& body, IslandId id);

}  // namespace sunder::detail
