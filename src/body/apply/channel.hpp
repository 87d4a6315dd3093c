// What the outcome of a live bore reports: its entry and exit holes, and the area of the channel's wall.
#pragma once

#include "body/state/body_data.hpp"

namespace sunder::detail {

/// Some of what was in a channel.
struct ChannelPlug {
    Index fragment = 0;  ///< The one that it came out of.
    const Solid* solid = nullptr;
};

/// The bore's fragments must not have been replaced yet.
Channel describe_channel(const BodyData& body, const EditBore& bore, std::span<const ChannelPlug> plugs,
                         Memory* scratch);

/// Once the shards exist, assigns the entry and the exit each to the shard that has the nearest vertex. The shards are
/// the ids from `first_shard` on.
void place_openings(const BodyData& body, Index first_shard, Channel& out);

}  // namespace sunder::detail
