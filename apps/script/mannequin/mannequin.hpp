// A skinned figure about 1.8 tall, which stands on y = 0 and faces +z, so that its right is at -x. It uses only
// + - * / and sqrt, so every platform makes the same bits.
#pragma once

#include "script/shapes.hpp"

#include <sunder/io/rig.hpp>

namespace sunder::script::mannequin {

/// Each is also the number of its node. The right side's follow the left's in the same order.
enum Joint : std::uint16_t {
    hips,
    spine,
    chest,
    neck,
    head,
    upper_arm,
    forearm,
    hand,
    thigh,
    shin,
    foot,
};

enum class Side : std::uint8_t { left, right };

inline std::uint16_t on(Side side, Joint joint) {
    constexpr int joints_of_a_side = 1 + foot - upper_arm;
    return static_cast<std::uint16_t>(side == Side::right && joint >= upper_arm ? joint + joints_of_a_side : joint);
}

/// A point of the left side, or its image on the right.
inline Vec3 on(Side side, Vec3 point) {
    return {side == Side::right ? -point.x : point.x, point.y, point.z};
}

/// In bind pose the left arm runs straight from the shoulder, along this unit vector.
inline constexpr Vec3 arm_axis{0.6F, -0.8F, 0};

inline Vec3 along_arm(float distance) {
    return {0.185F + arm_axis.x * distance, 1.425F + arm_axis.y * distance, -0.01F};
}

/// One closed, smooth shell.
Shape body_shape();
Shape hat_shape();
/// In the right hand.
Shape stick_shape();

/// With one animation, "walk", which stays in place and ends as it starts.
io::Rig rig();

}  // namespace sunder::script::mannequin
