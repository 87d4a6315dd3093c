// Builds the connectivity graph: finds which fragments touch, and the area, centroid and normal of each bond.
#pragma once

#include <sunder/bond.hpp>

#include "base/workers.hpp"
#include "piece/piece.hpp"
#include "piece/shared_surface.hpp"

namespace sunder::detail {

/// A piece, with the AABB and facets needed to compare it with its neighbours. The piece must outlive it.
struct Bondable {
    Bondable(FragmentId fragment, const Piece& its_piece, std::span<const Plane> walls, const Subject& subject,
             Memory* scratch);

    /// Whatever it can be bonded to, but for a tie, overlaps this.
    Aabb surroundings(const Subject& subject) const;

    FragmentId id;
    const Piece* piece;
    Aabb box;
    Facets facets;
    /// If set, its cap in this plane is known to cover those of its later siblings, which saves computing their
    /// overlaps. See `Leaf::covered_wall`.
    const Plane* covered_wall = nullptr;
};

/// The planes in which a baked piece's skin, and not only its caps, may lie against a neighbour: the faces of a
/// supplied cell, and cutting planes, which may have fallen exactly between two shells.
Array<Plane> walls_of(std::span<const Piece> pieces, Index id, const Subject& subject, Memory* scratch);

/// The sort order of a list of bonds: by `a`, and then by `b`.
bool comes_before(const Bond& first, const Bond& second);

// In both, `a` must have the lower id, and the bond is in model space.
std::optional<Bond> find_surface_bond(const Bondable& a, const Bondable& b, const Subject& subject, Memory* scratch);
std::optional<Bond> find_contact_bond(const Bondable& a, const Bondable& b, const Subject& subject, Memory* scratch);

/// Bonds the members, which must be in ascending order of id, into one island. It uses shared surfaces first, then
/// joints, and contacts between what is still apart, and last of all ties across gaps. The exception is members that
/// were connected only through the `removed` matter, which stay apart.
Array<Bond> bond_together(std::span<const Bondable> members, std::span<const Component> removed, const Subject& subject,
                          const Workers& workers, Memory* scratch);

/// The bonds of a frontier, in model space and sorted. They always make it one island.
std::vector<Bond> find_bonds(std::span<const Piece> pieces, std::span<const FragmentId> frontier,
                             const Subject& subject, const Workers& workers, Memory* scratch);

}  // namespace sunder::detail
