#include "piece/bsp_tree_bytes.hpp"

namespace sunder::detail {
namespace {

/// A branch is stored as one number. Below this, it is a leaf's zone. Otherwise it is this plus a node's index.
constexpr Index first_node_code = 8;
constexpr Index max_nodes = 1U << 14U;

}  // namespace

void transfer_tree(ByteWriter& bytes, const BspTree& tree) {
    bytes.varint(count_of(tree.nodes));
    for (const BspTree::Node& node : tree.nodes) {
        transfer_plane(bytes, node.plane);
        for (const Branch branch : {node.front, node.back}) {
            bytes.varint(branch.node == no_index ? static_cast<Index>(branch.zone) : first_node_code + branch.node);
        }
    }
}

void transfer_tree(ByteReader& bytes, BspTree& tree) {
    bytes.length(tree.nodes, 18);
    const Index count = count_of(tree.nodes);
    bytes.require(count > 0 && count <= max_nodes);

    Array<Index> depths(count, 0, tree.nodes.get_allocator());
    for (Index id = 0; id < count && !bytes.failed(); ++id) {
        BspTree::Node& node = tree.nodes[id];
        bytes.require((id == 0 || depths[id] > 0) && depths[id] < BspTree::depth_limit);
        transfer_plane(bytes, node.plane);
        for (Branch* branch : {&node.front, &node.back}) {
            Index code = 0;
            bytes.varint(code, first_node_code + count - 1);
            if (code < first_node_code) {
                const bool may_be_plug = id + 1 == count && branch == &node.back;
                bytes.require(code <= static_cast<Index>(Zone::chunk));
                bytes.require(may_be_plug || code != static_cast<Index>(Zone::plug));
                *branch = {.zone = static_cast<Zone>(code)};
            } else {
                *branch = {code - first_node_code};
                bytes.require(branch->node > id && depths[branch->node] == 0);
                depths[branch->node] = depths[id] + 1;
            }
        }
    }
}

}  // namespace sunder::detail
