// Assemblies: one asset made of baked modules, such as a house of walls, floors and columns.
#pragma once

#include <sunder/anchor.hpp>
#include <sunder/asset.hpp>
#include <sunder/services.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace sunder {

inline constexpr std::uint32_t max_modules = 16'384;  ///< In an assembly.

/// A baked asset, and where it stands. One asset may be placed any number of times.
struct Module {
    Asset asset;
    /// From the asset's model space to the assembly's. It may turn and move, but not scale or mirror.
    Matrix transform = identity_matrix;
    /// Added to each `Primitive::slot`, for modules whose materials were numbered apart from each other.
    std::uint32_t slot_offset = 0;
};

struct AssemblyOptions {
    /// Every body of the assembly starts anchored by these. The modules' own anchors do not count.
    std::vector<Anchor> anchors{};
    float gap = 0.01F;           ///< 0 to 1000. Modules that miss each other by no more than this are still bonded.
    float rest_margin = 2;       ///< As in `BakeOptions`.
    Vec3 gravity{0, -9.81F, 0};  ///< As in `BakeOptions`.
};

/// A turn by `yaw` degrees about +Y, counter-clockwise from above, and then a move to `at`. Right angles are exact.
Matrix placement(Vec3 at, float yaw = 0);

/// One asset, in which modules that touch or overlap are bonded over the area that they share. One that touches nothing
/// is tied to its nearest neighbour. Each module keeps the tolerances of its own bake, however large the assembly is.
///
/// Its fragments are the finest of each module in turn, and are all roots. Space that modules share counts once in
/// their volumes and masses. Placements of one asset that are turned alike share their geometry, and their meshes have
/// equal keys. A module that is itself an assembly stands for its own modules. Attachments and modes are not carried
/// over.
///
/// It fails on no modules, a skinned one, a transform that is not rigid, an option out of range, a limit, or when
/// cancelled.
Result<Asset> assemble(std::span<const Module> modules, const AssemblyOptions& options = {},
                       const Services& services = {});

/// What an assembly is made of, in the order of `Fragment::instance`. It is empty for any other asset.
std::vector<Module> modules_of(const Asset& assembly);

}  // namespace sunder
