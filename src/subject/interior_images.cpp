// `interior_images`: each interior is a function that gives a shade and a height for a point of the tile. The normal
// map is the slope of those heights.
#include <sunder/interior.hpp>

#include "math/hash.hpp"
#include "math/portable.hpp"
#include "math/tiling_noise.hpp"

#include <algorithm>
#include <cmath>

namespace sunder {
namespace detail {
namespace {

struct InteriorTexel {
    float dark = 0;    ///< 0 is white, and 1 is black.
    float warmth = 0;  ///< How much more it loses of blue, and half that of green. Below 0 it loses red.
    float height = 0;  ///< In pixels.
};

/// 0 up to `from`, and rising smoothly to 1 at `to`, which may be the lesser.
float ramp_between(float from, float to, float value) {
    const float part = std::clamp((value - from) / (to - from), 0.0F, 1.0F);
    return part * part * (3 - 2 * part);
}

/// One of a cell's own numbers, from -1 to 1.
float trait_of(const NoiseCell& cell, std::uint32_t index) {
    return 2 * random_unit(cell.key, index) - 1;
}

/// The height of a cell that is flat, and leans its own way.
float facet_of(const NoiseCell& cell) {
    return cell.offset.x * trait_of(cell, 1) + cell.offset.y * trait_of(cell, 2);
}

/// 1 in a pore and 0 outside. That fraction of the cells has one, of any radius up to `radius`.
float pore_in(const NoiseCell& cell, float fraction, float radius) {
    const float luck = random_unit(cell.key, 3) / fraction;
    if (luck >= 1) return 0;
    const float own = radius * (0.35F + 0.65F * luck * luck);
    return ramp_between(own, 0.5F * own, cell.distance);
}

/// Moved about, so that cells lose their straight borders.
Vec2 wobbled(Vec2 at, NoiseGrid grid, float reach) {
    return {at.x + reach * value_noise(at, grid, 90), at.y + reach * value_noise(at, grid, 91)};
}

/// Flakes, with grains of light and dark minerals.
InteriorTexel stone_texel(Vec2 at) {
    const Vec2 bent = wobbled(at, {32, 32}, 0.012F);
    const NoiseCell flake = cell_noise(bent, {16, 16}, 1);
    const NoiseCell grain = cell_noise(bent, {64, 64}, 2);
    const float cloud = fractal_noise(at, {8, 8}, 3, 3);
    const float mineral = trait_of(grain, 0);
    const float fleck = mineral > 0.8F ? 0.2F : 0;
    return {.dark = 0.1F + 0.04F * cloud + 0.03F * trait_of(flake, 0) + 0.07F * mineral + fleck,
            .warmth = 0.012F + 0.012F * trait_of(flake, 4),
            .height = 4 * cloud + 5 * facet_of(flake) * ramp_between(0, 0.2F, flake.margin) + 0.8F * facet_of(grain)};
}

/// Sandy and unevenly fired, with pits and dark grog.
InteriorTexel brick_texel(Vec2 at) {
    const float firing = fractal_noise(at, {8, 8}, 3, 1);
    const float sand = value_noise(at, {128, 128}, 2);
    const Vec2 bent = wobbled(at, {64, 64}, 0.006F);
    const float pit = pore_in(cell_noise(bent, {16, 32}, 3), 0.45F, 0.34F);
    const float grog = pore_in(cell_noise(bent, {32, 32}, 4), 0.3F, 0.3F);
    return {.dark = 0.08F + 0.05F * firing + 0.05F * sand + 0.36F * pit + 0.12F * grog,
            .warmth = 0.04F * firing - 0.2F * grog,
            .height = 4 * firing + 0.5F * sand - 2.2F * pit + grog};
}

/// Chalky, with bubbles of air.
InteriorTexel plaster_texel(Vec2 at) {
    const float crumb = fractal_noise(at, {16, 16}, 4, 1);
    const float bubble = pore_in(cell_noise(at, {32, 32}, 2), 0.35F, 0.32F);
    return {.dark = 0.03F - 0.025F * crumb + 0.2F * bubble, .warmth = 0.03F * bubble, .height = 2.2F * crumb - bubble};
}

/// Growth rings seen from the side, and bundles of fibres that tore out at different depths.
InteriorTexel wood_texel(Vec2 at) {
    const Vec2 bent{at.x, at.y + 0.012F * value_noise(at, {2, 8}, 1)};
    const float years = 24 * bent.y + 0.9F * value_noise(bent, {1, 8}, 2);
    const float season = years - std::floor(years);
    const float latewood = ramp_between(0.4F, 0.85F, season) * ramp_between(1, 0.85F, season);
    const NoiseCell bundle = cell_noise(bent, {4, 64}, 3);
    const float split = ramp_between(0.1F, 0, bundle.margin);
    const float fibre = value_noise(bent, {8, 128}, 4);
    return {.dark = 0.04F + 0.15F * latewood + 0.04F * trait_of(bundle, 0) + 0.04F * fibre + 0.12F * split,
            .warmth = 0.11F * latewood,
            .height = 1.1F * trait_of(bundle, 4) + 0.5F * fibre + 0.6F * latewood};
}

/// The ripples of a conchoidal fracture, in arcs about the points where it started.
InteriorTexel glass_texel(Vec2 at) {
    const NoiseCell shell = cell_noise(at, {4, 4}, 1);
    const float aside = shell.offset.x + 0.8F;
    const auto ripple = static_cast<float>(sin_turns(4 * (aside * aside + shell.offset.y * shell.offset.y)));
    return {.height = 0.2F * ripple * ramp_between(0, 0.25F, shell.margin) + 8 * shell.distance * shell.distance};
}

/// Fine and even, with thin voids that the potter's hands drew out.
InteriorTexel clay_texel(Vec2 at) {
    const float body = fractal_noise(at, {8, 16}, 3, 1);
    const float sand = value_noise(at, {128, 128}, 2);
    const float gap = pore_in(cell_noise(at, {16, 64}, 3), 0.2F, 0.36F);
    return {.dark = 0.05F + 0.03F * body + 0.03F * sand + 0.25F * gap,
            .warmth = 0.02F * body,
            .height = 1.8F * body + 0.25F * sand - gap};
}

/// Bright crystals, in bands where it sheared.
InteriorTexel metal_texel(Vec2 at) {
    const NoiseCell crystal = cell_noise(at, {64, 64}, 1);
    const float band = fractal_noise(at, {4, 16}, 3, 2);
    return {.dark = 0.05F + 0.04F * trait_of(crystal, 0) + 0.03F * band,
            .height = 1.5F * band + 0.6F * facet_of(crystal)};
}

/// Swelling bundles of muscle, each made of finer ones, with dark clefts between them.
InteriorTexel flesh_texel(Vec2 at) {
    const Vec2 bent = wobbled(at, {8, 8}, 0.035F);
    const NoiseCell muscle = cell_noise(bent, {4, 8}, 1);
    const NoiseCell bundle = cell_noise(bent, {16, 32}, 2);
    const float swell = ramp_between(0, 0.3F, muscle.margin);
    const float strand = ramp_between(0, 0.5F, bundle.margin);
    const float blood = fractal_noise(at, {8, 8}, 2, 3);
    return {.dark = 0.26F - 0.17F * swell - 0.08F * strand + 0.05F * trait_of(muscle, 0) + 0.06F * blood,
            .warmth = 0.15F * (1 - swell),
            .height = 2.5F * swell + 0.8F * strand + 3 * blood};
}

/// Fibres, with patches of spongy bone whose pores hold marrow.
InteriorTexel bone_texel(Vec2 at) {
    const float fibre = fractal_noise(at, {4, 64}, 2, 1);
    const float sponginess = ramp_between(-1.5F, 0.9F, value_noise(at, {8, 16}, 2));
    const NoiseCell cell = cell_noise(wobbled(at, {32, 32}, 0.006F), {16, 64}, 3);
    const float strut = 0.7F - 0.58F * sponginess;
    const float pore = ramp_between(strut, strut + 0.2F, cell.margin);
    return {.dark = 0.03F + 0.03F * fibre + 0.27F * pore, .warmth = 0.26F * pore, .height = 0.7F * fibre - 1.3F * pore};
}

auto texel_function_of(Interior interior) {
    switch (interior) {
        case Interior::wood:
            return wood_texel;
        case Interior::glass:
            return glass_texel;
        case Interior::flesh:
            return flesh_texel;
        case Interior::brick:
            return brick_texel;
        case Interior::plaster:
            return plaster_texel;
        case Interior::clay:
            return clay_texel;
        case Interior::metal:
            return metal_texel;
        case Interior::bone:
            return bone_texel;
        case Interior::stone:
            break;
    }
    return stone_texel;
}

/// The nearest multiple of `step`. Coarse steps do not show in so much detail, and leave an image under 256 colours,
/// which makes a small PNG.
int in_steps(float bytes, int step) {
    return step * static_cast<int>(std::floor(bytes / static_cast<float>(step) + 0.5F));
}

void append_pixel(std::vector<std::uint8_t>& image, int red, int green, int blue) {
    for (const int channel : {red, green, blue, 255}) {
        image.push_back(static_cast<std::uint8_t>(std::clamp(channel, 0, 255)));
    }
}

void append_shade(std::vector<std::uint8_t>& image, const InteriorTexel& texel) {
    const int grey = 255 - in_steps(255 * std::max(texel.dark, 0.0F), 6);
    const int warmth = in_steps(255 * texel.warmth, 6);
    const int lost = std::max(warmth, 0);
    append_pixel(image, grey + std::min(warmth, 0), grey - 2 * lost / 3, grey - lost);
}

/// `right` and `up` are how the height rises in those directions.
void append_normal(std::vector<std::uint8_t>& image, float right, float up, int step) {
    constexpr float steepest = 8.2F;
    const float slope = std::sqrt(right * right + up * up);
    float scale = 127 / std::sqrt(1 + slope * slope);
    if (slope > 0) scale = std::min(scale, steepest * static_cast<float>(step) / slope);
    const int x = in_steps(-right * scale, step);
    const int y = in_steps(-up * scale, step);
    const float z = std::sqrt(static_cast<float>(std::max(127 * 127 - x * x - y * y, 0)));
    append_pixel(image, 128 + x, 128 + y, 128 + in_steps(z, 1));
}

}  // namespace
}  // namespace detail

InteriorImages interior_images(Interior interior) {
    constexpr std::size_t side = interior_image_size;
    const auto texel_at = detail::texel_function_of(interior);
    InteriorImages images;
    images.color.reserve(4 * side * side);
    images.normals.reserve(4 * side * side);
    std::vector<float> heights;
    heights.reserve(side * side);
    const auto middle_of = [](std::size_t pixel) { return (static_cast<float>(pixel) + 0.5F) / side; };
    for (std::size_t pixel = 0; pixel < side * side; ++pixel) {
        const detail::InteriorTexel texel = texel_at({middle_of(pixel % side), middle_of(pixel / side)});
        detail::append_shade(images.color, texel);
        heights.push_back(texel.height);
    }

    // A reflection would show the steps that a matt surface hides.
    const int step = interior == Interior::glass ? 4 : 10;
    const auto height = [&](std::size_t column, std::size_t row) { return heights[row % side * side + column % side]; };
    for (std::size_t row = side; row < 2 * side; ++row) {
        for (std::size_t column = side; column < 2 * side; ++column) {
            const float right = (height(column + 1, row) - height(column - 1, row)) / 2;
            const float up = (height(column, row - 1) - height(column, row + 1)) / 2;
            detail::append_normal(images.normals, right, up, step);
        }
    }
    return images;
}

}  // namespace sunder
