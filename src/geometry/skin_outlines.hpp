// Skin as outlines. A hole leaves a source triangle as many polygons. Cutting those again would breed slivers, so
// `subtract` merges those in its way into one outline, cuts that as it does a cap, and triangulates what is left.
#pragma once

#include "geometry/solid.hpp"
#include "math/pair_map.hpp"

namespace sunder::detail {

/// A copy of a solid in which some of the skin is given as caps, one for each source triangle, after its own caps. It
/// still has the corners of the polygons that those replace.
class SkinOutlines {
public:
    /// `outcodes` has a bit set for each plane that a point is in front of. Each face of skin that is not wholly
    /// in front of one plane is merged with the others of its source triangle.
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

    void add_to_face(std::span<const Corner> corners, Index source);

    Memory* scratch_;
    Solid solid_;
    Index first_outline_;
    Array<Face> faces_;
    PairMap face_of_source_;
};

}  // namespace sunder::detail
