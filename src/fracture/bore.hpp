// The geometry of a bullet hole: the prism that is cut out, and the ejecta that its contents break into. Both the bake
// and live cuts use it.
#pragma once

#include <sunder/cut.hpp>
#include <sunder/result.hpp>

#include "base/scratch.hpp"
#include "piece/carve.hpp"

#include <array>

namespace sunder::detail {

/// Fails if one of the bore's numbers is out of range, or the bore is too small for a subject of this size.
Status validate(const Bore& bore, const WorkSpace& space);

/// A random seed from a position that is rounded to a grid of 1e-4, so that shots at the same place give the same
/// pattern.
std::uint32_t seed_of_position(Vec3 position);

/// The convex shape that a bore takes out, with what its plugs need besides.
struct Prism {
    static constexpr Index max_planes = 26;

    /// In work space, facing out: each side, then the `from` end, then the `to` end.
    std::span<const Plane> planes() const { return std::span(all_planes).first(plane_count); }
    /// Its planes as a chain of nodes. What lies in front of one is a shard, and what lies behind all is the plug.
    BspTree tree(Memory* memory) const;
    /// For a point of work space.
    bool contains(Vec3 point) const;
    /// A unit vector, from `from` to `to`.
    Vec3d axis() const { return unit(widen(to) - widen(from)); }

    std::array<Plane, max_planes> all_planes{};
    Index plane_count = 0;
    Vec3 from;  ///< In model space.
    Vec3 to;
    Index shatter = 1;  ///< How many pieces each plug breaks into.
};

Prism prism_of(const Bore& bore, const WorkSpace& space);

/// The direction in which a plug with this centre, in work space, is thrown.
Vec3 direction_thrown(Vec3 center, const Prism& prism, const WorkSpace& space);

/// One piece of a shattered plug, and the direction in which it is thrown.
struct Ejected {
    Piece piece;
    Vec3 direction;
};

/// Fractures the plug that was carved from one piece, as the bake would, and appends the results to `ejecta`. Their
/// geometry is in the context's memory.
void shatter_plug(const CarvedComponents& plug, const Prism& prism, const CutContext& context, ScratchPool& pool,
                  Array<Ejected>& ejecta, Memory* scratch);

}  // namespace sunder::detail
