// The files of tests/formats never change, and every release must open them to the same ids, counts and volumes.
// A later cutter may round differently, so no test here asks for the digest of anything that is cut anew.
#include "checks/levels.hpp"
#include "checks/stored.hpp"
#include "checks/structures.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace sunder::test {
namespace {

struct Facts {
    std::uint32_t fragments = 0;
    std::uint32_t highest_id = 0;
    std::uint32_t islands = 0;
    std::uint32_t anchored = 0;
    double volume = 0;
    double standing_volume = 0;
};

void expect_facts(const Body& body, const Facts& expected) {
    const std::vector<FragmentId> ids = fragments_of(body);
    const auto is_anchored = [&](FragmentId id) { return body.fragment(id)->anchored; };
    double volume = 0;
    for (const Island& island : islands_of(body)) {
        volume += volume_of(body, island.id);
    }
    EXPECT_EQ(ids.size(), expected.fragments);
    EXPECT_EQ(ids.back(), FragmentId{expected.highest_id});
    EXPECT_EQ(body.island_count(), expected.islands);
    EXPECT_EQ(std::ranges::count_if(ids, is_anchored), expected.anchored);
    EXPECT_NEAR(volume, expected.volume, 1e-5);
    EXPECT_NEAR(volume_of(body, body.standing()), expected.standing_volume, 1e-5);
    EXPECT_EQ(find_fault(body), "");
}

void expect_bonds(const Body& body, std::size_t count, std::ptrdiff_t broken_count) {
    const std::vector<LiveBond> bonds = bonds_of(body);
    EXPECT_EQ(bonds.size(), count);
    EXPECT_EQ(std::ranges::count(bonds, 0.0F, &LiveBond::health), broken_count);
}

/// It is of a coarse frontier, after bores, a burst, a release, wear and a slice in a pose.
Body restored_figure(const std::string& snapshot) {
    const Asset asset = must(Asset::load(read_sample("v1/figure.sunder")));
    Body body = must(Body::restore(asset, read_sample(snapshot)));
    expect_facts(body, {47, 73, 7, 1, 0.272310, 0.239410});
    expect_bonds(body, 79, 16);
    EXPECT_EQ(must(body.pose_of(body.standing()))[1][1], 0.6F);
    return body;
}

constexpr Facts figure_after_posed_slice{50, 79, 8, 1, 0.272310, 0.203009};

// It has supplied cells, a bore of the bake, a sheet, a kept part and every channel.
TEST(FormatVersion1, TheSamplerStillOpens) {
    const Asset asset = must(Asset::load(read_sample("v1/sampler.sunder")));
    // An asset's digest is stored in it, and is the key of its snapshots.
    EXPECT_EQ(asset.digest(), 0x5BF9AAF6C0D6E702U);
    EXPECT_EQ(asset.finest().fragments.size(), 8U);
    EXPECT_EQ(find_fault(asset), "");

    Body body = must(Body::restore(asset, read_sample("v1/sampler.snapshot")));
    expect_facts(body, {22, 29, 10, 1, 1.012241, 1.010809});
    expect_bonds(body, 79, 49);

    Outcome outcome;
    must(body.apply(read_sample("v1/sampler.edit"), outcome));
    expect_facts(body, {63, 76, 10, 1, 1.005999, 1.004567});
    EXPECT_NEAR(volume_of(outcome.ejecta), 0.006242, 1e-6);
}

// A character of several shells, with a sleeve, a hat, fracture modes and an attachment.
TEST(FormatVersion1, TheFigureStillOpens) {
    const Asset asset = must(Asset::load(read_sample("v1/figure.sunder")));
    EXPECT_EQ(asset.digest(), 0xE66090FC909BAA32U);
    EXPECT_EQ(asset.fragments().size(), 25U);
    EXPECT_EQ(asset.joint_parents().size(), 2U);
    ASSERT_NE(asset.modes(), nullptr);
    EXPECT_EQ(asset.modes()->modes.size(), 3U);
    EXPECT_EQ(asset.attachment().size(), 14U);
    EXPECT_EQ(find_fault(asset), "");
}

TEST(FormatVersion1, TheFigureIsRestoredAndTakesEachKindOfEdit) {
    Body body = restored_figure("v1/figure.snapshot");
    const std::vector<std::pair<std::string, Facts>> steps{{"posed-slice", figure_after_posed_slice},
                                                           {"refine", {51, 79, 8, 1, 0.272310, 0.203009}},
                                                           {"bore", {58, 87, 8, 1, 0.271084, 0.201783}},
                                                           {"slice", {61, 93, 9, 1, 0.271084, 0.127173}},
                                                           {"burst", {92, 131, 21, 1, 0.271084, 0.121508}},
                                                           {"blow", {92, 131, 22, 1, 0.271084, 0.121496}},
                                                           {"anchor", {92, 131, 22, 4, 0.271084, 0.121496}},
                                                           {"unanchor", {92, 131, 22, 1, 0.271084, 0.121496}},
                                                           {"anchor-fragment", {92, 131, 22, 2, 0.271084, 0.121496}},
                                                           {"release", {89, 131, 21, 1, 0.234683, 0.121496}}};
    Outcome outcome;
    for (const auto& [edit, facts] : steps) {
        SCOPED_TRACE(edit);
        must(body.apply(read_sample("v1/figure-" + edit + ".edit"), outcome));
        expect_facts(body, facts);
    }
}

// An anchored plate, a marked crate in the air, and a held limb that bleeds. A bullet's hole and two slices wait.
TEST(FormatVersion1, ASceneOpensWithItsMotionBloodAndMarksAndDoesWhatWaited) {
    Scene scene = must(Scene::load(read_sample("v1/level.scene"), level_options()));
    const BodyId crate{1};
    const BodyId limb{2};
    EXPECT_EQ(scene.tick(), 41U);
    EXPECT_EQ(must(scene.tag_of(limb)), 3U);
    expect_facts(*scene.body(BodyId{0}), {4, 5, 1, 2, 0.1024, 0.1024});
    EXPECT_EQ(must(scene.motion(standing_of(BodyId{0}))).rest_to_world, placement({-2, 0, 0}, 30));
    EXPECT_NEAR(must(scene.motion(standing_of(crate))).rest_to_world[13], 17.7655, 1e-3);
    EXPECT_NEAR(must(scene.motion(standing_of(crate))).velocity.y, -6.54, 1e-3);
    EXPECT_EQ(scene.body(limb)->island_count(), 2U);
    EXPECT_EQ(scene.marks().count(), 1U);
    EXPECT_EQ(scene.blood().stains().size(), 198U);

    ToyGame().step(scene, 10);
    EXPECT_EQ(scene.body(crate)->island_count(), 2U);
    EXPECT_EQ(scene.body(limb)->island_count(), 3U);
    EXPECT_GT(scene.blood().stains().size(), 198U);
}

TEST(FormatVersion1, ASnapshotWithForgedChecksumsIsRefusedOrIsAWholeBody) {
    const Asset asset = must(Asset::load(read_sample("v1/sampler.sunder")));
    const Bytes bytes = read_sample("v1/sampler.snapshot");
    std::size_t refused = 0;
    for (std::size_t at = 0; at < bytes.size(); at += 2) {
        Bytes forged = bytes;
        forged[at] ^= static_cast<std::byte>(1U << (at / 2 % 8));
        reseal(forged);
        const Result<Body> body = Body::restore(asset, forged);
        refused += body ? 0 : 1;
        EXPECT_TRUE(!body || find_island_fault(*body).empty()) << at;
    }
    EXPECT_GT(refused, 100U);
}

TEST(FormatVersion2, TheFigureIsRestoredAndTakesACut) {
    Body body = restored_figure("v2/figure.snapshot");
    Outcome outcome;
    must(body.apply(read_sample("v2/figure-posed-slice.edit"), outcome));
    expect_facts(body, figure_after_posed_slice);
}

// It is of the sampler's finest frontier, after a slice, a bore and wear.
TEST(FormatVersion2, ASaveOpensAndTakesABlow) {
    Body body = must(Body::load(read_sample("v2/sampler.save")));
    expect_facts(body, {23, 37, 3, 1, 1.009383, 0.596371});
    expect_bonds(body, 60, 16);

    Outcome outcome;
    must(body.apply(read_sample("v2/sampler-blow.edit"), outcome));
    expect_facts(body, {23, 37, 10, 1, 1.009383, 0.475404});
    expect_bonds(body, 60, 36);
}

// It is of the sampler after three holes, two of which cross. The late bore was resolved before the volley, in which
// two bores leave holes and one splits.
TEST(FormatVersion3, ASaveWithHolesOpensAndTakesAVolleyAndALateBore) {
    Body body = must(Body::load(read_sample("v3/sampler.save")));
    expect_facts(body, {8, 23, 1, 1, 1.006091, 1.006091});
    expect_bonds(body, 19, 0);

    Outcome outcome;
    must(body.apply(read_sample("v3/sampler-volley.edit"), outcome));
    expect_facts(body, {24, 44, 1, 1, 1.000606, 1.000606});
    must(body.apply(read_sample("v3/sampler-late-bore.edit"), outcome));
    expect_facts(body, {24, 47, 1, 1, 0.999731, 0.999731});
    expect_bonds(body, 63, 0);
}

// Two cubes that half overlap and have a hole through both, a third across a joint, and a two-sided card. Its asset is
// of version 2.
TEST(FormatVersion4, ASaveKeepsItsSharedSpaceAndItsJoint) {
    Body body = must(Body::load(read_sample("v4/shared-space.save")));
    expect_facts(body, {4, 7, 1, 0, 2.498871, 2.498871});
    expect_bonds(body, 4, 0);
    EXPECT_NEAR(must(body.mass(body.standing())).mass, 6010.868, 0.01);
    EXPECT_EQ(repair_count(body.asset(), RepairKind::no_matter), 2U);

    Outcome outcome;
    must(body.cut(body.standing(), Slice{.normal = {0, 0, 1}}, outcome));
    ASSERT_EQ(body.island_count(), 2U);
    for (const Island& half : islands_of(body)) {
        EXPECT_NEAR(volume_of(body, half.id), 2.498871 / 2, 0.03);
    }
}

// A brick plate with a pane on top, whose asset is of version 3. The edits are of version 4.
TEST(FormatVersion4, ASaveKeepsItsMaterialsAndTakesABulletAndAnExplosion) {
    Body body = must(Body::load(read_sample("v4/two-materials.save")));
    expect_facts(body, {4, 5, 1, 2, 0.1024, 0.1024});
    const Material pane = body.asset().fragments()[1].material;
    EXPECT_EQ(pane.hardness, 1e9F);
    EXPECT_EQ(pane.bullet_hole, BulletHole::cracks);
    EXPECT_EQ(pane.interior, Interior::glass);
    EXPECT_EQ(body.asset().fragments()[0].material.interior, Interior::brick);
    EXPECT_EQ(pane.style.value_or(Style{}).sharpness, 0.85F);

    Outcome outcome;
    must(body.apply(read_sample("v4/two-materials-bullet.edit"), outcome));
    expect_facts(body, {10, 12, 4, 2, 0.102383, 0.101251});
    EXPECT_EQ(outcome.channels.size(), 1U);
    must(body.apply(read_sample("v4/two-materials-explosion.edit"), outcome));
    expect_facts(body, {115, 120, 56, 6, 0.102383, 0.093350});
    EXPECT_EQ(outcome.thrown.size(), 52U);
}

// A beam that is turned and sunk into a post, and that stands only by its rest margin. It has a hole in it. Its asset
// is an assembly of version 4, and the edit, of version 5, is its fall under more gravity.
TEST(FormatVersion5, ASaveKeepsItsModulesAndItsFootingAndTakesASettling) {
    Body body = must(Body::load(read_sample("v5/gallows.save")));
    expect_facts(body, {5, 5, 1, 1, 0.476661, 0.476661});
    const std::vector<Module> modules = modules_of(body.asset());
    ASSERT_EQ(modules.size(), 2U);
    EXPECT_EQ(modules[1].transform, placement({2, 1.9F, -1}, 30));
    EXPECT_EQ(find_fault(body.asset()), "");
    Body twin = body.clone();
    EXPECT_TRUE(settled(twin).detached.empty());

    Outcome outcome;
    must(body.apply(read_sample("v5/gallows-settle.edit"), outcome));
    expect_facts(body, {5, 5, 2, 1, 0.476661, 0.18});
}

// A hollow wooden box on some bricks, of asset version 5, which has been sliced.
TEST(FormatVersion6, ASaveKeepsItsLookAndKnowsASliceFromACrack) {
    const Body body = must(Body::load(read_sample("v6/looks.save")));
    expect_facts(body, {6, 9, 2, 0, 0.010652, 0.008701});
    for (const Fragment& fragment : leaves_of(body.asset())) {
        const Style style = fragment.material.style.value_or(Style{});
        const bool is_wood = fragment.material.interior == Interior::wood;
        EXPECT_EQ(style.roughness, is_wood ? 1 : 0);
        EXPECT_EQ(style.hollow, is_wood ? 0.02F : 0);
        EXPECT_EQ(style.pattern, is_wood ? Pattern::planes : Pattern::brick);
        EXPECT_EQ(style.brick_origin.x, is_wood ? 0 : 0.01F);
    }
    for (const Island& island : islands_of(body)) {
        const Mesh mesh = must(body.mesh(island.id));
        const float side = mesh.origin.y > 0.25F ? 1 : -1;
        for (const Vec3 point : mesh.positions) {
            ASSERT_GT(side * (mesh.origin.y + point.y - 0.25F), -1e-5F);
        }
    }
}

TEST(FormatVersion4, AnAnchoredSaveStandsOnTheAnchorsThatItHas) {
    Body body = must(Body::load(read_sample("v4/two-materials.save")));
    std::vector<BondStress> stresses;
    must(body.stress(stresses));
    EXPECT_EQ(std::ranges::count(stresses, BondId::none, &BondStress::bond), 2);
    EXPECT_TRUE(settled(body).broken.empty());
}

TEST(FormatVersion1, AnAssetGetsItsPresetsStrengthsAndKeepsItsLook) {
    const Asset figure = must(Asset::load(read_sample("v1/figure.sunder")));
    EXPECT_EQ(figure.fragments()[0].material, material_of(flesh()));
}

}  // namespace
}  // namespace sunder::test
