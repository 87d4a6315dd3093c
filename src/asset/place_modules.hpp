// Gives an assembly its instances and fragments, and the bonds that lie within its modules. Both `assemble` and
// `Asset::load` go through here.
#pragma once

#include "asset/asset_data.hpp"

namespace sunder::detail {

/// Fails unless the transform only turns and moves, to within the rounding of a few products of floats.
Status check_rigid(const Matrix& transform);

/// The nearest exact rotation. A right angle that was rounded becomes exact, so that its placements share a shape.
Affine rotation_of(const Matrix& transform);

/// For an asset that has only its `assembly.modules` and its options. `memory` is for the shapes that it makes. It
/// fails on a module that is skinned or is not placed rigidly, and past a limit.
Status place_modules(AssetData& assembly, Memory* memory);

/// Merges the bonds between its modules, which are sorted, into its frontier.
void add_module_bonds(AssetData& assembly, std::span<const Bond> bonds);

}  // namespace sunder::detail
