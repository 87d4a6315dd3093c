// The stored form of a tree of planes, which edits and snapshots share.
#pragma once

#include "piece/bsp_tree.hpp"
#include "serial/bytes.hpp"

namespace sunder::detail {

void transfer_tree(ByteWriter& bytes, const BspTree& tree);
/// It fails unless the nodes make one tree, of no more than the greatest depth, with a plug only where a bore has it.
void transfer_tree(ByteReader& bytes, BspTree& tree);

}  // namespace sunder::detail
