// The migration of version 1 snapshots. Those store a recipe: the planes of each cut, and the ends of each bond. The
// cuts are replayed with the current cutter and bond finder, since no old algorithm is kept.
#pragma once

#include "body/save/snapshot.hpp"
#include "serial/sections.hpp"

namespace sunder::detail {

/// Reads the section HEAD.
void read_head_of_version_1(ByteReader& bytes, Snapshot& snapshot);

/// Reads the sections CUTS and BOND, and fills in the snapshot's fragments and bonds from them.
Status migrate_version_1(SectionReader& sections, const AssetData& baked, Snapshot& snapshot, Memory* scratch);

}  // namespace sunder::detail
