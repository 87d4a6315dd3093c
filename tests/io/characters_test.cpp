// Dismembering characters by other authors in mid-animation. These tests are skipped where the models are absent.
#include "core/posing.hpp"
#include "support.hpp"

#include <functional>
#include <map>
#include <set>

namespace sunder::io::testing {
namespace {

using test::apart;
using test::drawn;
using test::sum_of;
using test::through;

struct Character {
    std::string file;
    std::vector<std::string> limbs;  ///< The joints to slice at.
};

std::ostream& operator<<(std::ostream& out, const Character& character) {
    return out << character.file;
}

std::uint16_t strongest_joint(const Joints& joints, Vec4 packed) {
    const std::array weights{packed.x, packed.y, packed.z, packed.w};
    return joints[static_cast<std::size_t>(std::max_element(weights.begin(), weights.end()) - weights.begin())];
}

/// A model baked as a character.
struct Figure {
    explicit Figure(const std::filesystem::path& path)
        : model(*read_model(path, {.bind_pose = true, .keep_carried = true})),
          parents(joint_parents(*model.rig)),
          asset(*bake(model.parts, {.joint_parents = parents})),
          size(apart(asset.report().bounds_min, asset.report().bounds_max)) {}

    const std::string& name_of(std::size_t joint) const { return model.rig->nodes[model.rig->joints[joint].node].name; }

    std::uint16_t joint_named(const std::string& name) const {
        std::uint16_t joint = 0;
        while (joint < parents.size() && name_of(joint) != name) {
            ++joint;
        }
        EXPECT_LT(joint, parents.size()) << name;
        return joint;
    }

    bool is_within(std::uint16_t joint, std::uint16_t limb) const {
        while (joint != no_joint && joint != limb) {
            joint = parents[joint];
        }
        return joint == limb;
    }

    std::vector<Matrix> pose_at(const Animation& animation, float share) const {
        std::vector<Matrix> pose;
        animated_pose(*model.rig, animation, share * duration_of(animation), pose);
        return pose;
    }

    /// Square to the bone, halfway to its first child. A last bone is cut in the middle of its skin.
    Slice slice_at(std::uint16_t joint, std::span<const Matrix> pose) const {
        const Vec3 start = origin_of(joint);
        const auto child = static_cast<std::size_t>(std::find(parents.begin(), parents.end(), joint) - parents.begin());
        const Vec3 middle =
            child < parents.size() ? sum_of(start, sum_of(origin_of(child), start, -1), 0.5F) : middle_of_skin(joint);
        const Vec3 at = through(pose[joint], middle);
        return {at, sum_of(at, through(pose[joint], start), -1)};
    }

    Model model;
    std::vector<std::uint16_t> parents;
    Asset asset;
    float size;

private:
    Vec3 middle_of_skin(std::uint16_t joint) const {
        Vec3 sum;
        float count = 0;
        for (const Part& part : model.parts) {
            for (std::size_t i = 0; i < part.positions.size(); ++i) {
                if (strongest_joint(part.joints[i], part.weights[i]) != joint) continue;
                sum = sum_of(sum, through(part.transform, part.positions[i]));
                ++count;
            }
        }
        return sum_of({}, sum, 1 / count);
    }

    /// In bind pose. A bind matrix here only turns, scales evenly and moves.
    Vec3 origin_of(std::size_t joint) const {
        const Matrix& m = model.rig->joints[joint].inverse_bind;
        const auto along = [&](std::size_t i) {
            return -(m[i] * m[12] + m[i + 1] * m[13] + m[i + 2] * m[14]) / (m[0] * m[0] + m[1] * m[1] + m[2] * m[2]);
        };
        return {along(0), along(4), along(8)};
    }
};

/// The names of the joints that all but alone move a vertex of the island which counts, given its place at rest.
std::set<std::string> joints_of(const Figure& figure, const Body& body, IslandId island,
                                const std::function<bool(std::uint16_t, Vec3)>& counts) {
    Mesh mesh;
    EXPECT_TRUE(body.mesh(island, mesh, {.sources = true, .at_rest = true}));
    std::set<std::string> names;
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        const Vec4 weights = mesh.weights[i];
        const std::uint16_t joint = strongest_joint(mesh.joints[i], weights);
        const bool is_firm = std::max({weights.x, weights.y, weights.z, weights.w}) > 0.8F;
        if (is_firm && counts(joint, sum_of(mesh.positions[i], mesh.origin))) names.insert(figure.name_of(joint));
    }
    return names;
}

/// The farthest that a vertex of the source is from where the body drew it before, once it is on the frozen island.
float jump_of(const Mesh& before, const Mesh& after) {
    const auto key_of = [](const VertexSource& source) {
        return std::tuple{source.part, source.triangle, source.weights.x, source.weights.y, source.weights.z};
    };
    std::map<decltype(key_of({})), Vec3> places;
    for (std::size_t i = 0; i < before.positions.size(); ++i) {
        if (before.sources[i].triangle != VertexSource::none) places[key_of(before.sources[i])] = before.positions[i];
    }
    float jump = -1;
    for (std::size_t i = 0; i < after.positions.size(); ++i) {
        const auto found = places.find(key_of(after.sources[i]));
        if (found != places.end()) jump = std::max(jump, apart(found->second, after.positions[i]));
    }
    return jump < 0 ? std::numeric_limits<float>::max() : jump;
}

Mesh sourced_mesh(const Body& body, IslandId island, bool at_rest) {
    Mesh mesh;
    EXPECT_TRUE(body.mesh(island, mesh, {.sources = true, .at_rest = at_rest}));
    return mesh;
}

void expect_only_limb(const Figure& figure, const Body& body, IslandId loose, std::uint16_t limb) {
    const std::vector<Matrix> at_rest(figure.parents.size(), identity_matrix);
    const Slice slice = figure.slice_at(limb, at_rest);
    // A foot that hangs from the root, for inverse kinematics, goes with the leg that it touches.
    const auto is_foreign = [&](std::uint16_t joint, Vec3 /*point*/) {
        return !figure.is_within(joint, limb) && !figure.name_of(joint).starts_with("Foot.");
    };
    const auto is_beyond = [&](std::uint16_t joint, Vec3 point) {
        // A stubby boot's toe reaches up to the plane, so only what lies along the bone must go.
        const Vec3 step = sum_of(point, slice.at, -1);
        const float along = step.x * slice.normal.x + step.y * slice.normal.y + step.z * slice.normal.z;
        return along > 0.5F * apart(step, {}) * apart(slice.normal, {}) && joint != limb &&
               figure.is_within(joint, limb);
    };
    EXPECT_EQ(joints_of(figure, body, loose, is_foreign), std::set<std::string>());
    EXPECT_EQ(joints_of(figure, body, body.standing(), is_beyond), std::set<std::string>());
}

void expect_twin(const Body& body, const Outcome& outcome) {
    Body twin(body.asset());
    Outcome echo;
    ASSERT_TRUE(twin.apply(outcome.edit.bytes, echo));
    EXPECT_EQ(twin.digest(), body.digest());
}

void expect_clean_loss(const Figure& figure, const Slice& slice, std::uint16_t limb, std::span<const Matrix> pose,
                       std::span<const Matrix> later) {
    Body body(figure.asset);
    ASSERT_TRUE(body.pose(body.standing(), pose));
    const Mesh before = drawn(sourced_mesh(body, body.standing(), true), pose);
    Outcome outcome;
    ASSERT_TRUE(body.cut(body.standing(), slice, outcome));
    ASSERT_EQ(outcome.detached.size(), 1U);
    const IslandId loose = outcome.detached[0];
    expect_only_limb(figure, body, loose, limb);
    expect_twin(body, outcome);

    ASSERT_TRUE(body.pose(body.standing(), later));
    EXPECT_LT(jump_of(before, drawn(sourced_mesh(body, loose, false))), 1e-5F * figure.size);
    EXPECT_LT(test::excess_over(*body.hulls(loose), *body.mesh(loose)), 0.01F * figure.size);
    for (const IslandId side : {loose, body.standing()}) {
        EXPECT_TRUE(test::is_sealed(body, side, pose) && test::is_sealed(body, side, later));
    }
}

class Characters : public ::testing::TestWithParam<Character> {
protected:
    void SetUp() override {
        if (!std::filesystem::exists(folder)) GTEST_SKIP() << "there are no characters in " << folder;
    }

    const std::filesystem::path folder = std::filesystem::path(SUNDER_SOURCE_DIR) / "../shared/models/characters";
};

TEST_P(Characters, LoseTheLimbThatIsSlicedAndNoOther) {
    const Figure figure(folder / GetParam().file);
    const std::vector<Animation>& animations = figure.model.rig->animations;
    for (std::size_t turn = 0; turn < 3; ++turn) {
        const Animation& animation = animations[turn * animations.size() / 3];
        const float share = 0.15F + 0.3F * static_cast<float>(turn);
        const std::vector<Matrix> pose = figure.pose_at(animation, share);
        for (const std::string& name : GetParam().limbs) {
            SCOPED_TRACE(name + " in " + animation.name);
            const std::uint16_t limb = figure.joint_named(name);
            Slice slice = figure.slice_at(limb, pose);
            if (turn > 0) slice.radius = 0.2F * figure.size;
            expect_clean_loss(figure, slice, limb, pose, figure.pose_at(animations.back(), 1 - share));
        }
    }
}

INSTANTIATE_TEST_SUITE_P(
    Shared, Characters,
    ::testing::Values(
        Character{"cesium_man.glb",
                  {"Skeleton_arm_joint_L__4_", "Skeleton_arm_joint_R__2_", "leg_joint_L_1", "leg_joint_R_2"}},
        Character{"fox.glb", {"b_RightForeArm_07", "b_LeftForeArm_010", "b_LeftLeg02_016", "b_Tail02_013"}},
        Character{"kaykit_knight.glb", {"upperarm.r", "lowerarm.l", "lowerleg.l", "lowerleg.r"}},
        Character{"mannequiny.glb", {"upperarm.r", "lowerarm.l", "thigh.l", "calf.r"}},
        Character{"quaternius_robot.glb", {"UpperArm.R", "LowerArm.L", "UpperLeg.L", "LowerLeg.R"}},
        Character{"quaternius_skeleton.fbx", {"R.UpperLeg", "L.DownLeg", "L.UpperLeg.001", "R.DownLeg.001"}},
        Character{"quaternius_zombie.fbx", {"RightArm", "LeftForeArm", "LeftUpLeg", "RightLeg"}},
        Character{"rigged_figure.glb", {"arm_joint_R_1", "arm_joint_L_2", "leg_joint_L_1", "leg_joint_R_2"}}));

using Knight = Characters;

std::set<std::string> kept_on(const Figure& figure, const Body& body, IslandId island) {
    std::vector<FragmentId> fragments;
    EXPECT_TRUE(body.fragments(island, fragments));
    std::set<std::string> names;
    for (const FragmentId id : fragments) {
        if (body.fragment(id)->kept) names.insert(figure.model.node_paths[body.fragment(id)->tag].back());
    }
    return names;
}

// Its shoulders and thighs are sunk in its trunk, and fold over in some poses.
TEST_F(Knight, LosesJustOneLimbInEveryAnimation) {
    const Figure knight(folder / "kaykit_knight.glb");
    for (const Animation& animation : knight.model.rig->animations) {
        const std::vector<Matrix> pose = knight.pose_at(animation, 0.8F);
        for (const std::string name : {"upperarm.l", "upperarm.r", "upperleg.l", "upperleg.r"}) {
            SCOPED_TRACE(name + " in " + animation.name);
            Body body(knight.asset);
            Outcome outcome;
            ASSERT_TRUE(body.pose(body.standing(), pose));
            ASSERT_TRUE(body.cut(body.standing(), knight.slice_at(knight.joint_named(name), pose), outcome));
            ASSERT_EQ(outcome.detached.size(), 1U);
            expect_only_limb(knight, body, outcome.detached[0], knight.joint_named(name));
        }
    }
}

TEST_F(Knight, LosesItsSwordArmInMidSwingAndThenItsHand) {
    const Figure knight(folder / "kaykit_knight.glb");
    const std::vector<Matrix> swing =
        knight.pose_at(**find_animation(*knight.model.rig, "1H_Melee_Attack_Chop"), 0.45F);
    const std::vector<Matrix> run = knight.pose_at(**find_animation(*knight.model.rig, "Running_A"), 0.3F);
    const std::set<std::string> swords{"1H_Sword", "2H_Sword"};
    Body body(knight.asset);
    Outcome outcome;
    ASSERT_TRUE(body.pose(body.standing(), swing));
    ASSERT_TRUE(body.cut(body.standing(), knight.slice_at(knight.joint_named("upperarm.r"), swing), outcome));
    const IslandId arm = outcome.detached.at(0);
    EXPECT_EQ(kept_on(knight, body, arm), swords);
    EXPECT_EQ(kept_on(knight, body, body.standing()).size(), 7U);

    ASSERT_TRUE(body.pose(body.standing(), run));
    EXPECT_TRUE(test::is_sealed(body, body.standing(), run));
    ASSERT_TRUE(body.cut(arm, knight.slice_at(knight.joint_named("lowerarm.r"), swing), outcome));
    ASSERT_EQ(body.island_count(), 3U);
    const IslandId hand = kept_on(knight, body, arm).empty() ? outcome.detached.at(0) : arm;
    EXPECT_EQ(kept_on(knight, body, hand), swords);
    EXPECT_TRUE(
        joints_of(knight, body, hand, [](std::uint16_t /*joint*/, Vec3 /*point*/) { return true; }).contains("hand.r"));
}

}  // namespace
}  // namespace sunder::io::testing
