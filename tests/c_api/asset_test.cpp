// Bakes, assets and modes through the C API give what they give in C++.
#include "c_api/support.hpp"

#include <new>

namespace sunder::test {
namespace {

using CAsset = CTwins;

TEST(CBake, EachPresetBakesAsInCpp) {
    const Shape shape = torus(0.3F);
    const std::vector<BakeOptions> presets = all_presets();
    for (sunder_preset preset = 0; preset < presets.size(); ++preset) {
        const auto options = got<sunder_bake_options>(sunder_bake_options_defaults, preset);
        EXPECT_EQ(c_digest(c_bake(c_part(shape), &options)), bake_shape(shape, presets[preset]).digest());
    }
    EXPECT_EQ(c_digest(c_bake(c_part(shape))), bake_shape(shape).digest());
}

TEST_F(CAsset, TakesInterleavedChannelsAndEveryListOfTheOptions) {
    struct Vertex {
        Vec3 position;
        Vec2 uv;
        Vec4 color{1, 0, 0, 1};
        Joints joints{1};
        Vec4 weights{1};
    };
    const Shape cube = box();
    std::vector<Vertex> vertices;
    vertices.reserve(cube.positions.size());
    for (const Vec3 corner : cube.positions) {
        vertices.push_back({corner, {corner.x, corner.y}});
    }
    const std::vector<std::uint16_t> indices(cube.indices.begin(), cube.indices.end());
    const sunder_matrix doubled{{2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1}};
    const sunder_view uvs{&vertices[0].uv, sizeof(Vertex)};
    const sunder_view colors{&vertices[0].color, sizeof(Vertex)};
    const auto glassy = got<sunder_material>(sunder_material_defaults, SUNDER_PRESET_GLASS);

    sunder_part part = c_part(cube);
    part.positions = {vertices.data(), sizeof(Vertex)};
    part.indices = {indices.data(), 36, 2};
    part.joints = {&vertices[0].joints, sizeof(Vertex)};
    part.weights = {&vertices[0].weights, sizeof(Vertex)};
    part.uv_sets = &uvs;
    part.color_sets = &colors;
    part.uv_set_count = part.color_set_count = 1;
    part.transform = &doubled;
    part.material = &glassy;
    part.tag = 1ULL << 40U;

    const Shape outline = cube.scaled({2, 2, 2});
    auto cell = sized<sunder_cell>();
    cell.points = reinterpret_cast<const sunder_vec3*>(outline.positions.data());
    cell.point_count = 8;
    const sunder_cut bore = c_bore({0, 0, 2}, {0, 0, -2}, 0.1F);
    const sunder_anchor anchor{sizeof(sunder_anchor), {-1, -1, -1}, {1, -0.9F, 1}};
    const std::array<std::uint16_t, 2> parents{SUNDER_NO_JOINT, 0};
    auto options = got<sunder_bake_options>(sunder_bake_options_defaults, SUNDER_PRESET_NONE);
    options.cells = &cell;
    options.bores = &bore;
    options.anchors = &anchor;
    options.joint_parents = parents.data();
    options.cell_count = options.bore_count = options.anchor_count = 1;
    options.joint_count = 2;
    const auto baked = c_bake(part, &options);

    const Asset expected = must(bake({.positions = {vertices.data(), 8, sizeof(Vertex)},
                                      .indices = indices,
                                      .uv_sets = {{uvs.first, 8, sizeof(Vertex)}},
                                      .color_sets = {{colors.first, 8, sizeof(Vertex)}},
                                      .joints = {part.joints.first, 8, sizeof(Vertex)},
                                      .weights = {part.weights.first, 8, sizeof(Vertex)},
                                      .transform = std::bit_cast<Matrix>(doubled),
                                      .material = glass().material,
                                      .tag = part.tag},
                                     {.cells = {Cell::from_points(outline.positions)},
                                      .bores = {{{0, 0, 2}, {0, 0, -2}, 0.1F}},
                                      .anchors = {{{-1, -1, -1}, {1, -0.9F, 1}}},
                                      .joint_parents = {no_joint, 0}}));
    std::vector<std::byte> stored;
    must(expected.save(stored));
    ok(sunder_asset_save(baked.get(), nullptr, 0, bytes.get()));
    EXPECT_TRUE(same_bytes(contents(bytes.get()), stored));

    ok(sunder_asset_ejecta(baked.get(), c_outcome.get()));
    EXPECT_EQ(listed<sunder_plug>(sunder_outcome_ejecta, c_outcome.get()).at(0).tag, part.tag);
}

TEST(CBake, NamesWhatIsWrongWithAPart) {
    const Shape cube = box();
    sunder_part part = c_part(cube);
    sunder_asset* asset = nullptr;
    part.indices.width = 0;
    EXPECT_EQ(sunder_bake(&part, 1, nullptr, nullptr, &asset), SUNDER_INVALID_INPUT);
    EXPECT_STREQ(sunder_last_error(), "indices.width is 0; an index takes 2 or 4 bytes");

    part = c_part(cube);
    part.positions.stride = 3;
    EXPECT_EQ(sunder_bake(&part, 1, nullptr, nullptr, &asset), SUNDER_INVALID_INPUT);
    EXPECT_STREQ(sunder_last_error(), "the stride of positions is 3 bytes, but an element takes 12");

    part = c_part(cube);
    part.vertex_count = 7;
    part.name = "crate";
    EXPECT_EQ(sunder_bake(&part, 1, nullptr, nullptr, &asset), SUNDER_INVALID_INPUT);
    EXPECT_THAT(sunder_last_error(), testing::HasSubstr("crate"));
}

TEST(CBake, UsesTheGamesThreadsAndMemoryAndGivesItAllBack) {
    std::size_t held = 0;
    std::size_t jobs = 0;
    const sunder_allocator allocator = counting_allocator(held);
    auto services = sized<sunder_services>();
    services.allocator = &allocator;
    services.context = &jobs;
    services.parallel_for = [](void* context, std::size_t count, sunder_task task, void* job) {
        ++*static_cast<std::size_t*>(context);
        while (count > 0)
            task(job, --count);
    };

    const Shape shape = torus(0.3F);
    auto asset = c_bake(c_part(shape), nullptr, &services);
    EXPECT_EQ(c_digest(asset), bake_shape(shape).digest());
    EXPECT_GT(jobs, 0U);
    auto body = made(sunder_body_destroy, sunder_body_create, asset.get(), nullptr);
    asset.reset();
    EXPECT_GT(held, 0U);
    body.reset();
    EXPECT_EQ(held, 0U);
}

TEST(CBake, ReportsProgressAndCanBeCancelled) {
    const auto progress = made(sunder_progress_destroy, sunder_progress_create);
    auto services = sized<sunder_services>();
    services.threads = 2;
    services.progress = progress.get();
    const Shape shape = torus(0.3F);
    const sunder_part part = c_part(shape);
    EXPECT_EQ(c_digest(c_bake(part, nullptr, &services)), bake_shape(shape).digest());
    EXPECT_EQ(got<float>(sunder_progress_read, progress.get()), 1);

    ok(sunder_progress_cancel(progress.get()));
    sunder_asset* asset = nullptr;
    EXPECT_EQ(sunder_bake(&part, 1, nullptr, &services, &asset), SUNDER_CANCELED);
}

TEST_F(CAsset, GivesItsFragmentsBondsAndGeometry) {
    const auto ids = listed<sunder_fragment_id>(sunder_asset_frontier, c_asset.get(), 8);
    const auto bonds = listed<sunder_bond>(sunder_asset_bonds, c_asset.get(), 8);
    const Frontier frontier = asset.frontier(8);
    EXPECT_TRUE(same_bytes(ids, frontier.fragments));
    ASSERT_EQ(bonds.size(), frontier.bonds.size());
    EXPECT_EQ(from_c(bonds.back().normal), frontier.bonds.back().normal);
    std::vector<std::uint32_t> groups(ids.size());
    ok(sunder_find_islands(ids.data(), ids.size(), bonds.data(), 1, groups.data()));
    EXPECT_EQ(std::set(groups.begin(), groups.end()).size(), ids.size() - 1);

    const FragmentId id{ids[3]};
    const auto fragment = listed<sunder_fragment>(sunder_asset_fragments, c_asset.get()).at(ids[3]);
    EXPECT_EQ(fragment.mass.inertia[4], asset.fragment(id)->mass.inertia[4]);
    EXPECT_EQ(fragment.island, SUNDER_NONE);
    EXPECT_EQ(got<sunder_material>(sunder_asset_material, c_asset.get(), ids[3]).bleeds, 1U);

    const sunder_mesh_options options{sizeof(sunder_mesh_options), SUNDER_FORM_SEATED, 1, 0};
    const Mesh seated = mesh_of(asset, id, {.form = Form::seated, .sources = true});
    ok(sunder_asset_mesh(c_asset.get(), ids[3], &options, mesh.get()));
    expect_mesh(seated);
    EXPECT_EQ(listed<sunder_vertex_source>(sunder_mesh_sources, mesh.get()).at(1).triangle, seated.sources[1].triangle);
    EXPECT_EQ(got<sunder_mesh_audit>(sunder_audit_mesh, mesh.get()).closed, 1U);

    std::vector<Hull> compound;
    must(asset.compound(id, compound));
    ok(sunder_asset_compound(c_asset.get(), ids[3], hulls.get()));
    expect_hulls(compound);
    ok(sunder_asset_collider(c_asset.get(), ids[3], hulls.get()));
    expect_hulls({collider_of(asset, id)});
    ok(sunder_asset_cell(c_asset.get(), ids[3], hulls.get()));
    expect_hulls({cell_of(asset, id)});
    EXPECT_EQ(listed<sunder_hull_audit>(sunder_audit_hulls, hulls.get()).at(0).sphere, 1U);

    EXPECT_EQ(got<sunder_bake_report>(sunder_asset_report, c_asset.get()).triangles, 12U);
    EXPECT_EQ(listed<sunder_repair>(sunder_asset_repairs, c_asset.get()).at(0).kind, SUNDER_REPAIR_MADE_NORMALS);
}

TEST_F(CAsset, KeepsItsAttachment) {
    ok(sunder_asset_save(c_asset.get(), "mine", 4, bytes.get()));
    const auto stored = contents(bytes.get());
    const auto loaded = made(sunder_asset_destroy, sunder_asset_load, stored.data(), stored.size(), nullptr);
    const std::uint8_t* data = nullptr;
    std::uint32_t count = 0;
    ok(sunder_asset_attachment(loaded.get(), &data, &count));
    EXPECT_EQ(std::string(data, data + count), "mine");
}

TEST_F(CAsset, HasModesOnlyOnceTheyAreBaked) {
    const auto plain = c_twin(bake_shape(box(), flesh()));
    EXPECT_EQ(made(sunder_modes_destroy, sunder_asset_modes, plain.get()), nullptr);

    const auto with_modes = made(sunder_asset_destroy, sunder_bake_modes, plain.get(), nullptr, nullptr);
    const auto modes = made(sunder_modes_destroy, sunder_asset_modes, with_modes.get());
    const sunder_mode first = listed<sunder_mode>(sunder_modes_read, modes.get()).at(0);
    EXPECT_TRUE(same_bytes(first.drive, first.cell_count, asset.modes()->modes[0].drive));
    EXPECT_TRUE(same_bytes(listed<sunder_fragment_id>(sunder_asset_mode_cells, with_modes.get()), asset.mode_cells()));
}

TEST(CModes, AChainPartsAtItsWeakLink) {
    const std::array<float, 4> masses{1, 1, 1, 1};
    constexpr std::uint32_t size = sizeof(sunder_cell_face);
    const std::array<sunder_cell_face, 3> faces{{{size, 0, 1, 1}, {0, 1, 2, 0.01F}, {0, 2, 3, 1}}};
    const auto modes =
        made(sunder_modes_destroy, sunder_find_modes, masses.data(), 4, faces.data(), 3, nullptr, nullptr);
    EXPECT_EQ(listed<sunder_cell_face>(sunder_modes_faces, modes.get()).at(1).area, 0.01F);

    const auto impulse = got<float>(sunder_modes_least_impulse, modes.get(), 0, 2);
    EXPECT_THAT(listed<std::uint32_t>(sunder_modes_partition, modes.get(), 0, impulse),
                testing::ElementsAre(0, 0, 1, 1));
    const auto response = listed<float>(sunder_modes_respond, modes.get(), 0, impulse);
    EXPECT_GT(response.at(1), response.at(2));
}

}  // namespace
}  // namespace sunder::test
