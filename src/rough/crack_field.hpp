// The displacement that makes a subject's cracks rough. It is that of crack_lattice.hpp, except that nodes near the
// skin move only along it. So it takes the solid onto itself, and only moves the cracks within.
#pragma once

#include "math/pair_map.hpp"
#include "rough/crack_lattice.hpp"
#include "rough/skin_mesh.hpp"

namespace sunder::detail {

class CrackField {
public:
    /// `solids` are as for `SkinMesh`. The lattices must outlive it.
    CrackField(const CrackLattices& lattices, std::span<const Solid* const> solids, const Subject& subject,
               Memory* memory, Memory* scratch);

    const CrackLattices& lattices() const { return lattices_; }
    const SkinMesh& skin() const { return skin_; }
    /// For a point of a rough shell, at these coordinates in its lattice. On curved skin it is only nearly tangent.
    Vec3 offset_at(Index shell, Vec3d coordinates) const;

private:
    const CrackLattices& lattices_;
    SkinMesh skin_;
    PairMap near_skin_;  ///< From a node to its place in `offsets_`.
    Array<Vec3> offsets_;
};

}  // namespace sunder::detail
