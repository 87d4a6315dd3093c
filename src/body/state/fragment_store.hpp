// Which fragments a body has, and their geometry. A baked fragment's is the asset's; a shard's is the body's own,
// and its clones'.
#pragma once

#include "base/id_table.hpp"
#include "body/state/deferred_hull.hpp"

#include <atomic>

#include <cassert>
#include <utility>

namespace sunder::detail {

/// The mass of the whole subject.
double mass_of_roots(const AssetData& baked);

/// Baked fragments have the asset's ids, and shards take those after them in turn. No id is used twice.
class FragmentStore {
public:
    /// It starts with no fragment. `memory` must be thread safe.
    FragmentStore(const AssetData& baked, Memory* memory);
    ~FragmentStore();
    FragmentStore(const FragmentStore&) = delete;
    FragmentStore& operator=(const FragmentStore&) = delete;

    /// For an empty store: takes the fragments of another with the same asset and memory, and shares its shards.
    void share(const FragmentStore& other);

    Index count() const { return count_; }
    Index shard_count() const { return shards_.sparse_count(); }
    Index next_id() const { return next_id_; }
    bool is_baked(Index id) const { return id < is_baked_live_.size(); }
    bool is_live(Index id) const { return is_baked(id) ? is_baked_live_[id] != 0 : shards_[id] != nullptr; }
    /// Of the live fragments, ascending.
    Array<Index> ids(Memory* scratch) const;

    // For the rest, a shard must be live. A baked fragment need not be.

    const Piece& piece(Index id) const { return is_baked(id) ? baked_.piece(id) : shard(id).piece; }
    /// Its instance's index.
    Index instance_index(Index id) const { return baked_.is_assembly() ? (*this)[id].instance : 0; }
    const Instance& instance_of(Index id) const { return baked_.instances[instance_index(id)]; }
    /// Its public view. If its cell is deferred, the cell's volume and centre here are only stand-ins.
    const Fragment& operator[](Index id) const { return is_baked(id) ? baked_.fragments[id] : shard(id).fragment; }
    /// The fragment itself if it is baked, or else the baked fragment that it descends from.
    Index baked_ancestor(Index id) const { return is_baked(id) ? id : shard(id).baked_ancestor; }
    /// See `LiveFragment::collider_of`.
    Index collider_of(Index id) const { return is_baked(id) ? id : shard(id).collider_of; }
    /// The subject must be skinned.
    const JointBounds& joint_bounds(Index id) const {
        return is_baked(id) ? baked_joint_bounds_[id] : shard(id).joint_bounds;
    }
    /// Its mass in fixed point, so that sums of masses do not depend on their order.
    std::uint64_t weight_of(Index id) const;

    // These fit a deferred cell's hull if they must. Several threads may call them at once.

    /// The mean of its cell's corners, in model space.
    Vec3 cell_center(Index id) const;
    /// Its public view, with the true figures of its cell.
    Fragment described_with_cell(Index id) const;
    /// For a fragment whose cell is deferred.
    const Polytope& deferred_hull(Index id) const { return shard(id).hull.hull(piece(id), instance_of(id)); }

    void add_baked(Index id);
    /// Returns the shard's id. The piece must be in the store's memory, and have its parent and depth.
    /// `collider_of` is `no_index` if its collider is its own.
    Index add_shard(Piece&& piece, const MassProperties& mass, Index baked_ancestor, Index collider_of);
    /// Frees a shard's geometry, unless a clone has it.
    void remove(Index id);
    void trim() { shards_.trim(); }

    // For loading a snapshot.

    /// Passes over ids that have been used already.
    void skip_to(Index id);
    void set_deferred_hull(Index id, const Polytope& hull) {
        shards_[id]->hull.set(hull, instance_of(id).subject.space);
    }

private:
    struct Shard {
        Shard(Piece&& its_piece, const Fragment& its_fragment, Index ancestor, Memory* memory)
            : piece(std::move(its_piece)),
              fragment(its_fragment),
              baked_ancestor(ancestor),
              hull(memory),
              joint_bounds(find_joint_bounds(piece.solid, memory)) {}

        Piece piece;
        Fragment fragment;
        Index baked_ancestor;
        Index collider_of = 0;
        std::atomic<Index> users = 1;  ///< A reference count, of stores.
        DeferredHull hull;             ///< Unused unless the piece's cell is deferred.
        JointBounds joint_bounds;
    };

    const Shard& shard(Index id) const {
        assert(shards_[id] != nullptr);
        return *shards_[id];
    }

    void let_go(Shard* own);

    const AssetData& baked_;
    std::span<const JointBounds> baked_joint_bounds_;
    Memory* memory_;
    double weight_per_mass_;
    Array<std::uint8_t> is_baked_live_;
    IdTable<Shard*> shards_;
    Index count_ = 0;
    Index next_id_;
};

}  // namespace sunder::detail
