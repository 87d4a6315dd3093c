// Skin as outlines. A hole leaves a source triangle as many polygons. Cutting those again would breed slivers, so
// `subtract` merges them into one outline, cuts that as it does a cap, and triangulates what is left.
#pragma once

#include "geometry/solid.hpp"
#include "math/pair_map.hpp"

namespace sunder::detail {

/// A copy of a solid in which the skin of some source triangles is given as caps, one for each, after its own caps.
class SkinOutlines {
public:
    /// `outcodes` has a bit set for each plane that a point is in front of. A source triangle is outlined if any of its
    /// faces is not wholly in front of one plane.
    SkinOutlines(const Solid& whole, const ShellTable& table, std::span<const std::uint32_t> outcodes, Memory* scratch);

    const Solid& solid() const { return solid_; }
    bool is_outline(Index cap) const { return cap >= first_outline_; }
    Index source_of(Index cap) const { return faces_[cap - first_outline_].source; }
    /// The corners of the faces that were merged. A point may come several times.
    std::span<const Corner> corners_of(Index cap) const { return faces_[cap - first_outline_].corners; }

private:
    struct Face {
        Index source = 0;
        PlainArray<Corner> corners;
        Array<Edge> edges;
        Vec3d normal;
    };

    /// Its place in `faces_`, or `no_index`.
    Index& face_of(Index source) { return face_of_source_.at(source, 0); }
    void start_face(Index source);
    void add_to_face(std::span<const Corner> corners, Index source);

    Memory* scratch_;
    Solid solid_;
    Index first_outline_;
    Array<Face> faces_;
    PairMap face_of_source_;
};

}  // namespace sunder::detail
