// What live bores do to one piece. A wide one splits it. A narrow one leaves it whole, with a hole, until it has so
// many that it is halved, which bounds the time of a shot, or has lost so much that it crumbles, which bounds memory.
#pragma once

#include "fracture/bore.hpp"

namespace sunder::detail {

/// A piece that has lost this fraction of its matter to holes leaves as ejecta.
inline constexpr float crumbling_loss = 0.25F;

/// A piece whose holes have more walls than this is halved. Counting walls, and not all edges, leaves a piece of a
/// detailed model whole.
inline constexpr std::ptrdiff_t max_hole_walls = 128;

/// One of the bores that may cross a piece.
struct DrillBit {
    const Prism* prism = nullptr;
    bool splits = false;
    Index bore = 0;  ///< The caller's number for it.
};

/// Some of `Carving::plugs`, which are thrown out together.
struct PlugGroup {
    Index bore = 0;
    Index first = 0;
    Index count = 0;
    bool crumbled = false;  ///< They were not in the channel.
};

struct Drilling {
    Carving carving;
    Array<PlugGroup> groups;
    bool keeps_shape = false;  ///< Its one shard is the piece with holes in it, so the piece's collider still serves.
};

/// Applies the bores in their order. A kept piece is left whole. The result is in scratch memory.
Drilling drill(const Piece& piece, std::span<const DrillBit> bits, const CutContext& context, Memory* scratch);

}  // namespace sunder::detail
