// The geometry of a bullet hole: the prism that is cut out, and the ejecta that its contents break into. Both the bake
// and live cuts use it.
#pragma once

#include <sunder/cut.hpp>
#include <sunder/result.hpp>

#include "base/scratch.hpp"
#include "piece/carve.hpp"

namespace sunder::detail {

/// Fails if one of the bore's numbers is out of range, or the bore is too small for a subject of this size.
Status validate(const Bore& bore, const WorkSpace& space);

/// A random seed from a position that is rounded to a grid of 1e-4, so that shots at the same place give the same
/// pattern.
std::uint32_t seed_of_position(Vec3 position);

/// The bore's planes as a chain of nodes, in work space: each side, then the `from` end, then the `to` end. What lies
/// in front of a plane is a shard, and what lies behind them all is the plug.
BspTree prism_of(const Bore& bore, const WorkSpace& space, Memory* memory);

/// What applying a bore needs besides its prism: the axis, and how many pieces each plug breaks into.
struct Channel {
    Vec3 from;  ///< In model space.
    Vec3 to;
    Index shatter = 1;
};

/// One piece of a shattered plug, and the direction in which it is thrown.
struct Ejected {
    Piece piece;
    Vec3 direction;
};

/// Fractures the plug that was carved from one piece, as the bake would, and appends the results to `ejecta`. Their
/// geometry is in the context's memory.
void shatter_plug(const CarvedComponents& plug, const Channel& channel, const CutContext& context, ScratchPool& pool,
                  Array<Ejected>& ejecta, Memory* scratch);

}  // namespace sunder::detail
