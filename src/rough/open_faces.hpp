// Where the displacement of crack_field.hpp applies: in full on open cracks, fading away from them, and not at all on
// the faces that must stay clean. So hidden cracks and bullet holes stay where they are, unless a crack is about to
// cross them.
#pragma once

#include "rough/crack_lattice.hpp"

namespace sunder::detail {

/// A cap, or the part of one, that is open to view.
struct OpenFace {
    Plane plane;
    Aabb box;
    Index shell = 0;
    bool is_crack = false;  ///< Otherwise a slice or a bore made it.
    float depth = 0;        ///< It has an effect this far in front of its plane and behind it,
    float margin = 0;       ///< and this far from its box.

    bool reaches(const Aabb& other) const { return box.grown(margin).overlaps(other); }
};

/// Appends the caps of rough shells among the first `cap_count`, but for the walls of holes. With `drops_specks`, it
/// passes over what is too small to show any roughness. See also open_area.hpp.
void add_open_faces(const Solid& solid, Index cap_count, const CrackLattices& lattices, bool drops_specks,
                    Array<OpenFace>& faces);

bool has_crack(std::span<const OpenFace> faces);

// No result below depends on the order of the faces, or on one that does not reach the point. So neighbours agree.

/// From 1 on an open crack of the shell, to 0 out of its reach.
float nearness_to_crack(std::span<const OpenFace> faces, Index shell, Vec3 point);
/// The fraction of the displacement that applies at the point.
float freedom_at(std::span<const OpenFace> faces, Index shell, Vec3 point);
std::uint64_t key_of(std::span<const OpenFace> faces);

}  // namespace sunder::detail
