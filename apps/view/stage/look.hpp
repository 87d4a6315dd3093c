// What a subject is drawn with.
#pragma once

#include "common/job.hpp"
#include "view/vectors.hpp"

#include <sunder/io/materials.hpp>

#include <cstdint>
#include <map>
#include <vector>

namespace sunder::app::view {

/// The skin of a built-in subject, which has no textures. The shader works it out from a point of the rest frame.
enum class Finish : std::uint8_t { plain, stone, wood, plaster, blocks, bricks, metal, glass, brickwork, tiles };

struct Paint {
    io::SkinMaterial material{};
    Finish finish = Finish::plain;
    bool is_interior = false;

    bool is_clear() const { return material.alpha_mode == io::AlphaMode::blend || material.transmission > 0.5F; }
};

struct Look {
    /// The skins' by slot and one for a slot that has none; then the interiors', and last the usual interior's.
    std::vector<Paint> paints;
    std::size_t skin_count = 0;
    std::map<std::uint32_t, std::size_t> interiors;  ///< The paints of the interior slots that have their own.
    std::map<std::uint32_t, io::Image> images;       ///< Those that the paints use and that could be decoded.
    vec3 grain_axis{0, 1, 0};
    float unit = 1;         ///< As `Physics::unit`.
    float finish_unit = 1;  ///< How many of the model's units make a metre of a finish.

    std::size_t paint_of(const Primitive& primitive) const;
};

Look look_of(const Baked& baked, float unit);

/// The first that it has of colour, normals and roughness, whose UVs serve all three. Null if it has none.
const io::Texture* leading_texture(const io::SkinMaterial& material);

}  // namespace sunder::app::view
