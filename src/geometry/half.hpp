// Part of the cutter: one side of a cut while it is being filled, and the building of its new caps.
#pragma once

#include "geometry/solid.hpp"

namespace sunder::detail {

/// Builds the solid on one side of the plane. Its points off the plane come first, and then those of the rim, which lie
/// in the plane and are in the same order in both halves.
///
/// Call, in order: `start_rim`; `finish_polygon` for each face that touches the plane; `start_caps`; `finish_cap` for
/// each old cap that has a part here; and `close`.
class Half {
public:
    /// `outward` is the cutting plane, facing out of this half.
    Half(Solid& its_solid, const Plane& outward, const ShellTable& table, Memory* scratch);

    /// Points that are added from now on are on the rim.
    void start_rim() { first_rim_point_ = count_of(solid.points); }
    Index rim_point(Index place) const { return first_rim_point_ + place; }

    void expect_rim(std::size_t edge_count) { rim_.reserve(edge_count); }

    /// Makes a polygon of the solid's corners from `first` on, and records any of its edges that lie along the rim.
    void finish_polygon(Index first, Index source);

    /// Makes room for this many edges of old caps, which are then written at `next_cap_edge`.
    void start_caps(std::size_t max_edges);
    /// Writes an edge of an old cap, and records it for the new cap too if it lies along the rim.
    void add_cap_edge(Edge edge, Index shell);
    /// Record that the current cap's outline arrives at the plane at this rim index, or departs from it there.
    void arrive(Index place) { arrivals_.push_back(rim_point(place)); }
    void depart(Index place) { departures_.push_back(rim_point(place)); }
    /// Records that the outline has a point on the plane there, whether or not this half has an edge to it.
    void pass(Index place) { passes_.push_back(rim_point(place)); }
    /// Closes the current outline with edges along the plane, and adds it as a cap with the plane and shell of `old`.
    void finish_cap(const Cap& old);

    /// Makes the new caps from the recorded rim edges: one for each shell that the plane crossed.
    void close(bool some_on_plane);

    Solid& solid;
    Edge* next_cap_edge = nullptr;

private:
    /// An edge of the new cap.
    struct RimEdge {
        Index shell = 0;
        Edge edge;

        friend auto operator<=>(const RimEdge&, const RimEdge&) = default;
    };

    bool is_on_rim(Edge edge) const { return std::min(edge.from, edge.to) >= first_rim_point_; }
    Index cap_edge_count() const { return static_cast<Index>(next_cap_edge - solid.cap_edges.data()); }
    void close_along_plane(const Cap& old);

    Plane outward_;
    const ShellTable& table_;
    Index first_rim_point_ = 0;
    Index first_cap_edge_ = 0;  ///< Of the current cap.
    Array<RimEdge> rim_;
    Array<Index> arrivals_;
    Array<Index> departures_;
    Array<Index> passes_;
};

/// Enough points or edges for the rims of most cuts, so that arrays seldom grow.
inline constexpr std::size_t usual_rim = 32;

}  // namespace sunder::detail
