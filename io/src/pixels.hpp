// Questions about a decoded texture, and making one from the channels of others.
#pragma once

#include "limits.hpp"

#include <sunder/io/materials.hpp>

#include <array>

namespace sunder::io::detail {

enum class PixelChannel : std::uint8_t { red, green, blue, alpha };

struct ChannelSource {
    const Image* image = nullptr;  ///< With none, the channel is full.
    PixelChannel channel = PixelChannel::red;
    bool is_inverted = false;
};

/// Whether any pixel is less than opaque.
bool has_alpha(const Image& image);

/// True if the pixels are mostly the blue of a tangent-space normal map.
bool is_normal_map(const Image& image);

enum class Coverage : std::uint8_t {
    opaque,
    cutout,       ///< Solid or clear, but for soft edges: a leaf or a fence.
    translucent,  ///< Glass or smoke.
};

/// Of a channel that is taken as opacity.
Coverage coverage_of(const ChannelSource& opacity);

/// From sources for red, green, blue and alpha. It is as wide and as high as the largest, and the others are stretched.
Image pack_channels(const std::array<ChannelSource, 4>& sources, const Budget& budget);

}  // namespace sunder::io::detail
