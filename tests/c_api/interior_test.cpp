// The textures of cut faces, as C++ gives them.
#include "c_api/support.hpp"

namespace sunder::test {
namespace {

TEST(CInterior, TheLookAndTheImagesAreThoseOfCpp) {
    const auto material = got<sunder_material>(sunder_material_defaults, SUNDER_PRESET_METAL);
    const auto look = got<sunder_interior_look>(sunder_interior_look_of, &material);
    const InteriorLook expected = interior_look(metal().material);
    EXPECT_EQ(std::tuple(from_c(look.color), look.tile_size, look.roughness, look.metalness),
              std::tuple(expected.color, expected.tile_size, expected.roughness, expected.metalness));

    InteriorImages images = interior_images(Interior::metal);
    images.color.insert(images.color.end(), images.normals.begin(), images.normals.end());
    std::vector<std::uint8_t> bytes(images.color.size());
    std::uint32_t count = 0;
    ok(sunder_interior_images(material.interior, bytes.data(), static_cast<std::uint32_t>(bytes.size()), &count));
    EXPECT_EQ(count, bytes.size());
    EXPECT_TRUE(bytes == images.color);
    EXPECT_NE(sunder_interior_images(SUNDER_INTERIOR_BONE + 1, nullptr, 0, &count), SUNDER_OK);
}

TEST(CInterior, AMaterialWithAStyleFromBeforeInteriorsHasThatOfItsPreset) {
    auto material = got<sunder_material>(sunder_material_defaults, SUNDER_PRESET_BONE);
    material.size = offsetof(sunder_material, roughness);
    material.has_style = 1;
    material.interior = SUNDER_INTERIOR_GLASS;
    const Shape cube = box();
    sunder_part part = c_part(cube);
    part.material = &material;
    EXPECT_EQ(got<sunder_material>(sunder_asset_material, c_bake(part).get(), 0).interior, SUNDER_INTERIOR_BONE);
}

TEST(CInterior, OptionsFromBeforeInteriorsPointToAMaterialOfThatTime) {
    auto options = sized<sunder_bake_options>();
    options.size = offsetof(sunder_bake_options, roughness);
    ok(sunder_bake_options_defaults(SUNDER_PRESET_CLAY, &options));
    EXPECT_EQ(options.material->size, 128U);
    const Shape cube = box();
    const auto baked = c_bake(c_part(cube), &options);
    EXPECT_EQ(got<sunder_material>(sunder_asset_material, baked.get(), 0).interior, SUNDER_INTERIOR_CLAY);
}

}  // namespace
}  // namespace sunder::test
