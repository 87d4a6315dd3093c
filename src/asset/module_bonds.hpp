// The bonds between the modules of an assembly.
//
// Two modules share the skin of one that lies inside or against the other. Where they overlap, the two skins differ: a
// column that is sunk into a floor has its sides in the floor, while the floor has only the column's section in it. The
// smaller is the true shared area, so it is chosen once for each pair of modules.
#pragma once

#include "asset/asset_data.hpp"
#include "base/workers.hpp"
#include "geometry/area_moments.hpp"

namespace sunder::detail {

/// In model units: how far apart surfaces may be that were placed flush.
float placing_noise(const AssetData& assembly);

/// The box of each fragment's solid, in model space.
Array<Aabb> fragment_boxes(const AssetData& assembly, Memory* scratch);

struct PlacedPiece {
    Index id = 0;
    const Piece* piece = nullptr;
    Index instance = 0;
};

struct ModuleContact {
    std::optional<Bond> bond;  ///< Empty if they share nothing.
    Symmetric spread;          ///< In model units. See `AreaMoments::spread`.
};

/// For pieces of two different instances, in either order.
ModuleContact find_module_contact(const AssetData& assembly, PlacedPiece first, PlacedPiece second, Memory* scratch);

/// For an assembly whose fragments are placed: chooses its `turned_joints`, and returns the bonds and ties that make
/// its modules one island, sorted.
std::vector<Bond> bond_modules(AssetData& assembly, const Workers& workers, Memory* scratch);

}  // namespace sunder::detail
