// What a subject is drawn with.
#pragma once

#include "common/job.hpp"
#include "view/vectors.hpp"

#include <sunder/io/materials.hpp>

#include <cstdint>
#include <map>
#include <vector>

namespace sunder::app::view {

/// Detail that the shader works out from a point of the rest frame, so that it runs on through a break.
enum class Finish : std::uint8_t { plain, flesh, stone, wood, plaster, blocks };

struct Paint {
    io::SkinMaterial material{};
    Finish finish = Finish::plain;

    bool is_clear() const { return material.alpha_mode == io::AlphaMode::blend || material.transmission > 0.5F; }
};

struct Look {
    /// The model's by slot, then one for a slot that it lacks, and last the interior's.
    std::vector<Paint> paints;
    std::map<std::uint32_t, io::Image> images;  ///< Those that the paints use and that could be decoded.
    vec3 grain_axis{0, 1, 0};
    float unit = 1;  ///< As `Physics::unit`.

    std::size_t paint_of(const Primitive& primitive) const;
    const Paint& interior() const { return paints.back(); }
};

Look look_of(const Baked& baked, float unit);

/// The first that it has of colour, normals and roughness, whose UVs serve all three. Null if it has none.
const io::Texture* leading_texture(const io::SkinMaterial& material);

}  // namespace sunder::app::view
