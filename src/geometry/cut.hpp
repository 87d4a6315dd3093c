// The one plane cutter. Decomposition, fracture, Voronoi cells and live cuts differ only in the planes that they give
// it.
#pragma once

#include "geometry/solid.hpp"
#include "math/kernels.hpp"

namespace sunder::detail {

/// A solid whose points have each been given one side of a plane. It refers to the solid and the table.
///
/// Each half is closed by construction, whatever the rounding: its new cap is exactly the edges that its other
/// faces leave open, matched by index. A face that lies in the plane goes to the half that it bounds.
class PlaneCut {
public:
    PlaneCut(const Solid& solid, const ShellTable& table, const Plane& plane, Memory* scratch,
             float tolerance = rounding_noise);

    bool reaches_front() const { return (seen_ & side_front) != 0; }
    bool reaches_back() const { return (seen_ & side_back) != 0; }
    bool splits() const { return reaches_front() && reaches_back(); }

    /// The halves, with their new caps last. Only for a plane that `splits`.
    Solid front(Memory* memory) const { return half(side_front, memory); }
    Solid back(Memory* memory) const { return half(side_back, memory); }

private:
    Solid half(Sides kept, Memory* memory) const;

    const Solid& solid_;
    const ShellTable& table_;
    Plane plane_;
    Array<Sides> sides_;
    Sides seen_ = 0;
};

/// What lies behind all of the planes, in scratch memory. It may be empty.
Solid clip_behind(const Solid& solid, const ShellTable& table, std::span<const Plane> planes, Memory* scratch);

}  // namespace sunder::detail
