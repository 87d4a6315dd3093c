// Slicing a solid by a plane and capping both halves. This is the library's only cutter: convex decomposition,
// fracture, Voronoi cells, live cuts and holes differ only in the planes that they give it.
#pragma once

#include "base/buffer.hpp"
#include "geometry/solid.hpp"
#include "math/kernels.hpp"

namespace sunder::detail {

/// The two results of a cut. In each, the new caps come last.
struct Halves {
    Solid front;
    Solid back;
};

/// Where a point of a half came from: this fraction of the way along an edge of the whole solid. For a point that the
/// whole solid had too, both ends are that point.
struct PointOrigin {
    Edge edge;
    float fraction = 0;
};

/// The back half of a cut, with where each part of it came from. It may have points that no face uses.
struct TracedHalf {
    Solid solid;
    Array<PointOrigin> point_origins;
    Array<Index> cap_origins;  ///< For each cap but the new ones, the whole solid's cap that it is part of.
};

/// A solid whose points have each been classified against a plane. The solid and the table must outlive it.
///
/// Each half is closed by construction, whatever the rounding: its new cap is exactly the edges that its other faces
/// leave open, matched by index. A face that lies in the plane goes to the half that it bounds.
class PlaneCut {
public:
    PlaneCut(const Solid& solid, const ShellTable& table, const Plane& plane, Memory* scratch,
             float tolerance = rounding_noise);

    bool has_front() const { return (seen_ & side_front) != 0; }
    bool has_back() const { return (seen_ & side_back) != 0; }
    bool has_points_on_plane() const { return (seen_ & side_on) != 0; }
    bool splits() const { return has_front() && has_back(); }

    /// Makes the cut. Call it only if `splits` is true.
    Halves halves(Memory* memory) const;
    /// The same, for the back half alone, in scratch memory.
    TracedHalf traced_back() const;

private:
    const Solid& solid_;
    const ShellTable& table_;
    Plane plane_;
    Memory* scratch_;
    Buffer<Sides> sides_;
    Sides seen_;
};

/// The part of the solid that lies behind all of the planes, in scratch memory. It may be empty.
Solid clip_behind(const Solid& solid, const ShellTable& table, std::span<const Plane> planes, Memory* scratch);

}  // namespace sunder::detail
