// The generated textures of cut faces, and the interior of a material that names none.
#include <sunder/interior.hpp>
#include <sunder/options.hpp>

#include "math/hash.hpp"
#include "subject/validate.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <set>

namespace sunder::test {
namespace {

constexpr std::array interior_presets{stone, wood, glass, flesh, brick, plaster, clay, metal, bone};
constexpr std::size_t tile_side = interior_image_size;

const InteriorImages& images_of_interior(Interior interior) {
    static const auto all = [] {
        std::array<InteriorImages, interior_presets.size()> images;
        for (std::size_t i = 0; i < images.size(); ++i) {
            images.at(i) = interior_images(static_cast<Interior>(i));
        }
        return images;
    }();
    return all.at(static_cast<std::size_t>(interior));
}

/// The mean difference between a column of pixels and the next, or between a row and the next.
double step_after_line(const std::vector<std::uint8_t>& image, std::size_t line, bool is_column) {
    const auto byte = [&](std::size_t of_line, std::size_t along, std::size_t channel) {
        return image.at(4 * (is_column ? along * tile_side + of_line : of_line * tile_side + along) + channel);
    };
    double sum = 0;
    for (std::size_t i = 0; i < 3 * tile_side; ++i) {
        sum += std::abs(byte(line, i / 3, i % 3) - byte((line + 1) % tile_side, i / 3, i % 3));
    }
    return sum / (3 * tile_side);
}

double worst_inner_step(const std::vector<std::uint8_t>& image, bool is_column) {
    double worst = 0;
    for (std::size_t line = 0; line + 1 < tile_side; ++line) {
        worst = std::max(worst, step_after_line(image, line, is_column));
    }
    return worst;
}

TEST(InteriorTexture, EachTilesWithNoSeam) {
    for (const auto preset : interior_presets) {
        const InteriorImages& images = images_of_interior(preset().material.interior);
        for (const auto* image : {&images.color, &images.normals}) {
            ASSERT_EQ(image->size(), 4 * tile_side * tile_side);
            EXPECT_LE(step_after_line(*image, tile_side - 1, true), worst_inner_step(*image, true));
            EXPECT_LE(step_after_line(*image, tile_side - 1, false), worst_inner_step(*image, false));
        }
    }
}

TEST(InteriorTexture, NormalsAreOfUnitLengthAndLeanNoWayOnTheWhole) {
    for (const auto preset : interior_presets) {
        const std::vector<std::uint8_t>& normals = images_of_interior(preset().material.interior).normals;
        double worst = 0;
        double sum_x = 0;
        double sum_y = 0;
        for (std::size_t at = 0; at < normals.size(); at += 4) {
            const auto part = [&](std::size_t channel) { return normals[at + channel] / 127.5 - 1; };
            worst = std::max(worst, std::abs(std::hypot(part(0), part(1), part(2)) - 1));
            sum_x += part(0);
            sum_y += part(1);
        }
        EXPECT_LT(worst, 0.02);
        EXPECT_LT(std::hypot(sum_x, sum_y) / (tile_side * tile_side), 0.03);
    }
}

TEST(InteriorTexture, FibresRunAlongU) {
    for (const Interior interior : {Interior::wood, Interior::bone}) {
        const std::vector<std::uint8_t>& color = images_of_interior(interior).color;
        EXPECT_GT(worst_inner_step(color, false), 2 * worst_inner_step(color, true));
    }
}

TEST(InteriorTexture, EachPresetHasItsOwnAndTheyHaveTheSameBitsEverywhere) {
    std::set<std::vector<std::uint8_t>> distinct;
    detail::Digest digest;
    for (const auto preset : interior_presets) {
        const InteriorImages& images = images_of_interior(preset().material.interior);
        distinct.insert(images.normals);
        for (std::size_t i = 0; i < images.color.size(); ++i) {
            digest.add(std::uint32_t{images.color[i]} << 8U | images.normals[i]);
        }
    }
    EXPECT_EQ(distinct.size(), interior_presets.size());
    EXPECT_EQ(digest.value(), 0xB5575D7B8BD3D826U);
}

TEST(InteriorTexture, TheLookHasTheMaterialsColourAndWhatBleedsIsWet) {
    Material material{.interior_color = {0.1F, 0.2F, 0.3F}, .interior = Interior::plaster};
    EXPECT_EQ(interior_look(material).color, material.interior_color);
    EXPECT_GT(interior_look(material).roughness, 0.8F);
    material.bleeds = true;
    EXPECT_LT(interior_look(material).roughness, 0.3F);
    EXPECT_GT(interior_look(metal().material).metalness, 0.5F);
}

TEST(InteriorTexture, OneThatIsUnknownIsRefused) {
    EXPECT_FALSE(detail::validate(Material{.interior = static_cast<Interior>(interior_presets.size())}));
}

TEST(InteriorTexture, APresetIsKnownWhicheverOfItsFiguresWereChanged) {
    for (const auto preset : interior_presets) {
        for (unsigned changed = 0; changed < 7; ++changed) {
            Material material = preset().material;
            material.interior = Interior::stone;
            if ((changed & 1U) != 0) material.density += 1;
            if ((changed & 2U) != 0) material.stiffness *= 1.01F;
            if ((changed & 4U) != 0) material.interior_color = {};
            EXPECT_EQ(guess_interior(material), preset().material.interior) << changed;
        }
    }
    EXPECT_EQ(guess_interior({.density = 1, .interior_color = {}, .stiffness = 1}), Interior::stone);
}

}  // namespace
}  // namespace sunder::test
