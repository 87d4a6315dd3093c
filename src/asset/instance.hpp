// One placement of baked geometry. An assembly has one for each of its modules, and any other asset has just one.
//
// A fragment's piece is in the work space of its instance, and takes its shells and tolerances from that one's subject.
// Edits and anchors are in the work space of the whole asset.
#pragma once

#include "fracture/bore.hpp"

namespace sunder::detail {

struct AssetData;

struct Instance {
    /// The context for live cuts, whose pieces are allocated in `piece_memory`.
    CutContext context(Memory* piece_memory) const;
    Style style_of(const Piece& piece) const { return subject.style_of_shell(piece.bulk.main_shell); }

    /// A hash of all that a render mesh depends on, besides its own solid.
    std::uint64_t look_key() const;
    /// In model units: how far from an open crack its roughness can change what is drawn.
    float crack_reach() const;

    // From the asset's work space to its own.
    Prism own_prism(Prism prism) const;
    BspTree own_tree(const BspTree& tree, Memory* memory) const;

    /// What has its pieces, turned as they are here: the asset itself, unless that is an assembly.
    const AssetData& shape;
    Subject subject;  ///< The shape's, moved into place.
    SpaceMap from_whole{};
    SpaceMap to_whole{};
    /// Meshes' keys go by their origin less this, so that all placements of one shape have the same keys.
    Vec3 key_origin{};
    Aabb bounds{};  ///< In model space.
};

}  // namespace sunder::detail
