// Programs that were built, or written, before materials had strengths or before there were structures.
#include "c_api/support.hpp"

namespace sunder::test {
namespace {

using COldStructs = CTwins;

constexpr std::uint32_t old_material_size = 44;
constexpr std::uint32_t old_hit_size = 56;
// On a 64-bit machine these two ended in padding.
constexpr std::uint32_t old_options_size = sizeof(void*) == 8 ? 136 : 108;
constexpr std::uint32_t old_outcome_size = sizeof(void*) == 8 ? 48 : 36;
// So did these three, just before structures.
constexpr std::uint32_t later_options_size = sizeof(void*) == 8 ? 144 : 116;
constexpr std::uint32_t later_outcome_size = sizeof(void*) == 8 ? 64 : 52;
constexpr std::uint32_t later_fragment_size = 128;
// This one had its strengths and a style by then, but no interior.
constexpr std::uint32_t later_material_size = 128;

constexpr unsigned char junk = 0xFF;

/// A struct of an old size, in memory that is otherwise junk. As a float, that is a NaN, which every call refuses.
template <class T>
T shortened(std::uint32_t size) {
    T record;
    std::memset(&record, junk, sizeof record);
    record.size = size;
    return record;
}

template <class T>
void expect_junk_past(std::uint32_t size, const T& record) {
    EXPECT_EQ(record.size, size);
    const auto rest = std::span(reinterpret_cast<const unsigned char*>(&record), sizeof record).subspan(size);
    EXPECT_THAT(std::vector(rest.begin(), rest.end()), testing::Each(junk));
}

sunder_material old_material(sunder_preset preset) {
    auto material = shortened<sunder_material>(old_material_size);
    ok(sunder_material_defaults(preset, &material));
    expect_junk_past(old_material_size, material);
    return material;
}

sunder_bake_options old_options(sunder_preset preset) {
    auto options = shortened<sunder_bake_options>(old_options_size);
    ok(sunder_bake_options_defaults(preset, &options));
    expect_junk_past(old_options_size, options);
    options.padding = SUNDER_NONE;
    return options;
}

BakeOptions with_relief_for_roughness(BakeOptions options) {
    options.relief += options.roughness / 2;
    options.roughness = 0;
    return options;
}

/// What a bake makes of a part's material, less the style that it adds.
Material baked_material(const sunder_material& given) {
    const Shape cube = box();
    sunder_part part = c_part(cube);
    part.material = &given;
    Material material = from_c(got<sunder_material>(sunder_asset_material, c_bake(part).get(), 0));
    material.style.reset();
    return material;
}

TEST_F(COldStructs, EachPresetKeepsItsStrengths) {
    const Shape cube = box();
    std::vector<BakeOptions> presets = all_presets();
    for (sunder_preset preset = 0; preset < presets.size(); ++preset) {
        presets[preset] = with_relief_for_roughness(presets[preset]);
        const sunder_bake_options options = old_options(preset);
        const auto baked = c_bake(c_part(cube), &options);
        EXPECT_EQ(c_digest(baked), bake_shape(cube, presets[preset]).digest());
        EXPECT_EQ(from_c(got<sunder_material>(sunder_asset_material, baked.get(), 0)), material_of(presets[preset]));
        EXPECT_EQ(baked_material(old_material(preset)), presets[preset].material);
    }
}

TEST_F(COldStructs, TheMaterialOfTheDefaultsCanBeCopiedChangedAndPassedBack) {
    auto copy = shortened<sunder_material>(0);
    std::memcpy(&copy, old_options(SUNDER_PRESET_WOOD).material, old_material_size);
    EXPECT_EQ(copy.size, old_material_size);
    copy.grain_axis = {0, 1, 0};

    Material expected = wood().material;
    expected.grain_axis = {0, 1, 0};
    EXPECT_EQ(baked_material(copy), expected);
}

TEST_F(COldStructs, AMaterialThatIsLikeNoPresetHasStonesStrengths) {
    sunder_material material = old_material(SUNDER_PRESET_GLASS);
    material.toughness = 7;
    EXPECT_EQ(
        baked_material(material),
        (Material{.density = material.density, .toughness = 7, .interior_color = from_c(material.interior_color)}));
}

TEST_F(COldStructs, AMaterialThatWasFilledByHandStillWorksOnceItIsCompiledAgain) {
    auto material = sized<sunder_material>();
    material.density = 10;
    material.toughness = 2;
    EXPECT_EQ(baked_material(material), (Material{.density = 10, .toughness = 2, .interior_color = {}}));
}

TEST_F(COldStructs, NothingIsWrittenPastThem) {
    const sunder_vec3 from{0.3F, 0.3F, 1};
    const sunder_vec3 to{0.3F, 0.3F, -1};
    auto hit = shortened<sunder_hit>(old_hit_size);
    ok(sunder_body_cast_ray(c_body.get(), 0, &from, &to, &hit));
    EXPECT_FLOAT_EQ(hit.point.z, 0.5F);
    expect_junk_past(old_hit_size, hit);

    auto material = shortened<sunder_material>(old_material_size);
    ok(sunder_body_material(c_body.get(), hit.fragment, &material));
    EXPECT_EQ(material.bleeds, 1U);
    expect_junk_past(old_material_size, material);

    shoot_both();
    auto data = shortened<sunder_outcome_data>(old_outcome_size);
    ok(sunder_outcome_read(c_outcome.get(), &data));
    EXPECT_EQ(data.channel_count, 1U);
    expect_junk_past(old_outcome_size, data);
}

TEST_F(COldStructs, OptionsFromBeforeStructuresHaveTheDefaultMarginAndGravity) {
    auto options = shortened<sunder_bake_options>(later_options_size);
    ok(sunder_bake_options_defaults(SUNDER_PRESET_WOOD, &options));
    expect_junk_past(later_options_size, options);
    EXPECT_EQ(options.material->size, later_material_size);
    options.padding2 = SUNDER_NONE;
    const Shape cube = box();
    EXPECT_EQ(c_digest(c_bake(c_part(cube), &options)), bake_shape(cube, with_relief_for_roughness(wood())).digest());
}

TEST_F(COldStructs, FragmentsAndOutcomesFromBeforeStructuresAreFilledToTheirOwnEnds) {
    std::array<sunder_fragment, 2> room{shortened<sunder_fragment>(later_fragment_size), shortened<sunder_fragment>(0)};
    std::uint32_t count = 0;
    ok(sunder_asset_fragments(c_asset.get(), room.data(), 2, &count));
    auto second = shortened<sunder_fragment>(0);
    std::memcpy(&second, reinterpret_cast<const std::byte*>(room.data()) + later_fragment_size, sizeof second);
    EXPECT_EQ(second.id, 1U);
    expect_junk_past(later_fragment_size, second);

    ok(sunder_body_settle(c_body.get(), nullptr, c_outcome.get()));
    auto data = shortened<sunder_outcome_data>(later_outcome_size);
    ok(sunder_outcome_read(c_outcome.get(), &data));
    EXPECT_EQ(data.depth, 0);
    expect_junk_past(later_outcome_size, data);
}

}  // namespace
}  // namespace sunder::test
