// Skeletons and animations: reading them, sampling them, and keeping them.
#include "gltf_file.hpp"

#include <sunder/bake.hpp>
#include <sunder/io/asset_file.hpp>

#include <gmock/gmock.h>

#include <cmath>

namespace sunder::io::testing {
namespace {

Point moved_by(const Matrix& m, const Point& p) {
    const auto row = [&](std::size_t i) { return m[i] * p[0] + m[4 + i] * p[1] + m[8 + i] * p[2] + m[12 + i]; };
    return {row(0), row(1), row(2)};
}

auto is_at(const Point& expected) {
    return ::testing::Pointwise(::testing::DoubleNear(2e-5), expected);
}

Point sampled(const AnimationChannel& channel, float time, const Point& point = {}) {
    const Rig rig{{{}}, {{}}, {{"only", {channel}}}};
    EXPECT_TRUE(validate(rig));
    std::vector<Matrix> pose;
    animated_pose(rig, rig.animations[0], time, pose);
    return moved_by(pose.at(0), point);
}

TEST(Sampling, StepsAndLinesHoldStillPastTheirEnds) {
    AnimationChannel channel{0, Property::translation, Interpolation::linear, {1, 3}, {{2, 0, 0, 0}, {6, 0, 0, 0}}};
    EXPECT_THAT(sampled(channel, 0), is_at({2, 0, 0}));
    EXPECT_THAT(sampled(channel, 1.5F), is_at({3, 0, 0}));
    EXPECT_THAT(sampled(channel, 9), is_at({6, 0, 0}));
    channel.interpolation = Interpolation::step;
    EXPECT_THAT(sampled(channel, 2.9F), is_at({2, 0, 0}));
    EXPECT_THAT(sampled(channel, 3), is_at({6, 0, 0}));
}

TEST(Sampling, CubicKeysFollowTheirTangents) {
    // The keys and slopes of t cubed.
    const AnimationChannel channel{
        0,
        Property::translation,
        Interpolation::cubic,
        {1, 3},
        {{9, 9, 9, 0}, {1, 0, 0, 0}, {3, 0, 0, 0}, {27, 0, 0, 0}, {27, 0, 0, 0}, {9, 9, 9, 0}}};
    EXPECT_THAT(sampled(channel, 1.5F), is_at({3.375, 0, 0}));
    EXPECT_THAT(sampled(channel, 4), is_at({27, 0, 0}));
}

TEST(Sampling, RotationsTurnEvenlyByTheShorterWay) {
    const Vec4 negated{0, 0, -std::sin(1.5F), -std::cos(1.5F)};
    const AnimationChannel channel{0, Property::rotation, Interpolation::linear, {0, 3}, {{0, 0, 0, 1}, negated}};
    for (const float angle : {0.1F, 0.7F, 1.9F, 2.8F}) {
        EXPECT_THAT(sampled(channel, angle, {1, 0, 0}), is_at({std::cos(angle), std::sin(angle), 0}));
    }
}

TEST(Animations, AreFoundByNameEndingOrNumber) {
    const Rig rig{.animations = {{"Armature|Run"}, {"A|Idle"}, {"B|Idle"}}};
    EXPECT_EQ((*find_animation(rig, "Run"))->name, "Armature|Run");
    EXPECT_EQ((*find_animation(rig, "B|Idle"))->name, "B|Idle");
    EXPECT_EQ((*find_animation(rig, "1"))->name, "A|Idle");
    EXPECT_THAT(find_animation(rig, "Idle").error().message, ::testing::HasSubstr("several"));
    EXPECT_THAT(find_animation(rig, "Fly").error().message, ::testing::EndsWith("Armature|Run, A|Idle, B|Idle"));
}

/// The square hangs from a shoulder and an elbow, which by default is raised by 1. A tag, drawn with the square's own
/// mesh, is parented to the elbow. One animation slides the elbow along x.
class Rigged : public InFolder {
protected:
    Rigged() {
        Json& attributes = file.primitive()["attributes"];
        attributes["JOINTS_0"] = file.add<std::uint8_t>("VEC4", {0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0});
        attributes["WEIGHTS_0"] = file.add<float>("VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0.5F, 0.5F, 0, 0});
        file.json["nodes"] = Json::parse(R"([{"mesh": 0, "skin": 0}, {"translation": [0, 0, 5], "children": [2]},
            {"translation": [0, 1, 0], "children": [3]}, {"name": "tag", "mesh": 0, "translation": [3, 0, 0]}])");
        file.json["scenes"][0]["nodes"] = {0, 1};
        file.json["skins"][0]["joints"] = {1, 2};
        animation()["channels"] = Json::parse(R"([{"sampler": 0, "target": {"node": 2, "path": "translation"}}])");
        animation()["samplers"][0] = {{"input", file.add<float>("SCALAR", {0, 1})},
                                      {"output", file.add<float>("VEC3", {0, 0, 0, 4, 0, 0})}};
    }

    Json& animation() { return file.json["animations"][0]; }

    Model at_time(Model model, float time) {
        std::vector<Matrix> pose;
        animated_pose(*model.rig, model.rig->animations.at(0), time, pose);
        posed = pose_parts(model.parts, *model.rig, pose);
        model.parts = posed.parts;
        return model;
    }

    static std::vector<Triangle> with_elbow_at(double x, double y, double scale = 1) {
        const auto at = [&](double u, double v, double share) {
            return Point{scale * (u + share * x), scale * (v + share * y), scale * 5};
        };
        return {{at(0, 0, 0), at(1, 0, 0), at(1, 1, 1)},
                {at(0, 0, 0), at(1, 1, 1), at(0, 1, 0.5)},
                {at(3, 0, 1), at(4, 0, 1), at(4, 1, 1)},
                {at(3, 0, 1), at(4, 1, 1), at(3, 1, 1)}};
    }

    GltfFile file = GltfFile::square();
    PosedParts posed;
};

TEST_F(Rigged, AnimatesAlikeFromTheDefaultPoseAndFromBindPose) {
    const Model standing = read("model.glb", file.glb(), {.scale = 2});
    const Model bound = read("model.glb", file.glb(), {.scale = 2, .bind_pose = true});
    expect_triangles(standing, with_elbow_at(0, 1, 2));
    expect_triangles(bound, with_elbow_at(0, 0, 2));
    expect_triangles(at_time(standing, 0.5F), with_elbow_at(2, 0, 2));
    expect_triangles(at_time(bound, 0.5F), with_elbow_at(2, 0, 2));
    EXPECT_EQ(bound.rig->animations.at(0).name, "animation_0");
    EXPECT_EQ(joint_parents(*bound.rig), (std::vector<std::uint16_t>{no_joint, 0}));
}

TEST_F(Rigged, GivesACarriedMeshItsJointAndKeepsItWhenAsked) {
    const Model model = read("model.glb", file.glb(), {.keep_carried = true});
    EXPECT_EQ(model.parts.at(1).joints[3], (Joints{1, 0, 0, 0}));
    EXPECT_EQ(model.parts.at(1).weights[3], (Vec4{1, 0, 0, 0}));
    EXPECT_EQ(model.parts.at(1).role, Role::kept);
    EXPECT_EQ(model.parts.at(0).role, Role::automatic);
    EXPECT_EQ(read("model.glb", file.glb()).parts.at(1).role, Role::automatic);
}

TEST_F(Rigged, NumbersJointsOnceAcrossSkins) {
    file.json["skins"][1]["joints"] = {2, 1};
    file.json["nodes"][3]["skin"] = 1;
    const Model model = read("model.glb", file.glb());
    EXPECT_EQ(model.rig->joints.size(), 2U);
    EXPECT_EQ(model.parts.at(0).joints[0][0], 0);
    EXPECT_EQ(model.parts.at(1).joints[0][0], 1);
}

TEST_F(Rigged, RefusesBadAnimations) {
    const Json sound = animation();
    const auto expect_fault = [&](const char* place, const Json& value, const char* cause) {
        animation()[Json::json_pointer(place)] = value;
        expect_refused("model.glb", file.glb(), cause);
        animation() = sound;
    };
    expect_fault("/samplers/0/input", file.add<float>("SCALAR", {1, 0}), "times that do not rise");
    expect_fault("/samplers/0/input", file.add<float>("SCALAR", {0, NAN}), "NaN");
    expect_fault("/samplers/0/interpolation", "CUBICSPLINE", "count of values");
    expect_fault("/samplers/0/interpolation", "BEZIER", "unknown interpolation");
    expect_fault("/channels/0/sampler", 4, "no animation sampler 4");
    expect_fault("/channels/0/target/node", 9, "no node 9");
    expect_fault("/channels/0/target/path", "rotation", "4 components");
}

TEST_F(Rigged, SurvivesAStoredAssetAndASkinnedGlb) {
    const Model model = read("model.glb", file.glb(), {.bind_pose = true});
    const Result<Asset> asset = bake(model.parts, {.pieces = 2});
    ASSERT_TRUE(asset);
    ASSERT_TRUE(write_asset(path("a.sunder"), *asset, {.model = model}));
    const Result<StoredAsset> stored = read_asset(path("a.sunder"));
    ASSERT_TRUE(stored);

    std::vector<GlbFragment> fragments;
    for (const FragmentId id : asset->finest().fragments) {
        ASSERT_TRUE(asset->mesh(id, fragments.emplace_back(GlbFragment{id}).mesh));
    }
    ASSERT_TRUE(write_skinned_glb(path("out.glb"), fragments, stored->notes.model));
    const Result<Model> written = read_model(path("out.glb"), {.bind_pose = true});
    ASSERT_TRUE(written) << written.error().message;
    expect_triangles(at_time(*written, 0.5F), with_elbow_at(2, 0), 1e-5);
    EXPECT_FALSE(write_skinned_glb(path("out.glb"), fragments, {}));
}

}  // namespace
}  // namespace sunder::io::testing
