// Which render batch each fragment is in, and which batches an edit has changed.
//
// Each island has a k-d tree over the subject's box, whose leaves are its batches. A node is a leaf exactly when its
// fragments have few enough triangles, or it has only one. So the batches depend on the body's state and not on its
// history, and no snapshot has to store them.
//
// In an assembly, the top levels of the tree go by the bits of the instance, and each instance has its k-d tree below.
#pragma once

#include <sunder/batch.hpp>
#include <sunder/outcome.hpp>

#include "asset/instance.hpp"
#include "base/id_table.hpp"
#include "math/aabb.hpp"

#include <array>

namespace sunder::detail {

/// An edit adds and removes fragments, and marks what lies near. `settle` then reshapes the island's tree.
class BatchTree {
public:
    /// What the tree needs to know of a fragment, in model space.
    struct Item {
        Aabb box;
        Vec3 center;  ///< Decides its batch.
        Index triangles = 0;
        Index instance = 0;
    };

    /// The instances must outlive it.
    BatchTree(std::span<const Instance> instances, Index baked_count, Memory* memory);

    /// Calls `visit(id)` for each of the island's batches, in an order that depends on their regions alone.
    template <class Visit>
    void for_each_batch(Index island, Visit visit) const {
        for_each_leaf(roots_[island].value, root_region, [&](Index /*node*/, Index region) {
            visit(BatchId{IslandId{island}, region});
        });
    }

    /// The batch's fragments, ascending. It is empty if there is no such batch.
    Array<Index> members(BatchId id, Memory* scratch) const;
    const Aabb& box_of(Index fragment) const { return members_[fragment].item.box; }
    /// False if the island is known to have one batch, so that marking it is needless.
    bool is_divided(Index island) const {
        return roots_[island].value != no_index && !nodes_[roots_[island].value].is_leaf;
    }

    void add(Index fragment, Index island, const Item& item);
    void remove(Index fragment, Index island);
    void move(Index fragment, Index from, Index to);
    /// Marks as changed each of the island's batches that has a fragment whose box overlaps this one, and that passes
    /// `accepts`.
    template <class Accepts>
    void mark(Index island, const Aabb& box, const Accepts& accepts) {
        mark_below(roots_[island].value, box, accepts);
    }
    void mark(Index island, const Aabb& box) {
        mark(island, box, [](Index /*fragment*/) { return true; });
    }
    /// The same, and each batch whose cell is near the box. That saves searching batches of many small fragments.
    void mark_widely(Index island, const Aabb& box);

    /// Divides and merges the island's batches as need be. Those that came, changed and went since the last call are
    /// appended to `changes`, unless that is null.
    void settle(Index island, Changes<BatchId>* changes);

    /// Makes room for so many fragments to be in so many islands past the asset's ids, so that no blow has to allocate.
    void fit(Index fragment_count, std::size_t sparse_island_count);

private:
    /// A region is the path to its node, one bit for each level, after a leading 1.
    static constexpr Index root_region = 1;

    struct Node {
        Aabb box;  ///< Holds its fragments' boxes. It only grows, so it may only be used to skip the node.
        std::uint64_t triangles = 0;
        Index count = 0;
        Index first = no_index;  ///< A leaf's list of fragments, or the next free node.
        std::array<Index, 2> children{no_index, no_index};
        float middle = 0;        ///< Where a branch is divided, along `axis`.
        Index instance_bit = 0;  ///< If not 0, a branch is divided by this bit of the instance instead.
        std::uint8_t axis = 0;
        bool is_leaf = true;
        bool is_marked = true;   ///< Something at or below it has changed.
        bool was_batch = false;  ///< It was a leaf when the tree last settled.

        std::size_t side_of(Vec3 point) const { return std::array{point.x, point.y, point.z}[axis] < middle ? 0 : 1; }
        std::size_t side_of(const Item& item) const {
            if (instance_bit == 0) return side_of(item.center);
            return (item.instance & instance_bit) == 0 ? 0 : 1;
        }
    };

    struct Member {
        Item item;
        Index previous = no_index;
        Index next = no_index;
    };

    /// A node that is being settled.
    struct Place {
        BatchId id;
        Aabb cell;
    };

    template <class Visit>
    void for_each_leaf(Index node, Index region, const Visit& visit) const {
        if (node == no_index) return;
        if (nodes_[node].is_leaf) return visit(node, region);
        for_each_leaf(nodes_[node].children[0], 2 * region, visit);
        for_each_leaf(nodes_[node].children[1], 2 * region + 1, visit);
    }

    /// Returns whether the node is marked.
    template <class Accepts>
    bool mark_below(Index node, const Aabb& box, const Accepts& accepts) {
        if (node == no_index) return false;
        Node& own = nodes_[node];
        if (!own.box.overlaps(box)) return own.is_marked;
        for (const Index child : own.children) {
            own.is_marked = mark_below(child, box, accepts) || own.is_marked;
        }
        for (Index fragment = own.first; fragment != no_index && !own.is_marked; fragment = members_[fragment].next) {
            own.is_marked = box_of(fragment).overlaps(box) && accepts(fragment);
        }
        return own.is_marked;
    }

    void mark_cells(Index node, const Aabb& box);
    Index add_node();
    void free_node(Index id);
    void link(Index fragment, Index leaf);
    /// Adds a member at or below a node.
    void insert(Index fragment, Index node);
    void unlink(Index fragment, Index island);
    /// Returns the node, or `no_index` if it was empty and has been freed.
    Index settle_node(Index id, const Place& place, Changes<BatchId>* changes);
    Aabb cell_below(const Node& branch, const Place& place, Index side) const;
    void divide(Index id, const Place& place);
    /// Moves the fragments below a node into `leaf`, and frees the node and those below it.
    void merge_into(Index leaf, Index node, BatchId id, Changes<BatchId>* changes);
    void pack_nodes();

    std::span<const Instance> instances_;
    Index first_instance_region_;  ///< The region of all of instance 0. Those of the others follow it.
    Aabb subject_;
    Array<Node> nodes_;
    Index first_free_ = no_index;
    Index used_count_ = 0;
    std::uint64_t triangles_ = 0;   ///< Of all the fragments.
    IdTable<OptionalIndex> roots_;  ///< By island.
    IdTable<Member> members_;       ///< By fragment.
};

}  // namespace sunder::detail
