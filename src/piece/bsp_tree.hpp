// The planes of one cut. Bores, slices and bursts differ only in the tree that they make.
#pragma once

#include "base/memory.hpp"
#include "math/plane.hpp"

#include <cstdint>

namespace sunder::detail {

/// What becomes of the matter in a leaf of the tree.
enum class Zone : std::uint8_t {
    bonded,  ///< It keeps its bonds.
    front,   ///< It is severed from `back`.
    back,
    freed,  ///< All its bonds break.
    plug,   ///< It leaves the body.
};

/// What lies on one side of a plane: a later node or, if `node` is `no_index`, a leaf.
struct Branch {
    Index node = no_index;
    Zone zone = Zone::bonded;
};

struct BspTree {
    static constexpr Index depth_limit = 128;

    struct Node {
        Plane plane;  ///< In work space.
        Branch front;
        Branch back;
    };

    explicit BspTree(Memory* memory) : nodes(memory) {}
    BspTree(const BspTree& other, Memory* memory) : nodes(other.nodes, memory) {}
    BspTree(BspTree&&) = default;
    BspTree& operator=(BspTree&&) = default;

    Zone zone_at(Vec3 point) const {
        Branch branch{0};
        while (branch.node != no_index) {
            const Node& node = nodes[branch.node];
            branch = distance(node.plane, point) > 0 ? node.front : node.back;
        }
        return branch.zone;
    }

    /// A bore's plug lies behind every plane.
    bool is_bore() const { return nodes.back().back.zone == Zone::plug; }

    /// A plane that would take off no more than this passes by, and leaves no wafer. A bore's must be under its least
    /// radius, and is still enough that rounding cannot turn a sliver inside out.
    float min_thickness() const { return is_bore() ? 3e-6F : 3e-5F; }

    Array<Node> nodes;  ///< The root is first.
};

}  // namespace sunder::detail
