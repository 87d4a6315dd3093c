// The planes of one cut, as a BSP tree whose leaves say what becomes of the matter in them. Bores, slices and bursts
// differ only in the tree that they build.
#pragma once

#include "base/memory.hpp"
#include "math/plane.hpp"

#include <cstdint>

namespace sunder::detail {

/// What becomes of the matter in a leaf of the tree.
enum class Zone : std::uint8_t {
    bonded,  ///< It keeps its bonds.
    front,   ///< The front side of a slice. Its bonds to `back` are severed.
    back,
    freed,  ///< All its bonds break.
    plug,   ///< It is inside a bore's channel, and leaves the body as ejecta.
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

    /// The zone of the leaf that contains a point of work space.
    Zone zone_at(Vec3 point) const {
        Branch branch{0};
        while (branch.node != no_index) {
            const Node& node = nodes[branch.node];
            branch = distance(node.plane, point) > 0 ? node.front : node.back;
        }
        return branch.zone;
    }

    /// Only a bore's tree has a plug, and that is always the leaf behind its last plane.
    bool is_bore() const { return nodes.back().back.zone == Zone::plug; }

    /// A plane that would take no more than this off a piece does not cut it, so that no wafer is left. For a bore it
    /// must be less than the minimum radius, yet large enough that rounding cannot turn a sliver inside out.
    float min_thickness() const { return is_bore() ? min_bore_thickness : 3e-5F; }

    Array<Node> nodes;  ///< The root is first.
};

}  // namespace sunder::detail
