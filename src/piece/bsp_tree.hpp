// The planes of one cut, as a BSP tree whose leaves say what becomes of the matter in them. Bores, slices and bursts
// differ only in the tree that they build.
#pragma once

#include "base/memory.hpp"
#include "math/plane.hpp"

#include <cstdint>
#include <utility>

namespace sunder::detail {

/// What becomes of the matter in a leaf of the tree.
enum class Zone : std::uint8_t {
    bonded,  ///< It keeps its bonds.
    front,   ///< The front side of a slice. Its bonds to `back` are severed.
    back,
    freed,  ///< All its bonds break. In a blast, it counts for glass alone.
    plug,   ///< It is inside a bore's channel, and leaves the body as ejecta.
    chunk,  ///< All that is in the leaf comes free, of anchors too, and stays in one piece where it shares faces.
};

/// What lies on one side of a plane: a later node or, if `node` is `no_index`, a leaf.
struct Branch {
    Index node = no_index;
    Zone zone = Zone::bonded;
};

struct BspTree {
    static constexpr Index depth_limit = 128;
    static constexpr float min_bore_thickness = 3e-6F;

    struct Node {
        Plane plane;  ///< In work space.
        Branch front;
        Branch back;
    };

    explicit BspTree(Memory* memory) : nodes(memory) {}
    BspTree(const BspTree& other, Memory* memory) : nodes(other.nodes, memory) {}
    BspTree(BspTree&&) = default;
    BspTree& operator=(BspTree&&) = default;

    /// The leaf that contains a point of work space, as twice its node, plus one if it is the back.
    Index leaf_at(Vec3 point) const {
        for (Index id = 0;;) {
            const Index leaf = 2 * id + (distance(nodes[id].plane, point) > 0 ? 0 : 1);
            id = branch_at(leaf).node;
            if (id == no_index) return leaf;
        }
    }

    const Branch& branch_at(Index leaf) const { return leaf % 2 == 0 ? nodes[leaf / 2].front : nodes[leaf / 2].back; }
    Branch& branch_at(Index leaf) { return leaf % 2 == 0 ? nodes[leaf / 2].front : nodes[leaf / 2].back; }
    Zone zone_at(Vec3 point) const { return branch_at(leaf_at(point)).zone; }

    /// Puts a plane in the place of a leaf. Returns the new leaf that is in front of it; the next is the one behind.
    Index split_leaf(Index leaf, const Plane& plane) {
        const Zone zone = std::exchange(branch_at(leaf), {count_of(nodes)}).zone;
        nodes.push_back({plane, {.zone = zone}, {.zone = zone}});
        return 2 * (count_of(nodes) - 1);
    }

    /// Only a bore's tree has a plug, and that is always the leaf behind its last plane.
    bool is_bore() const { return nodes.back().back.zone == Zone::plug; }

    bool is_slice() const { return nodes[0].front.zone == Zone::front; }

    /// A plane that would take no more than this off a piece does not cut it, so that no wafer is left. For a bore it
    /// must be less than the minimum radius, yet large enough that rounding cannot turn a sliver inside out.
    float min_thickness() const { return is_bore() ? min_bore_thickness : 3e-5F; }

    Array<Node> nodes;  ///< The root is first.
};

}  // namespace sunder::detail
