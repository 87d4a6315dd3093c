#pragma once

#include <sunder/bond.hpp>

#include "base/workers.hpp"
#include "piece/piece.hpp"
#include "piece/shared_surface.hpp"

namespace sunder::detail {

/// A piece, ready to be compared with its neighbours. It refers to the piece.
struct Bondable {
    Bondable(FragmentId fragment, const Piece& its_piece, std::span<const Plane> walls, const Subject& subject,
             Memory* scratch);

    FragmentId id;
    const Piece* piece;
    Aabb box;
    Facets facets;
    /// As `Leaf::covered_wall`. It covers the later pieces of the same parent.
    const Plane* covered_wall = nullptr;
};

/// The planes in which a baked piece's skin may meet a neighbour's: a supplied cell's faces, or planes that fell
/// exactly between two shells.
Array<Plane> walls_of(std::span<const Piece> pieces, Index id, const Subject& subject, Memory* scratch);

/// The order of a list of bonds.
bool comes_before(const Bond& first, const Bond& second);

// `a` has the lower id. Bonds are in model space.
std::optional<Bond> find_surface_bond(const Bondable& a, const Bondable& b, const Subject& subject, Memory* scratch);
std::optional<Bond> find_contact_bond(const Bondable& a, const Bondable& b, const Subject& subject, Memory* scratch);

/// Bonds the members, which are by ascending id: by surface, then by contact and by ties until they are one island.
/// But those that met only through the `removed` matter stay apart.
Array<Bond> bond_together(std::span<const Bondable> members, std::span<const Component> removed, const Subject& subject,
                          const Workers& workers, Memory* scratch);

/// The bonds of a frontier, in model space and in order. They always make it one island.
std::vector<Bond> find_bonds(std::span<const Piece> pieces, std::span<const FragmentId> frontier,
                             const Subject& subject, const Workers& workers, Memory* scratch);

}  // namespace sunder::detail
