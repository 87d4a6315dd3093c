// What to draw cut faces with: for each `Interior`, a colour texture and a normal map that tile, generated in code.
#pragma once

#include <sunder/material.hpp>

#include <cstdint>
#include <vector>

namespace sunder {

/// With the two images, this makes a metallic-roughness material as glTF has it.
struct InteriorLook {
    Vec3 color{};  ///< Linear RGB, by which to multiply the colour texture.
    /// The side of one tile, in metres. A cut face's UVs are in model units, so divide them by this.
    float tile_size = 1;
    float roughness = 1;
    float metalness = 0;
};

/// That of its `interior`, in its `interior_color`. What bleeds is wet.
InteriorLook interior_look(const Material& material);

/// The width and the height of each image, in pixels.
inline constexpr std::uint32_t interior_image_size = 256;

/// Each has red, green, blue and an alpha of 255, from the top row down, where v is 0. Fibres run along u.
struct InteriorImages {
    std::vector<std::uint8_t> color{};    ///< In sRGB. It is nearly white, so that one image serves every colour.
    std::vector<std::uint8_t> normals{};  ///< In tangent space, with green toward the top row, as in glTF.
};

/// It takes some milliseconds, so keep the result. A value that is no `Interior` gives stone's.
InteriorImages interior_images(Interior interior);

/// For a material from before it had an `interior`: that of the preset with its density and toughness, or else with
/// its strengths, or else with its `interior_color`. Failing those, it is stone.
Interior guess_interior(const Material& material);

}  // namespace sunder
