// The materials of a GLB being written: the model's own, unchanged and in their order, and then those added.
#pragma once

#include "appearance.hpp"
#include "glb/binary_chunk.hpp"

#include <sunder/io/glb.hpp>

#include <optional>
#include <vector>

namespace sunder::io::detail {

class Palette {
public:
    /// Both must outlive the palette and the chunk given to `finish`.
    Palette(const Appearance& appearance, const GlbOptions& options);

    /// Adds the interior or the plain material the first time that one is needed.
    std::size_t material_for(const Primitive& primitive);

    /// How many UV sets a primitive needs for that material's textures.
    std::size_t uv_sets_needed(std::size_t material) const;

    /// Puts the materials, all that they refer to, and the lists of their extensions into `root`.
    void finish(Json& root, BinaryChunk& chunk);

private:
    const Appearance& appearance_;
    const GlbOptions& options_;
    Json materials_;
    std::vector<std::size_t> uv_sets_needed_;  ///< For each of the model's own.
    std::optional<std::size_t> interior_;
    std::optional<std::size_t> plain_;
};

}  // namespace sunder::io::detail
