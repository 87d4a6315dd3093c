#include "pixels.hpp"

#include <algorithm>
#include <cmath>

namespace sunder::io::detail {
namespace {

constexpr std::size_t pixel_size = 4;

template <class Matches>
std::size_t count_pixels(const Image& image, const Matches& matches) {
    std::size_t count = 0;
    for (std::size_t at = 0; at < image.pixels.size(); at += pixel_size) {
        count += matches(&image.pixels[at]) ? 1 : 0;
    }
    return count;
}

/// Two neighbouring rows or columns, and the weight of the second.
struct Between {
    /// For the middle of pixel `place` of `count`, in a source that has `source_count`.
    Between(std::size_t place, std::size_t count, std::size_t source_count) {
        const double step = static_cast<double>(source_count) / static_cast<double>(count);
        const double at = std::max((static_cast<double>(place) + 0.5) * step - 0.5, 0.0);
        first = static_cast<std::size_t>(at);
        second = std::min(first + 1, source_count - 1);
        weight = at - static_cast<double>(first);
    }

    std::size_t first;
    std::size_t second;
    double weight;
};

void copy_channel(const ChannelSource& source, Image& target, std::size_t channel) {
    const Image& image = *source.image;
    const auto value_at = [&](std::size_t column, std::size_t row) -> double {
        return image.pixels[(row * image.width + column) * pixel_size + static_cast<std::size_t>(source.channel)];
    };
    for (std::size_t row = 0; row < target.height; ++row) {
        const Between rows(row, target.height, image.height);
        for (std::size_t column = 0; column < target.width; ++column) {
            const Between columns(column, target.width, image.width);
            const auto along = [&](std::size_t source_row) {
                return std::lerp(value_at(columns.first, source_row), value_at(columns.second, source_row),
                                 columns.weight);
            };
            const double value = std::round(std::lerp(along(rows.first), along(rows.second), rows.weight));
            target.pixels[(row * target.width + column) * pixel_size + channel] =
                static_cast<std::uint8_t>(source.is_inverted ? 255 - value : value);
        }
    }
}

}  // namespace

bool has_alpha(const Image& image) {
    return count_pixels(image, [](const std::uint8_t* pixel) { return pixel[3] < 255; }) > 0;
}

bool is_normal_map(const Image& image) {
    const auto is_blue = [](const std::uint8_t* pixel) { return pixel[2] > std::max(pixel[0], pixel[1]) + 32; };
    return 2 * count_pixels(image, is_blue) > image.pixels.size() / pixel_size;
}

Coverage coverage_of(const ChannelSource& opacity) {
    const Image& image = *opacity.image;
    const auto count_under = [&](int limit) {
        return count_pixels(image, [&](const std::uint8_t* pixel) {
            const int level = pixel[static_cast<int>(opacity.channel)];
            return (opacity.is_inverted ? 255 - level : level) < limit;
        });
    };
    // The margins allow for the noise of JPEG.
    const std::size_t clear = count_under(16);
    const std::size_t not_solid = count_under(240);
    if (not_solid == 0) return Coverage::opaque;
    const std::size_t solid = image.pixels.size() / pixel_size - not_solid;
    return not_solid - clear <= std::min(clear, solid) ? Coverage::cutout : Coverage::translucent;
}

Image pack_channels(const std::array<ChannelSource, 4>& sources, const Budget& budget) {
    Image packed{1, 1};
    for (const ChannelSource& source : sources) {
        if (source.image == nullptr) continue;
        packed.width = std::max(packed.width, source.image->width);
        packed.height = std::max(packed.height, source.image->height);
    }
    budget.require(std::uint64_t{packed.width} * packed.height, pixel_size);
    packed.pixels.assign(pixel_size * packed.width * packed.height, 255);
    for (std::size_t channel = 0; channel < sources.size(); ++channel) {
        if (sources[channel].image != nullptr) copy_channel(sources[channel], packed, channel);
    }
    return packed;
}

}  // namespace sunder::io::detail
