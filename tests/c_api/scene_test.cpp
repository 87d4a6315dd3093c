// Scenes through the C API, against the same scenes in C++.
#include "c_api/scene_twins.hpp"
#include "checks/structures.hpp"

namespace sunder::test {
namespace {

static_assert(Scene::max_waiting_attacks == SUNDER_MAX_WAITING_ATTACKS && BodyId{SUNDER_NONE} == BodyId::none);
static_assert(SceneEventKind{SUNDER_SCENE_EVENT_STRUCK} == SceneEventKind::struck &&
              SceneEventKind{SUNDER_SCENE_EVENT_BROKE} == SceneEventKind::broke &&
              SceneEventKind{SUNDER_SCENE_EVENT_CREAKED} == SceneEventKind::creaked &&
              SceneEventKind{SUNDER_SCENE_EVENT_CRUMBLED} == SceneEventKind::crumbled);

class CScene : public CSceneTwins {
protected:
    CScene() {
        auto level = sized<sunder_level>();
        level.has_floor = 1;
        auto blood = got<sunder_blood_options>(sunder_blood_options_defaults);
        blood.amount = 3;
        auto marks = got<sunder_decal_options>(sunder_decal_options_defaults);
        marks.lift = 0.01F;

        sunder_scene_options given = streaming();
        given.tick_rate = 20;
        given.max_pieces = 12;
        given.level = &level;
        given.blood = &blood;
        given.marks = &marks;
        start({.tick_rate = 20,
               .rubble = {.max_pieces = 12},
               .streams = true,
               .stream_key = given.stream_key,
               .level = {.floor = SurfacePoint{}},
               .blood = {.amount = 3},
               .marks = {.lift = 0.01F}},
              given);
    }

    static sunder_scene_options streaming() {
        auto options = got<sunder_scene_options>(sunder_scene_options_defaults);
        options.streams = 1;
        options.stream_key = 0x123456789;
        return options;
    }

    Owned<sunder_body> borrow(BodyId id) const {
        return made(sunder_body_destroy, sunder_scene_body, c_scene.get(), recast<sunder_body_id>(id));
    }

    std::vector<std::uint8_t> c_save() const {
        ok(sunder_scene_save(c_scene.get(), bytes.get()));
        return contents(bytes.get());
    }

    void expect_same_save() const {
        std::vector<std::byte> save;
        must(scene.save(save));
        EXPECT_TRUE(same_bytes(c_save(), save));
    }

    Asset crate = bake_block({1, 1, 1}, stone(), 6);
    Owned<sunder_bytes> bytes = made(sunder_bytes_destroy, sunder_bytes_create);
    Owned<sunder_outcome> c_outcome = made(sunder_outcome_destroy, sunder_outcome_create);
};

TEST_F(CScene, TheDefaultsAreTheSame) {
    const auto options = got<sunder_scene_options>(sunder_scene_options_defaults);
    const SceneOptions expected;
    EXPECT_EQ(options.work, expected.work);
    EXPECT_EQ(options.builds_meshes != 0, expected.builds_meshes);
    EXPECT_EQ(from_c(options.gravity), expected.gravity);
    EXPECT_EQ(options.max_pieces, expected.rubble.max_pieces);
    EXPECT_EQ(options.max_fragments, expected.rubble.max_fragments);
    EXPECT_EQ(options.crumb_size, expected.rubble.crumb_size);
    EXPECT_EQ(options.max_fall, expected.rubble.max_fall);
    EXPECT_EQ(got<sunder_place_options>(sunder_place_options_defaults).frontier, SUNDER_FINEST);
    EXPECT_EQ(got<sunder_attack_options>(sunder_attack_options_defaults).only, SUNDER_NONE);
}

TEST_F(CScene, EveryListOfChangesIsTheSame) {
    BakeOptions pane_options = glass();
    pane_options.anchors = {level_ground};
    const BodyId prop = add_both(crate, {});
    const BodyId held = add_both(crate, {10, 0, 0}, true);
    const BodyId pane = add_both(bake_block({2, 2, 0.01F}, pane_options, 8), {20, 0, 0});
    step_both();

    const Matrix moved = placement({10, 0, 1}, 30);
    const auto c_moved = recast<sunder_matrix>(moved);
    const sunder_vec3 at{0.5F, 1, 0};
    const sunder_vec3 impulse{0, 0, 900};
    must(scene.place(held, moved));
    ok(sunder_scene_place(c_scene.get(), 1, &c_moved));
    must(scene.push({prop, IslandId{0}}, from_c(at), from_c(impulse)));
    ok(sunder_scene_push(c_scene.get(), 0, 0, &at, &impulse));
    step_both();

    const IslandMotion flying{{prop, IslandId{0}}, placement({0, 1, 0}, 10), {1, 2, 3}, {0, 1, 0}};
    const Contact truck{.island = {pane, IslandId{0}},
                        .prop = {.id = 77, .mass = 2000, .velocity = {0, 0, -20}},
                        .at = {20, 1, 0.005F},
                        .normal = {0, 0, -1}};
    shoot_both({10, 0.5F, 5}, {10, 0.5F, -5}, 5);
    step_both({.motions = {&flying, 1}, .contacts = {&truck, 1}});
    blast_both({0.4F, 1.9F, 0.4F}, 0.6F, 2e5F);
    for (int tick = 0; tick < 4; ++tick) {
        step_both();
    }

    // The pieces lie still, and the engine keeps them awake.
    std::vector<IslandMotion> lying;
    for (const Island& island : islands_of(*scene.body(prop))) {
        lying.push_back({{prop, island.id}, flying.rest_to_world});
    }
    for (int tick = 0; tick < 40; ++tick) {
        step_both({.motions = lying});
    }

    must(scene.hold(held, false));
    ok(sunder_scene_hold(c_scene.get(), 1, 0));
    must(scene.remove(pane));
    ok(sunder_scene_remove(c_scene.get(), 2));
    step_both();
    expect_same_save();
    for (const auto& [list, count] : compared) {
        EXPECT_GT(count, 0U) << list;
    }
}

TEST_F(CScene, CutsAndBlowsTakeTheirOptions) {
    const BodyId first = add_both(crate, {}, true);
    const BodyId second = add_both(crate, {1.5F, 0, 0}, true);
    const sunder_throw thrown{sizeof thrown, {0, 3, 0}, {0, 0, 1}, 2, 100, 1};
    auto options = got<sunder_attack_options>(sunder_attack_options_defaults);
    options.tag = 8;
    options.only = 0;
    options.thrown = &thrown;
    auto slice = got<sunder_cut>(sunder_cut_defaults, SUNDER_CUT_SLICE);
    slice.at = {0, 0.7F, 0};
    slice.normal = {0, 1, 0};
    ok(sunder_scene_cut(c_scene.get(), &slice, &options));
    must(scene.attack(Slice{{0, 0.7F, 0}, {0, 1, 0}},
                      {.tag = 8, .only = first, .thrown = Throw{{0, 3, 0}, {0, 0, 1}, 2, 100, 1}}));
    step_both();
    EXPECT_EQ(scene.body(first)->island_count(), 2U);

    options = got<sunder_attack_options>(sunder_attack_options_defaults);
    options.ignored = 0;
    options.has_amount = 1;
    options.amount = 1e-3F;
    auto blast = sized<sunder_blow>();
    blast.kind = SUNDER_BLOW_BLAST;
    blast.outer = 9;
    const std::uint64_t before = scene.body(second)->digest();
    ok(sunder_scene_strike(c_scene.get(), &blast, &options));
    must(scene.attack(Blast{{}, 0, 9}, {.ignored = first, .amount = 1e-3F}));
    ok(sunder_scene_remove_island(c_scene.get(), 0, 1));
    must(scene.remove(SceneIsland{first, IslandId{1}}));
    const sunder_vec3 viewer{1, 2, 3};
    ok(sunder_scene_set_viewers(c_scene.get(), &viewer, 1));
    must(scene.set_viewers(std::array{from_c(viewer)}));
    step_both();
    EXPECT_NE(scene.body(second)->digest(), before);
    expect_same_save();
}

TEST_F(CScene, ItAnswersQuestions) {
    add_both(crate, {});
    const sunder_place_options options{sizeof options, 0, {1, 2, 3}, {4, 5, 6}, 0x500000000, 3, 10};
    const auto id = got<sunder_body_id>(sunder_scene_add, c_scene.get(), twin_of(crate), nullptr, &options);
    must(scene.add(crate, identity_matrix, {false, {1, 2, 3}, {4, 5, 6}, 0x500000000, 3, 10}));
    step_both();
    EXPECT_THAT(listed<sunder_body_id>(sunder_scene_bodies, c_scene.get()), testing::ElementsAre(0, 1));
    EXPECT_EQ(got<std::uint64_t>(sunder_scene_tag_of, c_scene.get(), id), options.tag);
    EXPECT_TRUE(is_same_motion(got<sunder_island_motion>(sunder_scene_motion, c_scene.get(), id, 0),
                               must(scene.motion({BodyId{id}, IslandId{0}}))));

    const SceneBatch batch = scene.changes().batches.created.back();
    const auto c_batch = recast<sunder_scene_batch>(batch);
    Mesh mesh;
    must(scene.mesh(batch, mesh));
    const auto c_mesh = made(sunder_mesh_destroy, sunder_mesh_create);
    ok(sunder_scene_mesh(c_scene.get(), &c_batch, nullptr, c_mesh.get()));
    const auto data = got<sunder_mesh_data>(sunder_mesh_read, c_mesh.get());
    EXPECT_TRUE(same_bytes(data.positions, data.vertex_count, mesh.positions));
    EXPECT_EQ(got<std::uint64_t>(sunder_scene_mesh_key, c_scene.get(), &c_batch, nullptr), mesh.key);
    EXPECT_EQ(from_c(got<sunder_vec3>(sunder_scene_mesh_origin, c_scene.get(), &c_batch)), mesh.origin);
}

TEST_F(CScene, APropThatLiesOnAStructureIsALoad) {
    BakeOptions anchored = stone();
    anchored.anchors = {level_ground};
    const BodyId id = add_both(bake_block({1, 1, 1}, anchored, 3), {});
    const Contact rock{
        .island = {id, IslandId{0}}, .prop = {.id = 1, .mass = 500}, .at = {0, 1, 0}, .normal = {0, -1, 0}};
    for (int tick = 0; tick < 20; ++tick) {
        step_both({.contacts = {&rock, 1}});
    }
    const auto loads = listed<sunder_load>(sunder_scene_loads_on, c_scene.get(), 0);
    ASSERT_EQ(loads.size(), 1U);
    EXPECT_EQ(from_c(loads[0].force), scene.loads_on(id)[0].force);
    std::uint32_t count = 0;
    EXPECT_EQ(sunder_scene_loads_on(c_scene.get(), 1, nullptr, 0, &count), SUNDER_UNKNOWN_ID);
}

TEST_F(CScene, ARayHitsOrMisses) {
    const BodyId near = add_both(crate, {});
    add_both(crate, {0, 0, -3});
    const sunder_vec3 from{0.1F, 0.5F, 5};
    const sunder_vec3 to{0.1F, 0.5F, -5};
    std::optional<SceneHit> found;
    must(scene.cast_ray(from_c(from), from_c(to), found, near));
    const SceneHit expected = found.value_or(SceneHit{});

    auto hit = sized<sunder_scene_hit>();
    auto rest = sized<sunder_hit>();
    auto material = sized<sunder_material>();
    ok(sunder_scene_cast_ray(c_scene.get(), &from, &to, 0, &hit, &rest, &material));
    EXPECT_EQ(hit.island.body, 1U);
    EXPECT_EQ(from_c(hit.point), expected.point);
    EXPECT_EQ(from_c(hit.normal), expected.normal);
    EXPECT_EQ(hit.distance, expected.distance);
    EXPECT_EQ(from_c(rest.point), expected.rest.point);
    EXPECT_EQ(from_c(material), expected.rest.material);

    const sunder_vec3 sky{0, 50, 0};
    ok(sunder_scene_cast_ray(c_scene.get(), &from, &sky, SUNDER_NONE, &hit, nullptr, nullptr));
    EXPECT_EQ(hit.island.body, SUNDER_NONE);
}

TEST_F(CScene, ABorrowedBodyAnswersAndCannotBeChanged) {
    const BodyId id = add_both(crate, {}, true);
    const Owned<sunder_body> body = borrow(id);
    shoot_both({0, 0.5F, 5}, {0, 0.5F, -5});
    step_both();
    EXPECT_EQ(got<std::uint64_t>(sunder_body_digest, body.get()), scene.body(id)->digest());

    const sunder_cut bore = c_bore({0.2F, 0.2F, 1}, {0.2F, 0.2F, -1}, 0.05F);
    EXPECT_EQ(sunder_body_cut(body.get(), 0, &bore, nullptr, c_outcome.get()), SUNDER_INVALID_HANDLE);
    EXPECT_STREQ(sunder_last_error(), "the body handle is borrowed, and only its scene may change it");
    EXPECT_EQ(sunder_body_pose(body.get(), 0, nullptr, 0), SUNDER_INVALID_HANDLE);

    ok(sunder_body_resolve_cut(body.get(), 0, &bore, nullptr, bytes.get()));
    const std::vector<std::uint8_t> edit = contents(bytes.get());
    Outcome outcome;
    ok(sunder_scene_apply(c_scene.get(), 0, edit.data(), edit.size(), nullptr, c_outcome.get()));
    must(scene.apply(id, std::as_bytes(std::span(edit)), outcome));
    ASSERT_FALSE(outcome.ejecta.empty());
    EXPECT_EQ(listed<sunder_plug>(sunder_outcome_ejecta, c_outcome.get()).size(), outcome.ejecta.size());
    step_both();
}

TEST_F(CScene, BorrowedHandlesGoStale) {
    const Owned<sunder_body> removed = borrow(add_both(crate, {}));
    const Owned<sunder_body> kept = borrow(add_both(crate, {5, 0, 0}));
    const auto clone = made(sunder_body_destroy, sunder_body_clone, removed.get());
    const auto blood = made(sunder_blood_destroy, sunder_scene_blood, c_scene.get());
    const auto marks = made(sunder_decals_destroy, sunder_scene_marks, c_scene.get());
    std::uint64_t digest = 0;
    ok(sunder_scene_remove(c_scene.get(), 0));
    EXPECT_EQ(sunder_body_digest(removed.get(), &digest), SUNDER_RETIRED_ID);

    sunder_body* none = clone.get();
    EXPECT_EQ(sunder_scene_body(c_scene.get(), 0, &none), SUNDER_RETIRED_ID);
    EXPECT_EQ(sunder_scene_body(c_scene.get(), 2, &none), SUNDER_UNKNOWN_ID);
    EXPECT_EQ(none, nullptr);
    borrow(BodyId{1}).reset();
    digest = got<std::uint64_t>(sunder_body_digest, kept.get());

    c_scene.reset();
    EXPECT_EQ(got<std::uint64_t>(sunder_body_digest, clone.get()), digest);
    EXPECT_EQ(sunder_body_digest(kept.get(), &digest), SUNDER_INVALID_HANDLE);
    EXPECT_EQ(sunder_blood_digest(blood.get(), &digest), SUNDER_INVALID_HANDLE);
    EXPECT_EQ(sunder_decals_forget(marks.get(), 0), SUNDER_INVALID_HANDLE);
    EXPECT_STREQ(sunder_last_error(), "the scene handle has been destroyed, or was never made");
}

TEST_F(CScene, ItsBloodAndMarksCanBeDrawn) {
    const auto blood = made(sunder_blood_destroy, sunder_scene_blood, c_scene.get());
    const auto marks = made(sunder_decals_destroy, sunder_scene_marks, c_scene.get());
    add_both(bake_block({0.3F, 1, 0.3F}, flesh(), 3), {}, true);
    const Shape cube = box();
    Part uncut = cube.part();
    uncut.role = Role::kept;
    add_both(must(bake({&uncut, 1})), {5, 0.5F, 0}, true);
    shoot_both({0, 0.5F, 5}, {0, 0.5F, -5});
    shoot_both({5, 0.6F, 5}, {5, 0.6F, -5});
    for (int tick = 0; tick < 12; ++tick) {
        step_both();
    }
    EXPECT_FALSE(listed<sunder_stain>(sunder_blood_stains, blood.get()).empty());
    EXPECT_EQ(got<std::uint64_t>(sunder_blood_digest, blood.get()), scene.blood().digest());

    const sunder_decal_vertex* vertices = nullptr;
    std::uint32_t count = 0;
    ok(sunder_decals_vertices(marks.get(), &vertices, &count));
    EXPECT_GT(count, 0U);
    EXPECT_TRUE(same_bytes(vertices, count, scene.marks().vertices()));
}

TEST_F(CScene, APoseReachesTheBody) {
    const BodyId id = add_both(bake_builtin("mannequin", 4), {}, true);
    const std::vector pose(20, placement({0, 1, 0}, 20));
    const std::vector c_pose(20, recast<sunder_matrix>(pose[0]));
    must(scene.pose(id, pose));
    ok(sunder_scene_pose(c_scene.get(), 0, c_pose.data(), c_pose.size()));
    step_both();
    const auto batch = recast<sunder_scene_batch>(scene.changes().batches.created.at(0));
    const auto kept = listed<sunder_matrix>(sunder_scene_pose_of, c_scene.get(), &batch);
    ASSERT_FALSE(kept.empty());
    EXPECT_EQ(recast<Matrix>(kept[0]), pose[0]);
}

TEST_F(CScene, APeerFollowsAndASaveOpens) {
    add_both(crate, {}, true);
    step_both();
    const sunder_scene_options options = streaming();
    const std::vector<std::uint8_t> start = c_save();
    const auto peer = made(sunder_scene_destroy, sunder_scene_join, start.data(), start.size(), &options);
    EXPECT_EQ(sunder_scene_remove(peer.get(), 0), SUNDER_UNSUPPORTED);

    shoot_both({0, 0.5F, 5}, {0, 0.5F, -5});
    step_both();
    const auto changes = got<sunder_scene_changes>(sunder_scene_read_changes, c_scene.get());
    EXPECT_EQ(sunder_scene_receive(peer.get(), changes.message, changes.message_size - 1), SUNDER_INVALID_INPUT);
    ok(sunder_scene_receive(peer.get(), changes.message, changes.message_size));
    EXPECT_EQ(sunder_scene_receive(peer.get(), changes.message, changes.message_size), SUNDER_MISMATCH);
    EXPECT_EQ(got<std::uint64_t>(sunder_scene_digest, peer.get()), scene.digest());

    const std::vector<std::uint8_t> save = c_save();
    const auto loaded = made(sunder_scene_destroy, sunder_scene_load, save.data(), save.size(), nullptr);
    EXPECT_EQ(got<std::uint64_t>(sunder_scene_digest, loaded.get()), scene.digest());
    sunder_scene* refused = loaded.get();
    EXPECT_EQ(sunder_scene_load("junk", 4, nullptr, &refused), SUNDER_INVALID_INPUT);
    EXPECT_EQ(refused, nullptr);
}

TEST_F(CScene, AFlatListStopsAtItsCapacityAndAWrongReportChangesNothing) {
    add_both(crate, {});
    step_both();
    std::array<sunder_placed_shape, 3> shapes{sized<sunder_placed_shape>()};
    std::uint32_t count = 0;
    ok(sunder_scene_gained_shapes(c_scene.get(), shapes.data(), 2, &count));
    EXPECT_GT(count, 2U);
    EXPECT_EQ(shapes[1].size, sizeof(sunder_placed_shape));
    EXPECT_EQ(shapes[2].size, 0U);
    EXPECT_EQ(sunder_scene_copy_outcome(c_scene.get(), 7, c_outcome.get()), SUNDER_UNKNOWN_ID);
    EXPECT_STREQ(sunder_last_error(), "the step has no outcome 7");

    const sunder_contact unsized{};
    EXPECT_EQ(sunder_scene_step(c_scene.get(), nullptr, 0, &unsized, 1), SUNDER_INVALID_INPUT);
    EXPECT_EQ(sunder_scene_step(c_scene.get(), nullptr, 1, nullptr, 0), SUNDER_INVALID_INPUT);
    step_both();
}

TEST_F(CScene, AllocatorsServeUntilItGoesAndACopiedOutcomeOutlastsThem) {
    std::size_t in_asset = 0;
    std::size_t in_scene = 0;
    const sunder_allocator for_asset = counting_allocator(in_asset);
    const sunder_allocator for_scene = counting_allocator(in_scene);
    auto options = got<sunder_scene_options>(sunder_scene_options_defaults);
    options.allocator = &for_scene;
    start({}, options);
    std::vector<std::byte> stored;
    must(crate.save(stored));
    auto asset = made(sunder_asset_destroy, sunder_asset_load, stored.data(), stored.size(), &for_asset);
    got<sunder_body_id>(sunder_scene_add, c_scene.get(), asset.get(), nullptr, nullptr);
    must(scene.add(crate));
    asset.reset();
    const Owned<sunder_body> body = borrow(BodyId{0});

    shoot_both({0, 0.5F, 5}, {0, 0.5F, -5});
    step_both();
    const Outcome& expected = scene.changes().outcomes[0].outcome;
    ok(sunder_scene_copy_outcome(c_scene.get(), 0, c_outcome.get()));
    EXPECT_GT(in_asset, 0U);
    EXPECT_GT(in_scene, 0U);
    c_scene.reset();
    EXPECT_EQ(in_asset + in_scene, 0U);

    const auto data = got<sunder_outcome_data>(sunder_outcome_read, c_outcome.get());
    EXPECT_TRUE(same_bytes(data.edit, data.edit_size, expected.edit.bytes));
    ASSERT_FALSE(expected.ejecta.empty());
    EXPECT_EQ(listed<sunder_plug>(sunder_outcome_ejecta, c_outcome.get()).size(), expected.ejecta.size());
}

}  // namespace
}  // namespace sunder::test
