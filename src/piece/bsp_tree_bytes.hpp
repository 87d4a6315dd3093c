// The stored form of a cut's BSP tree. Edits use it, and so do snapshots of version 1.
#pragma once

#include "piece/bsp_tree.hpp"
#include "serial/bytes.hpp"

namespace sunder::detail {

void transfer_tree(ByteWriter& bytes, const BspTree& tree);
/// The reader fails unless the nodes form one tree within `BspTree::depth_limit`, and any plug is the leaf behind the
/// last node, where a bore has it.
void transfer_tree(ByteReader& bytes, BspTree& tree);

}  // namespace sunder::detail
