// Moving over the subject's surface: to the place nearest a point, and along the straightest way between two places.
#pragma once

#include "rough/skin_mesh.hpp"

namespace sunder::detail {

/// Goes downhill from `start`, so it stays on the same side of a thin wall.
SkinPlace nearest_place(const SkinMesh& mesh, const SkinPlace& start, Vec3 target);

/// A straight line within one source triangle.
struct SkinStep {
    SkinPlace from;
    SkinPlace to;
};

/// Finds ways between places that are a few triangles apart, by Dijkstra's search for the strip of triangles whose
/// edges pass nearest to the straight line.
class SkinPathFinder {
public:
    SkinPathFinder(const SkinMesh& mesh, Memory* scratch)
        : mesh_(mesh), goals_(scratch), visits_(scratch), steps_(scratch) {}

    /// The way back is the same way. The result is empty if there is no short one, and is valid until the next call.
    std::span<const SkinStep> find(const SkinPlace& from, const SkinPlace& to);

private:
    struct Visit {
        SkinPlace entry;
        SkinPlace exit;  ///< The same place, in the triangle before.
        Index before = no_index;
        double cost = 0;
        bool is_done = false;
    };

    bool search(const SkinPlace& from, const SkinPlace& to);
    Index cheapest_visit() const;
    void cross_sides(Index visit, Vec3 from, Vec3 to);
    void trace_back(Index last, const SkinPlace& goal);

    const SkinMesh& mesh_;
    Array<SkinPlace> goals_;
    Array<Visit> visits_;
    Array<SkinStep> steps_;
};

}  // namespace sunder::detail
