// The materials of a GLB being written: the model's own, unchanged and in their order, and then those added.
#pragma once

#include "appearance.hpp"
#include "glb/binary_chunk.hpp"

#include <sunder/io/glb.hpp>

#include <array>
#include <map>
#include <optional>
#include <vector>

namespace sunder::io::detail {

class Palette {
public:
    /// Both must outlive the palette, and all three the chunk given to `finish`.
    Palette(const Appearance& appearance, const GlbOptions& options);

    /// Adds an interior, the plain material or a one-sided copy of another, the first time that one is needed.
    std::size_t material_for(const Primitive& primitive);

    /// How many UV sets a primitive needs for that material's textures.
    std::size_t uv_sets_needed(std::size_t material) const;

    /// Puts the materials, all that they refer to, and the lists of their extensions into `root`.
    void finish(Json& root, BinaryChunk& chunk);

private:
    std::size_t usual_material_for(const Primitive& primitive);
    std::size_t interior_for(const Primitive& primitive);
    std::size_t add(Json material);

    /// Adds the textures that it refers to. It has none for a primitive without UVs.
    Json interior_material(const Interior& interior, bool has_uvs);
    /// Of colour and of normals.
    std::array<std::size_t, 2> textures_for(sunder::Interior interior);
    std::size_t texture_for(const std::string& name, EncodedImage image);

    const Appearance& appearance_;
    const GlbOptions& options_;
    Json materials_;
    std::vector<std::size_t> uv_sets_needed_;
    std::map<std::pair<std::uint32_t, bool>, std::size_t> interiors_;  ///< By slot, and whether it has UVs.
    std::optional<std::size_t> plain_;
    std::map<std::size_t, std::size_t> one_sided_;  ///< By the material that it is a copy of.

    Json textures_;
    std::vector<EncodedImage> added_images_;  ///< They follow the model's own.
    std::vector<std::string> added_names_;
    std::map<sunder::Interior, std::array<std::size_t, 2>> generated_;
    bool has_tiled_textures_ = false;
};

}  // namespace sunder::io::detail
