// Writing fragments as one GLB, ready for a physics engine.
#pragma once

#include <sunder/bond.hpp>
#include <sunder/fragment.hpp>
#include <sunder/io/materials.hpp>
#include <sunder/io/model.hpp>
#include <sunder/island.hpp>
#include <sunder/material.hpp>
#include <sunder/mesh.hpp>
#include <sunder/result.hpp>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace sunder::io {

/// One fragment's node.
struct GlbFragment {
    FragmentId id = FragmentId::none;
    IslandId island = IslandId{0};
    float volume = 0;
    MassProperties mass{};
    Mesh mesh{};                            ///< Its origin is where the node is.
    Hull collider{};                        ///< About the same origin.
    bool ejecta = false;                    ///< It is a plug that a bore took out.
    bool anchored = false;                  ///< The rigid body that it belongs to is static.
    std::optional<std::uint32_t> module{};  ///< In an assembly, `Fragment::instance`.
};

/// What the cut faces of one material are drawn with.
struct Interior {
    std::string name{};                ///< In the GLB it follows `sunder_interior_`.
    Material material{};               ///< Gives the textures and their `interior_look`.
    std::optional<float> roughness{};  ///< 0 to 1, in place of that look's. What bleeds is still drawn wet.
    /// Unless null, it is drawn in place of those textures: untinted, and one metre to a tile.
    std::shared_ptr<const ImageFile> image{};
};

struct GlbOptions {
    // As in `Interior`, for the cut faces whose slot is not in `interiors`.
    Material material{};
    std::optional<float> interior_roughness{};

    // The skinned GLB has no use for these.
    bool body_per_island = false;  ///< Otherwise each fragment is a rigid body of its own.
    std::vector<Bond> bonds{};     ///< Those that hold, for the scene's extras.

    std::map<std::uint32_t, Interior> interiors{};  ///< By `Part::interior_slot`, for those that have their own.
};

/// Writes beside `path` and then renames, so that a failure leaves no half file and harms no old one.
/// Materials and textures come from `model`; a slot for which it has none gets a plain material.
Status write_glb(const std::filesystem::path& path, std::span<const GlbFragment> fragments, const Model& model,
                 const GlbOptions& options = {});

/// Gives the next few fragments, which must last until it is called again, and none when there are no more. With
/// `body_per_island`, all of an island must come in one call.
using GlbSource = std::function<Result<std::span<const GlbFragment>>()>;

/// `write_glb` for fragments that are made as they are asked for. It needs little more memory than the size of the
/// file. An error from `next` is returned as it is, and nothing is written.
Status stream_glb(const std::filesystem::path& path, const GlbSource& next, const Model& model,
                  const GlbOptions& options = {});

/// As `write_glb`, but the fragments are bound to the model's rig, which is written with its animations. They are then
/// in model space, and have no colliders. Fails if the model has no rig.
Status write_skinned_glb(const std::filesystem::path& path, std::span<const GlbFragment> fragments, const Model& model,
                         const GlbOptions& options = {});

}  // namespace sunder::io
