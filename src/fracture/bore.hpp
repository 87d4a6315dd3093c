// A bullet's channel: its prism, and the ejecta that come out of it. The bake and a body both use it.
#pragma once

#include <sunder/cut.hpp>
#include <sunder/result.hpp>

#include "base/scratch.hpp"
#include "piece/carve.hpp"

namespace sunder::detail {

Status validate(const Bore& bore, const WorkSpace& space);

/// Equal for positions within about 1e-4 of each other.
std::uint32_t seed_of_position(Vec3 position);

/// Each side in turn, then the `from` end and the `to` end. What lies in front of one is a shard.
BspTree prism_of(const Bore& bore, const WorkSpace& space, Memory* memory);

/// All that is needed of a bore besides its prism.
struct Channel {
    Vec3 from;  ///< In model space.
    Vec3 to;
    Index shatter = 1;
};

struct Ejected {
    Piece piece;
    Vec3 direction;
};

/// Breaks one piece's plug by the cut policy, and appends the pieces, which are in the context's memory.
void shatter_plug(const CarvedComponents& plug, const Channel& channel, const CutContext& context, ScratchPool& pool,
                  Array<Ejected>& ejecta, Memory* scratch);

}  // namespace sunder::detail
