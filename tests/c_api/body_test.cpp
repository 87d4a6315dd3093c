// Bodies through the C API do what they do in C++.
#include "c_api/support.hpp"

namespace sunder::test {
namespace {

class CBody : public CTwins {
protected:
    void expect_same_change() {
        const auto data = got<sunder_outcome_data>(sunder_outcome_read, c_outcome.get());
        EXPECT_TRUE(same_bytes(data.edit, data.edit_size, outcome.edit.bytes));
        EXPECT_TRUE(same_bytes(data.detached, data.detached_count, outcome.detached));
        EXPECT_EQ(data.reached, outcome.reached);
        EXPECT_EQ(listed<sunder_bond>(sunder_outcome_broken, c_outcome.get()).size(), outcome.broken.size());
        EXPECT_TRUE(same_bytes(listed<sunder_bond_id>(sunder_outcome_bonds, c_outcome.get(), SUNDER_CHANGE_CHANGED),
                               outcome.bonds.changed));
        EXPECT_EQ(listed<sunder_island>(sunder_outcome_islands, c_outcome.get(), SUNDER_CHANGE_CREATED).size(),
                  outcome.islands.created.size());
        EXPECT_EQ(
            listed<sunder_fragment_change>(sunder_outcome_fragments, c_outcome.get(), SUNDER_CHANGE_RETIRED).size(),
            outcome.fragments.retired.size());
        EXPECT_EQ(got<std::uint64_t>(sunder_body_digest, c_body.get()), body.digest());
    }
};

TEST_F(CBody, TakesEachKindOfBlow) {
    const Vec3 at{0.4F, 0.3F, 0.2F};
    const std::array<Blow, 6> blows{
        Projectile{at, 0.1F, 0.7F}, Slash{{-1, 0, 0}, {0, 1, 0}, 0.1F, 0.7F}, Blade{{-2, -2, 0}, {2, -2, 0}, {0, 3, 0}},
        Blast{at, 0.1F, 0.7F},      Pull{at, {0, 1, 1}, 0.1F, 0.7F},          Impact{at, 0, 3}};
    sunder_blow blow{sizeof(sunder_blow),
                     0,
                     {0.4F, 0.3F, 0.2F},
                     {-1, 0, 0},
                     {0, 1, 0},
                     {0, 1, 1},
                     {-2, -2, 0},
                     {2, -2, 0},
                     {0, 3, 0},
                     0.1F,
                     0.7F,
                     0,
                     3};
    auto options = got<sunder_strike_options>(sunder_strike_options_defaults);
    options.has_amount = 1;
    options.amount = 0.01F;

    for (const Blow& twin : blows) {
        ++blow.kind;
        std::vector<Reached> reached;
        must(body.reach(body.standing(), twin, reached, Scope::graph));
        EXPECT_EQ(listed<sunder_reached>(sunder_body_reach, c_body.get(), 0, &blow, SUNDER_SCOPE_GRAPH).size(),
                  reached.size());

        must(body.strike(body.standing(), twin, outcome, {.amount = 0.01F}));
        ok(sunder_body_strike(c_body.get(), 0, &blow, &options, c_outcome.get()));
        EXPECT_GT(outcome.reached, 0U) << blow.kind;
        expect_same_change();
    }
}

TEST_F(CBody, TakesEachKindOfCutAndTellsWhatABoreThrewOut) {
    shoot_both();
    expect_same_change();
    auto entry = sized<sunder_hit>();
    auto exit = sized<sunder_hit>();
    ok(sunder_outcome_openings(c_outcome.get(), &entry, &exit));
    EXPECT_EQ(from_c(exit.point), outcome.exit->point);
    EXPECT_EQ(listed<sunder_plug>(sunder_outcome_ejecta, c_outcome.get()).size(), outcome.ejecta.size());
    ok(sunder_outcome_plug(c_outcome.get(), 1, mesh.get(), hulls.get(), nullptr));
    expect_mesh(outcome.ejecta[1].mesh);
    expect_hulls({outcome.ejecta[1].cell});

    auto holder = static_cast<sunder_fragment_id>(outcome.fragments.retired[0].id);
    sunder_island_id island = 0;
    const Holder expected = *follow(outcome, {FragmentId{holder}, IslandId{0}}, from_c(entry.point));
    ok(sunder_outcome_follow(c_outcome.get(), &entry.point, &holder, &island));
    EXPECT_EQ(FragmentId{holder}, expected.fragment);

    auto cut = got<sunder_cut>(sunder_cut_defaults, SUNDER_CUT_SLICE);
    cut.at = {0, 0.3F, 0.4F};
    cut.normal = {0, 1, 0};
    EXPECT_EQ(std::exchange(cut.radius, 0.0F), SUNDER_WHOLE_PLANE);
    EXPECT_EQ(sunder_body_cut(c_body.get(), 0, &cut, nullptr, c_outcome.get()), SUNDER_INVALID_INPUT);
    const std::array<Cut, 3> cuts{Slice{from_c(cut.at), {0, 1, 0}, 0.2F}, Slice{from_c(cut.at), {0, 1, 0}},
                                  Burst{from_c(cut.at), 0.2F}};
    for (const Cut& twin : cuts) {
        cut.kind = SUNDER_CUT_BORE + twin.index();
        cut.radius = &twin == &cuts[1] ? SUNDER_WHOLE_PLANE : 0.2F;
        must(body.cut(body.standing(), twin, outcome));
        ok(sunder_body_cut(c_body.get(), 0, &cut, nullptr, c_outcome.get()));
        expect_same_change();
    }
}

TEST_F(CBody, IsRefinedAnchoredWornAndReleased) {
    auto options = got<sunder_body_options>(sunder_body_options_defaults);
    options.frontier = 4;
    c_body = made(sunder_body_destroy, sunder_body_create, c_asset.get(), &options);
    body = Body(asset, {.frontier = 4});
    const auto ids = listed<sunder_fragment_id>(sunder_body_fragments, c_body.get(), 0);

    must(body.refine(FragmentId{ids[0]}, outcome));
    ok(sunder_body_refine(c_body.get(), ids[0], c_outcome.get()));
    expect_same_change();
    must(body.anchor(FragmentId{ids[1]}, outcome));
    ok(sunder_body_anchor_fragment(c_body.get(), ids[1], c_outcome.get()));
    expect_same_change();
    EXPECT_EQ(got<sunder_fragment>(sunder_body_fragment, c_body.get(), ids[1]).anchored, 1U);
    must(body.unanchor(body.standing(), outcome));
    ok(sunder_body_unanchor(c_body.get(), 0, c_outcome.get()));
    expect_same_change();
    const sunder_anchor anchor{sizeof(sunder_anchor), {0, 0, 0}, {1, 1, 1}};
    must(body.anchor(body.standing(), {{0, 0, 0}, {1, 1, 1}}, outcome));
    ok(sunder_body_anchor(c_body.get(), 0, &anchor, c_outcome.get()));
    expect_same_change();

    const sunder_bond bond = listed<sunder_bond>(sunder_body_fragment_bonds, c_body.get(), ids[1]).at(0);
    const sunder_bond_damage wear{sizeof(sunder_bond_damage), bond.id, bond.health / 2};
    must(body.damage(std::array{BondDamage{BondId{bond.id}, wear.amount}}, outcome));
    ok(sunder_body_damage(c_body.get(), &wear, 1, nullptr, c_outcome.get()));
    expect_same_change();
    EXPECT_EQ(got<sunder_bond>(sunder_body_bond, c_body.get(), bond.id).health, wear.amount);

    must(body.release(body.standing(), outcome));
    ok(sunder_body_release(c_body.get(), 0, c_outcome.get()));
    expect_same_change();
}

TEST_F(CBody, GivesItsGeometry) {
    shoot_both();
    EXPECT_EQ(got<sunder_body_data>(sunder_body_read, c_body.get()).fragment_count, body.fragment_count());
    EXPECT_EQ(listed<sunder_island>(sunder_body_islands, c_body.get()).size(), body.island_count());
    EXPECT_EQ(listed<sunder_bond>(sunder_body_bonds, c_body.get()).size(), bonds_of(body).size());
    std::uint32_t bond_count = 0;
    EXPECT_EQ(sunder_body_fragment_bonds(c_body.get(), SUNDER_NONE, nullptr, 0, &bond_count), SUNDER_UNKNOWN_ID);
    ok(sunder_body_mesh(c_body.get(), 0, nullptr, mesh.get()));
    expect_mesh(must(body.mesh(body.standing())));
    ok(sunder_body_hulls(c_body.get(), 0, hulls.get()));
    expect_hulls(must(body.hulls(body.standing())));
    EXPECT_EQ(from_c(got<sunder_mass>(sunder_body_mass, c_body.get(), 0).center),
              must(body.mass(body.standing())).center);

    const FragmentId shard = outcome.fragments.created[0].id;
    const auto id = static_cast<sunder_fragment_id>(shard);
    Mesh drawn;
    Hull hull;
    must(body.mesh(shard, drawn));
    ok(sunder_body_fragment_mesh(c_body.get(), id, nullptr, mesh.get()));
    expect_mesh(drawn);
    EXPECT_EQ(got<std::uint64_t>(sunder_body_fragment_mesh_key, c_body.get(), id, nullptr), drawn.key);
    must(body.collider(shard, hull));
    ok(sunder_body_collider(c_body.get(), id, hulls.get()));
    expect_hulls({hull});
    must(body.cell(shard, hull));
    ok(sunder_body_cell(c_body.get(), id, hulls.get()));
    expect_hulls({hull});
    EXPECT_EQ(got<sunder_material>(sunder_body_material, c_body.get(), id).density, flesh().material.density);
}

TEST_F(CBody, SendsEditsAndSnapshots) {
    const sunder_cut bore = c_bore({0, 0, 1}, {0, 0, -1}, 0.1F);
    auto blast = sized<sunder_blow>();
    blast.kind = SUNDER_BLOW_BLAST;
    blast.outer = 0.8F;
    for (const bool cutting : {true, false}) {
        ok(cutting ? sunder_body_resolve_cut(c_body.get(), 0, &bore, nullptr, bytes.get())
                   : sunder_body_resolve_blow(c_body.get(), 0, &blast, nullptr, bytes.get()));
        const auto edit = contents(bytes.get());
        must(body.apply(std::as_bytes(std::span(edit)), outcome));
        ok(sunder_body_apply(c_body.get(), edit.data(), edit.size(), c_outcome.get()));
        expect_same_change();
    }

    ok(sunder_body_snapshot(c_body.get(), bytes.get()));
    const auto snapshot = contents(bytes.get());
    EXPECT_TRUE(same_bytes(snapshot, snapshot_of(body)));
    const auto restored =
        made(sunder_body_destroy, sunder_body_restore, c_asset.get(), snapshot.data(), snapshot.size(), nullptr);
    EXPECT_EQ(got<std::uint64_t>(sunder_body_digest, restored.get()), body.digest());
}

TEST_F(CBody, IsSavedWithItsAssetWhichOutlivesIt) {
    const sunder_cut bore = c_bore({0, 0, 1}, {0, 0, -1}, 0.1F);
    ok(sunder_body_cut(c_body.get(), 0, &bore, nullptr, c_outcome.get()));
    ok(sunder_body_save(c_body.get(), bytes.get()));
    const auto save = contents(bytes.get());
    auto loaded = made(sunder_body_destroy, sunder_body_load, save.data(), save.size(), nullptr);
    EXPECT_EQ(got<std::uint64_t>(sunder_body_digest, loaded.get()),
              got<std::uint64_t>(sunder_body_digest, c_body.get()));

    const auto its_asset = made(sunder_asset_destroy, sunder_body_asset, loaded.get());
    loaded.reset();
    EXPECT_EQ(c_digest(its_asset), body.asset().digest());
}

TEST_F(CBody, ReportsToAProfilerAsABakeDoes) {
    std::string zones;
    auto profiler = sized<sunder_profiler>();
    profiler.context = &zones;
    profiler.begin = [](void* text, const char* zone) { static_cast<std::string*>(text)->append(zone).append(" "); };
    ok(sunder_body_set_profiler(c_body.get(), &profiler));
    ok(sunder_body_snapshot(c_body.get(), bytes.get()));
    ok(sunder_body_set_profiler(c_body.get(), nullptr));
    ok(sunder_body_snapshot(c_body.get(), bytes.get()));
    EXPECT_EQ(std::exchange(zones, {}), "sunder.snapshot ");

    const Shape cube = box();
    auto services = sized<sunder_services>();
    services.profiler = &profiler;
    c_bake(c_part(cube), nullptr, &services);
    EXPECT_TRUE(std::exchange(zones, {}).starts_with("sunder.bake sunder.repair "));

    // A program of the first release has a shorter struct.
    services.size = offsetof(sunder_services, profiler);
    c_bake(c_part(cube), nullptr, &services);
    EXPECT_EQ(zones, "");
}

TEST(CPose, RaysMeetAnIslandWhereItsPoseShowsIt) {
    const Shape cube = box();
    const std::vector<Joints> joints(8);
    const std::vector<Vec4> weights(8, {1, 0, 0, 0});
    sunder_part part = c_part(cube);
    part.joints.first = joints.data();
    part.weights.first = weights.data();
    const auto body = made(sunder_body_destroy, sunder_body_create, c_bake(part).get(), nullptr);

    const sunder_vec3 from{5, 0, 2};
    const sunder_vec3 to{5, 0, -2};
    EXPECT_EQ(got<sunder_hit>(sunder_body_cast_ray, body.get(), 0, &from, &to).fragment, SUNDER_NONE);
    const sunder_matrix aside{{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 5, 0, 0, 1}};
    ok(sunder_body_pose(body.get(), 0, &aside, 1));
    const auto hit = got<sunder_hit>(sunder_body_cast_ray, body.get(), 0, &from, &to);
    EXPECT_NEAR(hit.point.z, 0.5F, 1e-5);
    EXPECT_EQ(listed<sunder_matrix>(sunder_body_pose_of, body.get(), 0).at(0).elements[12], 5);
    EXPECT_FLOAT_EQ(got<sunder_matrix>(sunder_skinning, &hit.joints, &hit.weights, &aside, 1).elements[12], 5);

    const auto hulls = made(sunder_hulls_destroy, sunder_hulls_create);
    EXPECT_FLOAT_EQ(got<sunder_vec4>(sunder_body_posed_collider, body.get(), hit.fragment, hulls.get(), nullptr).x, 1);
    EXPECT_NEAR(listed<sunder_hull>(sunder_hulls_read, hulls.get()).at(0).origin.x, 5, 0.5);

    auto wound = got<sunder_wound>(sunder_wound_defaults);
    wound.weights.x = 1;
    EXPECT_EQ(got<sunder_wound>(sunder_posed_wound, &wound, &aside, 1).at.x, 5);

    auto launch = got<sunder_launch>(sunder_launch_defaults);
    launch.throw_velocity = {0, 3, 0};
    EXPECT_FLOAT_EQ(got<sunder_vec3>(sunder_launch_velocity, &launch, &from, 1.0F).y, 3);
}

}  // namespace
}  // namespace sunder::test
