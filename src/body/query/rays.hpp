// Ray casts against the exact geometry of a body's fragments, in the rest frame.
#pragma once

#include "body/state/body_data.hpp"

#include <optional>

namespace sunder::detail {

struct SurfaceCrossing {
    Hit hit;              ///< In model space.
    double distance = 0;  ///< From the segment's start, in model units.
    bool enters = false;  ///< A sheet is both entered and left.
    bool leaves = false;
};

/// Every crossing of the surface of the fragments' union, in order along the segment. A face that has their matter on
/// both sides, such as a cut face between two of them, does not count.
Array<SurfaceCrossing> cross_surface(const BodyData& body, std::span<const Index> fragments, Vec3 from, Vec3 to,
                                     Memory* scratch);

struct Openings {
    std::optional<Hit> entry;
    std::optional<Hit> exit;
};

/// Of those crossings, the first that enters and the last that leaves.
Openings find_openings(const BodyData& body, std::span<const Index> fragments, Vec3 from, Vec3 to, Memory* scratch);

/// A stretch of a segment that lies in one fragment. Hits are in model space, and distances in model units.
struct Stretch {
    Index fragment = 0;
    double start = 0;   ///< From the segment's start.
    double end = 0;     ///< On a sheet it is `start`.
    double length = 0;  ///< Of matter. On a sheet it follows from the nominal thickness.
    Hit entry;          ///< If no face of the fragment is there, its normal lies along the segment.
    Hit exit;
    Index leg = 0;  ///< In a pose: see `find_posed_stretches`.
};

/// The length of matter, in model units, in crossing a sheet at an angle with this cosine to its normal.
double thickness_met(const Subject& subject, Index shell, double cosine);

/// By ascending start. Where fragments overlap, each has a stretch, and all have the same ends.
Array<Stretch> find_stretches(const BodyData& body, std::span<const Index> fragments, Vec3 from, Vec3 to,
                              Memory* scratch);

/// The island's fragments that a segment may meet, ascending.
Array<Index> fragments_along(const BodyData& body, Index island, Vec3 from, Vec3 to, Memory* scratch);

/// The first crossing of the surface of an island, which must be live.
std::optional<Hit> cast_ray(const BodyData& body, Index island, Vec3 from, Vec3 to);

}  // namespace sunder::detail
