// Materials, their styles and their presets through the C API.
#include "c_api/support.hpp"

#include <limits>

namespace sunder::test {
namespace {

using testing::HasSubstr;

void expect_refused(const sunder_material& material, const char* cause) {
    const Shape cube = box();
    sunder_part part = c_part(cube);
    part.material = &material;
    sunder_asset* asset = nullptr;
    EXPECT_THAT(sunder_bake(&part, 1, nullptr, nullptr, &asset),
                testing::AnyOf(SUNDER_INVALID_INPUT, SUNDER_INVALID_OPTION));
    EXPECT_THAT(sunder_last_error(), HasSubstr(cause));
}

TEST(CMaterial, EachPresetGivesItsMaterialWithOrWithoutItsStyle) {
    const std::vector<BakeOptions> presets = all_presets();
    for (sunder_preset preset = 0; preset < presets.size(); ++preset) {
        const auto options = got<sunder_bake_options>(sunder_bake_options_defaults, preset);
        EXPECT_EQ(options.material->size, sizeof(sunder_material));
        EXPECT_EQ(from_c(*options.material), presets[preset].material);
        EXPECT_EQ(from_c(got<sunder_material>(sunder_material_defaults, preset)), presets[preset].material);
        EXPECT_EQ(from_c(got<sunder_material>(sunder_material_of, &options)), material_of(presets[preset]));
    }
    EXPECT_EQ(from_c(got<sunder_material>(sunder_material_of, nullptr)), material_of({}));

    auto material = sized<sunder_material>();
    EXPECT_EQ(sunder_material_defaults(presets.size(), &material), SUNDER_INVALID_INPUT);
    EXPECT_STREQ(sunder_last_error(), "10 is no preset");
}

TEST(CMaterial, EveryFieldOfAPartsMaterialGoesInAndComesOut) {
    const sunder_material given{.size = sizeof(sunder_material),
                                .density = 900,
                                .toughness = 3,
                                .grain = 0.3F,
                                .grain_axis = {0, 1, 0},
                                .interior_color = {0.1F, 0.2F, 0.3F},
                                .bleeds = 1,
                                .stiffness = 1e9F,
                                .tension = 2e6F,
                                .compression = 3e7F,
                                .shear = 4e6F,
                                .hardness = 5e8F,
                                .fracture_energy = 600,
                                .tension_across = 7e5F,
                                .fracture_energy_across = 80,
                                .bullet_hole = SUNDER_BULLET_HOLE_TORN,
                                .has_style = 1,
                                .pattern = SUNDER_PATTERN_VORONOI,
                                .pieces = 5,
                                .piece_size = 0.6F,
                                .plane_jitter = 0.11F,
                                .size_spread = 0.22F,
                                .weak_axis = 0.33F,
                                .sharpness = 0.44F,
                                .thickness = 0.02F,
                                .relief = 0.55F,
                                .soften = 0.66F,
                                .ejecta_soften = 0.77F,
                                .roughness = 0.88F,
                                .hollow = 0.2F,
                                .brick_size = {0.3F, 0.1F, 0.15F},
                                .brick_origin = {0.01F, 0.02F, 0.03F},
                                .interior = SUNDER_INTERIOR_CLAY};
    const std::array<Shape, 2> shapes{box(), box({1, 0, 0})};
    std::array<sunder_part, 2> c_parts{c_part(shapes[0]), c_part(shapes[1])};
    c_parts[1].material = &given;
    c_parts[1].tag = 1;
    const auto baked = made(sunder_asset_destroy, sunder_bake, c_parts.data(), 2, nullptr, nullptr);

    std::array<Part, 2> parts{shapes[0].part(), shapes[1].part()};
    parts[1].material = from_c(given);
    parts[1].tag = 1;
    const Asset expected = must(bake(parts));
    ASSERT_EQ(c_digest(baked), expected.digest());
    for (const Fragment& fragment : expected.fragments()) {
        const auto id = static_cast<sunder_fragment_id>(fragment.id);
        const auto material = got<sunder_material>(sunder_asset_material, baked.get(), id);
        EXPECT_EQ(from_c(material), fragment.material);
        EXPECT_EQ(from_c(material), fragment.tag == 1 ? from_c(given) : material_of({}));
    }
}

TEST(CMaterial, TheSizeOfPiecesCanStandForTheirCount) {
    const Shape cube = box();
    auto options = got<sunder_bake_options>(sunder_bake_options_defaults, SUNDER_PRESET_NONE);
    options.piece_size = 0.5F;
    const std::uint64_t digest = c_digest(c_bake(c_part(cube), &options));
    EXPECT_EQ(digest, bake_shape(cube, {.piece_size = 0.5F}).digest());
    EXPECT_NE(digest, bake_shape(cube).digest());
}

TEST(CMaterial, WhatIsOutOfRangeIsNamed) {
    const auto good = got<sunder_material>(sunder_material_of, nullptr);
    sunder_material bad = good;
    bad.hardness = std::numeric_limits<float>::quiet_NaN();
    expect_refused(bad, "hardness");

    bad = good;
    bad.stiffness = 0;
    expect_refused(bad, "stiffness");

    bad = good;
    bad.piece_size = -1;
    expect_refused(bad, "piece_size");

    bad = good;
    bad.bullet_hole = 5;
    expect_refused(bad, "5 is no kind of bullet hole");

    bad = good;
    bad.pattern = 3;
    expect_refused(bad, "3 is no pattern");
}

}  // namespace
}  // namespace sunder::test
