// The mannequin's skeleton, and a walk that follows the angles measured in human gait.
#include "script/mannequin/mannequin.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <string>
#include <utility>

namespace sunder::script::mannequin {
namespace {

constexpr int key_count = 40;
constexpr float stride_seconds = 1.1F;

/// Degrees, at each tenth of a stride from the moment that the heel lands.
using Gait = std::array<double, 10>;
constexpr Gait hip_flexion{24, 21, 12, 1, -9, -16, -11, 8, 22, 26};
constexpr Gait knee_flexion{4, 17, 15, 8, 5, 12, 38, 60, 46, 14};
constexpr Gait toe_lift{0, -4, 3, 7, 10, 6, -14, -6, 3, 2};
/// A cosine.
constexpr Gait swing{1, 0.809, 0.309, -0.309, -0.809, -1, -0.809, -0.309, 0.309, 0.809};

/// A Catmull-Rom spline through the table. `phase` is in strides, and not negative.
double at_phase(const Gait& gait, double phase) {
    const double place = phase * static_cast<double>(gait.size());
    const auto first = static_cast<std::size_t>(place);
    const double t = place - std::floor(place);
    const auto value = [&](std::size_t step) { return gait[(first + gait.size() + step - 1) % gait.size()]; };
    const double cubic = 3 * (value(1) - value(2)) + value(3) - value(0);
    const double square = 2 * value(0) - 5 * value(1) + 4 * value(2) - value(3);
    return value(1) + t * (value(2) - value(0) + t * (square + t * cubic)) / 2;
}

/// About a unit axis, by up to 90 degrees, where these series are as good as a float.
Vec4 turn(Vec3 axis, double degrees) {
    const double half = degrees * 3.141592653589793 / 360;
    const double square = half * half;
    const auto sine = static_cast<float>(half * (1 - square / 6 * (1 - square / 20 * (1 - square / 42))));
    return {axis.x * sine, axis.y * sine, axis.z * sine, std::sqrt(1 - sine * sine)};
}

/// `b` first, then `a`.
Vec4 after(Vec4 a, Vec4 b) {
    return {a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
            a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

constexpr Vec3 x_axis{1, 0, 0};
constexpr Vec3 y_axis{0, 1, 0};
constexpr Vec3 z_axis{0, 0, 1};

/// For the left side, whose heel lands at phase 0.
Vec4 rotation_at(Joint joint, double phase) {
    constexpr Vec3 elbow_axis{arm_axis.y, -arm_axis.x, 0};
    const double stride = at_phase(swing, phase);
    const double sway = at_phase(swing, phase + 0.75);
    switch (joint) {
        case hips:
            return after(turn(y_axis, -5 * stride), turn(z_axis, 2 * sway));
        case spine:
            return after(turn(y_axis, 4 * stride), after(turn(z_axis, -2.5 * sway), turn(x_axis, 3)));
        case chest:
            return turn(y_axis, 6 * stride);
        case neck:
            return turn(y_axis, -3 * stride);
        case head:
            return after(turn(y_axis, -2 * stride), turn(x_axis, -2));
        case upper_arm:
            return after(turn(x_axis, 4 + 18 * stride), turn(z_axis, -26));
        case forearm:
            return turn(elbow_axis, 24 - 12 * at_phase(swing, phase + 0.95));
        case hand:
            return turn(elbow_axis, -14);
        case thigh:
            return after(after(turn(y_axis, 5 * stride), turn(z_axis, -1 - 2 * sway)),
                         turn(x_axis, -at_phase(hip_flexion, phase)));
        case shin:
            return turn(x_axis, at_phase(knee_flexion, phase));
        case foot:
            return turn(x_axis, -at_phase(toe_lift, phase));
    }
    return {0, 0, 0, 1};
}

struct Bone {
    const char* name;
    Joint joint;
    Joint parent;
    Vec3 at;  ///< In bind pose, on the left.
};

std::vector<Bone> bones() {
    return {{"hips", hips, hips, {0, 0.96F, 0}},
            {"spine", spine, hips, {0, 1.06F, -0.01F}},
            {"chest", chest, spine, {0, 1.24F, -0.01F}},
            {"neck", neck, chest, {0, 1.51F, -0.015F}},
            {"head", head, neck, {0, 1.60F, 0}},
            {"upper_arm", upper_arm, chest, along_arm(0)},
            {"forearm", forearm, upper_arm, along_arm(0.28F)},
            {"hand", hand, forearm, along_arm(0.54F)},
            {"thigh", thigh, hips, {0.10F, 0.91F, -0.005F}},
            {"shin", shin, thigh, {0.10F, 0.49F, 0.008F}},
            {"foot", foot, shin, {0.10F, 0.085F, -0.005F}}};
}

void add_bone(io::Rig& rig, const Bone& bone, Side side) {
    const bool is_paired = bone.joint >= upper_arm;
    const std::string prefix = side == Side::left ? "left_" : "right_";
    const Vec3 at = on(side, bone.at);
    const Vec3 from = bone.joint == hips ? Vec3{} : on(side, bones()[bone.parent].at);
    rig.nodes.push_back({.name = is_paired ? prefix + bone.name : bone.name,
                         .parent = bone.joint == hips ? io::RigNode::none : on(side, bone.parent),
                         .translation = {at.x - from.x, at.y - from.y, at.z - from.z}});
    rig.joints.push_back({on(side, bone.joint), {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -at.x, -at.y, -at.z, 1}});

    io::AnimationChannel channel{on(side, bone.joint), io::Property::rotation};
    for (int key = 0; key <= key_count; ++key) {
        const int step = (side == Side::left ? key : key + key_count / 2) % key_count;
        const Vec4 left = rotation_at(bone.joint, static_cast<double>(step) / key_count);
        channel.times.push_back(stride_seconds * static_cast<float>(key) / key_count);
        channel.values.push_back(side == Side::left ? left : Vec4{left.x, -left.y, -left.z, left.w});
    }
    rig.animations.front().channels.push_back(std::move(channel));
}

float lowest_sole(std::span<const Matrix> pose) {
    float lowest = 1;
    for (const Side side : {Side::left, Side::right}) {
        const Matrix& m = pose[on(side, foot)];
        for (const Vec3 heel_or_toe : {Vec3{0.1F, 0, -0.05F}, Vec3{0.1F, 0, 0.165F}}) {
            const Vec3 point = on(side, heel_or_toe);
            lowest = std::min(lowest, m[1] * point.x + m[9] * point.z + m[13]);
        }
    }
    return lowest;
}

/// The hips lean over the leg that bears the weight, and sink until a sole is on the floor.
io::AnimationChannel hip_motion(const io::Rig& rig) {
    const io::Animation& walk = rig.animations.front();
    io::AnimationChannel channel{hips, io::Property::translation, io::Interpolation::linear,
                                 walk.channels.front().times};
    std::vector<Matrix> pose;
    for (int key = 0; key <= key_count; ++key) {
        io::animated_pose(rig, walk, channel.times[static_cast<std::size_t>(key)], pose);
        const double sway = at_phase(swing, static_cast<double>(key % key_count) / key_count + 0.75);
        const float height = rig.nodes[hips].translation.y - lowest_sole(pose);
        channel.values.push_back({static_cast<float>(0.012 * sway), height, 0, 0});
    }
    return channel;
}

}  // namespace

io::Rig rig() {
    io::Rig rig{.animations = {{.name = "walk"}}};
    for (const Bone& bone : bones()) {
        add_bone(rig, bone, Side::left);
    }
    for (const Bone& bone : bones()) {
        if (bone.joint >= upper_arm) add_bone(rig, bone, Side::right);
    }
    rig.animations.front().channels.push_back(hip_motion(rig));
    return rig;
}

}  // namespace sunder::script::mannequin
