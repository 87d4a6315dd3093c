// Each part has a material of its own, with its own pattern, piece size, look and strengths.
#include "checks/dice.hpp"
#include "core/targets.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace sunder::test {
namespace {

std::size_t leaf_count_of(const Asset& asset, std::uint64_t tag) {
    return static_cast<std::size_t>(std::ranges::count(leaves_of(asset), tag, &Fragment::tag));
}

/// Each fragment must be drawn of its own part alone.
void expect_one_material_each(const Asset& asset) {
    for (const Fragment& leaf : leaves_of(asset)) {
        for (const VertexSource& source : mesh_of(asset, leaf.id, {.sources = true}).sources) {
            ASSERT_EQ(source.tag, leaf.tag);
        }
    }
    EXPECT_EQ(island_count(asset.finest()), 1U);
}

TEST(Presets, HaveTheFiguresOfTheManual) {
    // Density, stiffness, tension, compression, hardness and fracture energy.
    const std::vector<std::array<float, 6>> figures{
        {2400, 30e9F, 3e6F, 30e6F, 1.7e9F, 100},    {1900, 5e9F, 0.4e6F, 10e6F, 0.8e9F, 20},
        {800, 2e9F, 1e6F, 4e6F, 0.1e9F, 20},        {600, 10e9F, 40e6F, 35e6F, 0.2e9F, 10'000},
        {2500, 70e9F, 45e6F, 500e6F, 1e9F, 8},      {2000, 30e9F, 10e6F, 100e6F, 0.8e9F, 30},
        {7850, 200e9F, 250e6F, 250e6F, 9e9F, 1e5F}, {1050, 1e6F, 0.5e6F, 1e6F, 0.15e9F, 2500},
        {1900, 17e9F, 100e6F, 170e6F, 0.6e9F, 2000}};
    for (std::size_t i = 0; i < all_presets.size(); ++i) {
        const Material own = all_presets[i]().material;
        EXPECT_THAT(figures[i], testing::ElementsAre(own.density, own.stiffness, own.tension, own.compression,
                                                     own.hardness, own.fracture_energy));
        EXPECT_EQ(shear_strength(own), 1.5F * own.tension);
    }
    EXPECT_EQ(wood().material.tension_across, 3e6F);
    EXPECT_EQ(wood().material.fracture_energy_across, 300);
    EXPECT_EQ(shear_strength({.shear = 7}), 7);
    EXPECT_EQ(Material{}, stone().material);
}

TEST(Materials, AsOptionsOrAsAPartsOwnBakeTheSameAsset) {
    const Shape shape = torus(0.3F);
    for (const auto preset : all_presets) {
        EXPECT_EQ(full_digest(bake_shape(shape, preset())),
                  full_digest(bake_together({{shape, material_of(preset())}})));
    }
}

TEST(Materials, AreNeverInOneFragment) {
    expect_one_material_each(bake_window());
    // This pane shares its corners with the opening.
    const Shape wall = blocks({{"###", "#.#", "###"}});
    const Asset plugged = bake_together({{wall, {}}, {box({1.5F, 1.5F, 0.5F}), material_of(glass())}}, {.pieces = 12});
    expect_one_material_each(plugged);
    EXPECT_NEAR(must(Body(plugged).mass(IslandId{0})).mass, 8 * 2400 + 2500, 1);

    for (std::uint32_t seed = 0; seed < 24; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        std::vector<std::pair<Shape, Material>> things;
        for (std::uint32_t i = 0; i < 3; ++i) {
            BakeOptions options = all_presets[(seed + i) % all_presets.size()]();
            options.roughness = 0;
            options.pattern = dice.one_in(3) ? Pattern::voronoi : Pattern::planes;
            things.emplace_back(random_clean_shape(dice.seed()).moved(dice.direction()), material_of(options));
        }
        BakeOptions options{.pieces = 1 + dice.below(30), .seed = seed};
        if (seed % 6 == 5)
            options.cells = {Cell::from_box({-20, 0, 0}, {20, 40, 40}), Cell::from_box({20, 0, 0}, {20, 40, 40})};
        const Asset asset = bake_together(things, options);
        expect_one_material_each(asset);
        EXPECT_EQ(find_fault(asset), "");
    }
}

TEST(Materials, OnStretchesOfOneSurfaceLeaveItClosed) {
    Shape top = box();
    Shape bottom = box();
    top.indices.resize(30);
    bottom.indices.erase(bottom.indices.begin(), bottom.indices.begin() + 30);
    const Asset asset = bake_together({{top, material_of(wood())}, {bottom, material_of(metal())}});
    EXPECT_EQ(asset.report().shells, 1U);
    EXPECT_NEAR(must(Body(asset).mass(IslandId{0})).mass, 600, 0.01);
}

TEST(Materials, HaveTheirOwnPatternCountAndLook) {
    Material pane = material_of(glass());
    pane.style = {.pattern = Pattern::voronoi, .pieces = 20};
    const Asset asset = bake_window(pane);
    EXPECT_EQ(leaf_count_of(asset, 1), 20U);
    EXPECT_THAT(leaf_count_of(asset, 0), testing::AllOf(testing::Ge(32U), testing::Le(40U)));
    for (const Fragment& leaf : leaves_of(asset)) {
        const double drawn = must(audit(mesh_of(asset, leaf.id))).volume;
        if (leaf.tag == 1) {
            EXPECT_EQ(leaf.depth, 1U);
            EXPECT_NEAR(drawn, leaf.volume, 1e-4 * leaf.volume);
        } else {
            EXPECT_GT(std::abs(drawn - leaf.volume), 1e-4 * leaf.volume) << "stone has relief";
        }
    }

    pane.style = {.piece_size = 0.2F};
    EXPECT_EQ(leaf_count_of(bake_window(pane), 1), 25U);
    EXPECT_EQ(leaves_of(bake_shape(box(), {.piece_size = 0.25F})).size(), 64U);
    EXPECT_EQ(bake(box().part(), {.piece_size = 1e-4F}).error().code, ErrorCode::limit_exceeded);
}

TEST(Materials, WhereTheyOverlapCountTheInnerOneForMass) {
    const Shape limb = box({}, {0.06F, 0.2F, 0.06F});
    const Shape shaft = box({}, {0.02F, 0.15F, 0.02F});
    const Asset asset = bake_together({{limb, material_of(flesh())}, {shaft, material_of(bone())}}, {.pieces = 16});
    expect_one_material_each(asset);
    const Body body(asset);
    const double mass = 1050 * (limb.volume() - shaft.volume()) + 1900 * shaft.volume();
    EXPECT_NEAR(must(body.mass(body.standing())).mass, mass, 0.005 * mass);
    EXPECT_NEAR(volume_of(body, body.standing()), limb.volume(), 0.005 * limb.volume());
}

TEST(Materials, AreBondedAsStronglyAsTheWeaker) {
    const Body body(bake_window());
    std::size_t count = 0;
    for (const LiveBond& bond : bonds_of(body)) {
        if (must(body.fragment(bond.a)).tag == must(body.fragment(bond.b)).tag) continue;
        ++count;
        EXPECT_FLOAT_EQ(bond.health, bond.area * glass().material.toughness);
    }
    EXPECT_GT(count, 3U);
}

TEST(Materials, ComeBackFromAStoredAsset) {
    const Asset asset = bake_window();
    std::vector<std::byte> bytes;
    must(asset.save(bytes));
    const Asset loaded = must(Asset::load(bytes));
    EXPECT_EQ(full_digest(loaded), full_digest(asset));
    for (const Fragment& fragment : loaded.fragments()) {
        EXPECT_EQ(fragment.material, material_of(fragment.tag == 0 ? stone() : glass()));
    }
}

TEST(Materials, WithAFigureOutOfRangeAreRefusedByName) {
    const std::vector<std::pair<const char*, float Material::*>> fields{
        {"stiffness", &Material::stiffness},
        {"tension", &Material::tension},
        {"compression", &Material::compression},
        {"shear", &Material::shear},
        {"hardness", &Material::hardness},
        {"fracture_energy", &Material::fracture_energy},
        {"tension_across", &Material::tension_across},
        {"fracture_energy_across", &Material::fracture_energy_across}};
    const Shape shape = box();
    for (const auto& [name, field] : fields) {
        for (const float bad : {-1.0F, 1e-4F, 1e16F, std::numeric_limits<float>::infinity(), std::nanf("")}) {
            Material material;
            material.*field = bad;
            EXPECT_THAT(bake(shape.part(), {.material = material}).error().message, testing::StartsWith(name));
            Part part = shape.part();
            part.material = material;
            EXPECT_THAT(bake(part).error().message, testing::HasSubstr(name));
        }
    }
    EXPECT_THAT(bake(shape.part(), {.material = {.style = Style{.relief = 2}}}).error().message,
                testing::StartsWith("relief"));
}

TEST(Hits, NameTheirPartMaterialTriangleAndUv) {
    const Shape first = box({-2, 0, 0});
    const Shape second = ball(12, 0.1F);
    std::vector<Vec2> uvs;
    uvs.reserve(second.positions.size());
    for (const Vec3 position : second.positions) {
        uvs.push_back({position.x + 3, 2 * position.y});
    }
    std::array parts{first.part(), second.part()};
    parts[1].uv_sets = {uvs};
    parts[1].material = material_of(clay());
    parts[1].tag = 77;
    Body body(must(bake(parts)));
    Dice dice(1);
    std::optional<Hit> hit;
    for (int i = 0; i < 40; ++i) {
        const float x = dice.share() - 0.5F;
        const float y = dice.share() - 0.5F;
        must(body.cast_ray(body.standing(), {x, y, 3}, {x, y, 0}, hit));
        const Hit found = hit.value_or(Hit{});
        ASSERT_EQ(found.source.part, 1U);
        EXPECT_EQ(found.source.tag, 77U);
        EXPECT_EQ(found.material, material_of(clay()));
        EXPECT_NEAR(found.uv.x, x + 3, 1e-4);
        EXPECT_NEAR(found.uv.y, 2 * y, 1e-4);
        const auto corner = [&](std::size_t k) {
            return second.positions[second.indices.at(3 * std::size_t{found.source.triangle} + k)];
        };
        const Vec3 weights = found.source.weights;
        EXPECT_NEAR(corner(0).x * weights.x + corner(1).x * weights.y + corner(2).x * weights.z, x, 1e-4);
    }

    Outcome outcome;
    must(body.cut(body.standing(), Bore{{0, 0, 3}, {0, 0, 0.5F}, 0.05F}, outcome));
    must(body.cast_ray(body.standing(), {0, 0, 3}, {}, hit));
    EXPECT_EQ(hit.value_or(Hit{}).source.part, 1U);
    EXPECT_EQ(hit.value_or(Hit{}).source.triangle, VertexSource::none);
}

}  // namespace
}  // namespace sunder::test
