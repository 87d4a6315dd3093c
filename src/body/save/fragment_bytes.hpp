// The section FRAG of a snapshot: which baked fragments are live, and every shard with its geometry.
#pragma once

#include "body/save/snapshot.hpp"
#include "serial/bytes.hpp"

namespace sunder::detail {

/// The snapshot is the body's. Any hull that is still deferred is fitted now, and the body keeps it.
void write_fragments(ByteWriter& bytes, const Snapshot& snapshot, const BodyData& body, Memory* scratch);

/// It fails unless each solid is closed. `salt` is as for `SoundnessCheck`.
void read_fragments(ByteReader& bytes, std::uint32_t version, Snapshot& snapshot, const AssetData& baked,
                    std::uint64_t salt, Memory* scratch);

}  // namespace sunder::detail
