// A copy of an asset's geometry, turned about its origin. All the placements of a module that are turned alike share
// one, so that directions are the same in every work space of an assembly.
#pragma once

#include "asset/asset_data.hpp"
#include "math/affine.hpp"

namespace sunder::detail {

/// `turn` is a rotation, with no translation. Only the leaves of the copy have solids, since an assembly has no other
/// fragments. A stored assembly is rebuilt with this, so its arithmetic is part of the format.
std::shared_ptr<const AssetData> turned_shape(const AssetData& source, const Affine& turn, std::uint32_t slot_offset,
                                              Memory* memory);

/// A turned copy, which has a solid only if it is a leaf.
Piece turned_piece(const Piece& piece, const Affine& turn, Memory* memory);

}  // namespace sunder::detail
