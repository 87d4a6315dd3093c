// Where FBX puts things: inherited scale, skins, blend shapes and animation curves.
#include "fbx_file.hpp"

#include <gmock/gmock.h>

namespace sunder::io::testing {
namespace {

const std::string unmoved = "1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1";
const std::string one_second = "0,46186158000";

std::string rotation(const std::string& degrees) {
    return property("Lcl Rotation", "Lcl Rotation", degrees);
}

std::string scaling(const std::string& factors) {
    return property("Lcl Scaling", "Lcl Scaling", factors);
}

std::string inherit_type(int type) {
    return property("InheritType", "enum", std::to_string(type));
}

/// Binds all three corners of mesh 1. The skin is object 100, and the cluster is 100 more than its bone.
void bind(FbxFile& file, int bone, const std::string& weights = "1,1,1", const std::string& mesh_to_bone = unmoved,
          const std::string& bone_to_scene = unmoved) {
    if (file.objects.find("\"Skin\"") == std::string::npos) {
        file.add(100, R"(Deformer: %, "Deformer::", "Skin" {})");
        file.link(100, 1);
    }
    file.add(100 + bone, R"(Deformer: %, "SubDeformer::", "Cluster" {)" + fbx_array("Indexes", "0,1,2") +
                             fbx_array("Weights", weights) + fbx_array("Transform", mesh_to_bone) +
                             fbx_array("TransformLink", bone_to_scene) + '}');
    file.link(100 + bone, 100);
    file.link(bone, 100 + bone);
}

/// Gives the file one take, in which one axis of a node's value has that curve.
void animate(FbxFile& file, int node, const std::string& value, const std::string& axis, const std::string& keys,
             const std::string& rest_of_curve = "", const std::string& times = one_second) {
    file.add(200, R"(AnimationStack: %, "AnimStack::take", "" {})");
    file.add(201, R"(AnimationLayer: %, "AnimLayer::", "" {})");
    file.add(202, R"(AnimationCurveNode: %, "AnimCurveNode::", "" {})");
    file.add(203, R"(AnimationCurve: %, "AnimCurve::", "" {)" + fbx_array("KeyTime", times) +
                      fbx_array("KeyValueFloat", keys) + rest_of_curve + '}');
    file.link(201, 200);
    file.link(202, 201);
    file.link(202, node, value);
    file.link(203, 202, "d|" + axis);
}

std::string key_attributes(int flags, const std::string& data = "0,0,0,0") {
    return fbx_array("KeyAttrFlags", std::to_string(flags)) + fbx_array("KeyAttrDataFloat", data) +
           fbx_array("KeyAttrRefCount", "2");
}

class FbxPose : public InFolder {
protected:
    void expect_at(const FbxFile& file, float time, const Triangle& expected) const {
        const Model model = read("a.fbx", file.text(), {.bind_pose = true});
        ASSERT_TRUE(model.rig);
        std::vector<Matrix> pose;
        animated_pose(*model.rig, model.rig->animations.at(0), time, pose);
        const PosedParts posed = pose_parts(model.parts, *model.rig, pose);
        Model statue;
        statue.parts = posed.parts;
        expect_triangles(statue, {expected}, 1e-4);
    }

    static Triangle moved_by(double x, double y) { return {{{x, y, 0}, {x + 1, y, 0}, {x, y, 2}}}; }
};

TEST_F(FbxPose, EachInheritTypeTakesItsParentsScaleInItsOwnWay) {
    // The blade's long edge is along its own x, which is turned onto its parent's y.
    const std::array<double, 3> edges{2, 3, 1};
    for (int type = 0; type < 3; ++type) {
        FbxFile file{.blade = inherit_type(type) + translation("100,0,0") + rotation("0,0,90"), .connections = ""};
        file.add_node(3, 0, "parent", scaling("2,3,1"));
        file.link(2, 3);
        const Triangle expected{{{2, 0, 0}, {2, edges[type], 0}, {2, 0, 2}}};
        expect_triangles(read("a.fbx", file.text()), {expected});

        file.objects = FbxFile::node(3, "parent", scaling("2,1,1"));
        animate(file, 3, "Lcl Scaling", "Y", "1,5");
        expect_at(file, 0.5F, expected);
    }
}

TEST_F(FbxPose, AGeometricTransformIsNotInherited) {
    FbxFile file{.blade = property("GeometricTranslation", "Vector3D", "0,500,0")};
    file.add_node(3, 2, "child");
    file.link(1, 3);
    expect_triangles(read("a.fbx", file.text()), {moved_by(0, 5), moved_by(0, 0)});
}

TEST_F(FbxPose, ABoneWithOnlyAPreRotationStartsInItsBindPose) {
    FbxFile file;
    file.add_node(3, 0, "hips", property("PreRotation", "Vector3D", "0,0,90") + translation("0,100,0"));
    bind(file, 3, "1,1,1", "0,-1,0,0,1,0,0,0,0,0,1,0,-100,0,0,1");
    animate(file, 3, "Lcl Rotation", "Z", "0,90");
    expect_at(file, 0, moved_by(0, 0));
    expect_at(file, 1, {{{1, 1, 0}, {1, 2, 0}, {1, 1, 2}}});
}

TEST_F(FbxPose, ATurnBetweenTwoKeysGoesTheWholeWayRoundItsPivot) {
    FbxFile file{.blade = property("RotationPivot", "Vector3D", "100,0,0")};
    animate(file, 2, "Lcl Rotation", "Z", "0,360");
    expect_at(file, 0.5F, {{{2, 0, 0}, {1, 0, 0}, {2, 0, 2}}});
}

TEST_F(FbxPose, KeysMayBeSteppedStraightOrCubic) {
    // 1133903872 is the bits of the slope 300, and 436869642 those of two weights of 2/3.
    const std::vector<std::pair<std::string, double>> heights_at_a_fifth{
        {key_attributes(0x2), 0},
        {key_attributes(0x102), 1},
        {key_attributes(0x4), 0.2},
        {key_attributes(0x6108), 0.104},
        {key_attributes(0x408, "1133903872,0,0,0"), 0.488},
        {key_attributes(0x3000408, "0,0,436869642,0"), 0.03963}};
    for (const auto& [attributes, height] : heights_at_a_fifth) {
        SCOPED_TRACE(attributes);
        FbxFile file;
        animate(file, 2, "Lcl Translation", "Y", "0,100", attributes);
        expect_at(file, 0.2F, moved_by(0, height));
        expect_at(file, 1, moved_by(0, 1));
    }
}

TEST_F(FbxPose, AMeshThatStartsFlatCanGrow) {
    FbxFile file{.blade = scaling("1e-12,1,1") + translation("300,0,0") + rotation("0,0,360")};
    animate(file, 2, "Lcl Scaling", "X", "0,1");
    expect_at(file, 1, moved_by(3, 0));
}

TEST_F(FbxPose, BonesOfOneNameAreToldApart) {
    FbxFile file;
    file.add_node(3, 0, "bone", translation("0,700,0"));
    file.add_node(4, 0, "bone", translation("0,200,0"));
    bind(file, 4);
    expect_triangles(read("a.fbx", file.text()), {moved_by(0, 2)});
}

TEST_F(FbxPose, AWeightALittleUnderZeroIsNone) {
    FbxFile file;
    file.add_node(3, 0, "near");
    file.add_node(4, 0, "far", translation("0,1e6,0"));
    bind(file, 3);
    bind(file, 4, "0,0,-0.0001");
    expect_triangles(read("a.fbx", file.text()), {moved_by(0, 0)});
    expect_refused("a.fbx", replaced(file.text(), "-0.0001", "-0.5"), "weight that is negative");
}

TEST_F(FbxPose, OnlyMayaMovesASkinWithItsOwnNodeToo) {
    FbxFile file{.blade = translation("0,300,0")};
    file.add_node(3, 0, "bone");
    bind(file, 3);
    animate(file, 3, "Lcl Translation", "X", "0,100");
    expect_at(file, 1, moved_by(1, 0));

    file.header =
        "SceneInfo: {\nProperties70: {\n" + property("LastSaved|ApplicationName", "KString", "\"Maya\"") + "}}";
    expect_triangles(read("a.fbx", file.text()), {moved_by(0, 3)});
    expect_at(file, 1, moved_by(1, 3));
}

TEST_F(FbxPose, BlendShapesStandAtTheirDefaultWeights) {
    for (const auto& [percent, height] : {std::pair{"0", 0.0}, {"25", 0.5}, {"75", 2.5}, {"100", 4}}) {
        FbxFile file;
        file.add(3, R"(Deformer: %, "Deformer::", "BlendShape" {})");
        file.add(4, R"(Deformer: %, "SubDeformer::", "BlendShapeChannel" { DeformPercent: )" + std::string(percent) +
                        '\n' + fbx_array("FullWeights", "50,100") + '}');
        file.link(3, 1);
        file.link(4, 3);
        // Neither shape has normals.
        for (const auto& [id, offset] : {std::pair{5, "0,100,0"}, {6, "0,400,0"}}) {
            file.add(id, R"(Geometry: %, "Geometry::", "Shape" {)" + fbx_array("Indexes", "1") +
                             fbx_array("Vertices", offset) + '}');
            file.link(id, 4);
        }
        expect_triangles(read("a.fbx", file.text()), {{{{0, 0, 0}, {1, height, 0}, {0, 0, 2}}}});
    }
}

TEST_F(FbxPose, WhatIsNotFollowedIsNamed) {
    const auto warnings_of = [&](const std::string& text) { return read("a.fbx", text).warnings; };
    const auto name = [](const char* feature) { return ::testing::ElementsAre(::testing::HasSubstr(feature)); };
    FbxFile skinned;
    skinned.add_node(3, 0, "bone");
    bind(skinned, 3);
    EXPECT_THAT(warnings_of(replaced(skinned.text(), "\"Skin\" {", R"("Skin" { SkinningType: "DualQuaternion")")),
                name("dual quaternion"));

    FbxFile repeating;
    animate(repeating, 2, "Lcl Translation", "X", "0,1", "Post-Extrapolation: {\nType: R\n}\n");
    EXPECT_THAT(warnings_of(repeating.text()), name("repeat"));
    repeating.add(204, R"(AnimationLayer: %, "AnimLayer::", "" {})");
    repeating.link(204, 200);
    repeating.link(202, 204);
    EXPECT_THAT(warnings_of(replaced(repeating.text(), "Type: R", "Type: C")), name("animation layers"));

    FbxFile morphing;
    animate(morphing, 2, "DeformPercent", "DeformPercent", "0,100");
    EXPECT_THAT(warnings_of(morphing.text()), name("blend shapes"));
}

TEST_F(FbxPose, FaultyCurvesAreRefused) {
    const auto with_curve = [](const std::string& keys, const std::string& times) {
        FbxFile file;
        animate(file, 2, "Lcl Translation", "X", keys, "", times);
        return file.text();
    };
    expect_refused("a.fbx", with_curve("0,1", "9,1"), "times fall");
    expect_refused("a.fbx", with_curve("0,nan", "0,1"), "NaN");
    expect_refused("a.fbx", with_curve("0,1,2", "0,1"), "disagree");
}

}  // namespace
}  // namespace sunder::io::testing
