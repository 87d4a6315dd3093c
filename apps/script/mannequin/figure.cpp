// The mannequin's shapes, as cages: a trunk of six-sided rings, from which four-sided limbs are drawn out.
#include "script/mannequin/cage.hpp"
#include "script/mannequin/mannequin.hpp"

#include <algorithm>
#include <span>

namespace sunder::script::mannequin {
namespace {

using Loop = Cage::Loop;

constexpr Vec4 skin{0.80F, 0.56F, 0.40F, 1};
constexpr Vec4 shirt{0.80F, 0.78F, 0.70F, 1};
constexpr Vec4 trousers{0.07F, 0.19F, 0.36F, 1};
constexpr Vec4 leather{0.16F, 0.07F, 0.03F, 1};
constexpr Vec4 straw{0.78F, 0.58F, 0.20F, 1};
constexpr Vec4 walnut{0.28F, 0.13F, 0.05F, 1};

/// `share` of the weight is the second joint's.
struct Blend {
    Joint first;
    Joint second = first;
    float share = 0;
};

Weights weights_of(Blend blend, Side side) {
    Weights weights{{on(side, blend.first), 1 - blend.share}};
    weights[on(side, blend.second)] += blend.share;
    return weights;
}

/// Each ring's colour is that of the quads that lead to it.
struct TrunkRing {
    float y;
    float half_width;
    float back;
    float front;
    float ridge;  ///< How far the middles of the front and the back stand out.
    Blend blend;
    Vec4 color;
};

constexpr std::size_t shoulder_ring = 5;
constexpr auto trunk_rings = std::to_array<TrunkRing>({
    {0.930F, 0.185F, -0.125F, 0.090F, 0, {hips}, trousers},
    {1.030F, 0.155F, -0.095F, 0.085F, 0.015F, {hips, spine, 0.3F}, trousers},
    {1.070F, 0.145F, -0.080F, 0.085F, 0.015F, {hips, spine, 0.6F}, leather},
    {1.200F, 0.150F, -0.085F, 0.105F, 0.015F, {spine, chest, 0.4F}, shirt},
    {1.340F, 0.175F, -0.115F, 0.125F, 0.010F, {chest}, shirt},
    {1.478F, 0.175F, -0.085F, 0.060F, 0.015F, {chest}, shirt},
    {1.520F, 0.050F, -0.052F, 0.028F, 0.020F, {chest, neck, 0.5F}, shirt},
    {1.590F, 0.043F, -0.036F, 0.030F, 0.020F, {neck, head, 0.5F}, skin},
    {1.585F, 0.058F, -0.040F, 0.072F, 0.030F, {head}, skin},
    {1.680F, 0.088F, -0.072F, 0.078F, 0.032F, {head}, skin},
    {1.795F, 0.078F, -0.070F, 0.070F, 0.025F, {head}, skin},
});

/// Of the left side. `outward` and `forward` go from its centre to the middles of two sides.
struct LimbRing {
    Vec3 center;
    Vec3 outward;
    Vec3 forward;
    Blend blend;
    Vec4 color;
};

LimbRing arm_ring(float distance, float thickness, float width, Blend blend, Vec4 color) {
    return {along_arm(distance), {-arm_axis.y * thickness, arm_axis.x * thickness, 0}, {0, 0, width}, blend, color};
}

std::vector<LimbRing> arm_rings() {
    return {{{0.232F, 1.378F, -0.01F}, {0.038F, 0.054F, 0}, {0, 0, 0.066F}, {upper_arm, chest, 0.1F}, shirt},
            arm_ring(0.17F, 0.054F, 0.058F, {upper_arm}, shirt),
            arm_ring(0.27F, 0.038F, 0.040F, {upper_arm, forearm, 0.35F}, skin),
            arm_ring(0.34F, 0.046F, 0.050F, {forearm}, skin),
            arm_ring(0.50F, 0.024F, 0.029F, {forearm}, skin),
            arm_ring(0.55F, 0.022F, 0.028F, {forearm, hand, 0.7F}, skin),
            arm_ring(0.59F, 0.034F, 0.058F, {hand}, skin),
            arm_ring(0.69F, 0.030F, 0.050F, {hand}, skin)};
}

constexpr auto leg_rings = std::to_array<LimbRing>({
    {{0.100F, 0.800F, -0.002F}, {0.090F, 0.015F, 0}, {0, 0, 0.100F}, {thigh, hips, 0.1F}, trousers},
    {{0.100F, 0.580F, 0.008F}, {0.064F, 0, 0}, {0, 0, 0.070F}, {thigh}, trousers},
    {{0.100F, 0.490F, 0.008F}, {0.054F, 0, 0}, {0, 0, 0.056F}, {thigh, shin, 0.5F}, trousers},
    {{0.100F, 0.380F, -0.012F}, {0.066F, 0, 0}, {0, 0, 0.072F}, {shin}, trousers},
    {{0.100F, 0.160F, -0.010F}, {0.038F, 0, 0}, {0, 0, 0.042F}, {shin}, trousers},
    {{0.100F, 0.085F, -0.005F}, {0.042F, 0, 0}, {0, 0.010F, 0.055F}, {shin, foot, 0.7F}, leather},
    {{0.104F, 0.050F, 0.055F}, {0.058F, 0, 0}, {0, 0.004F, 0.145F}, {foot}, leather},
    {{0.104F, -0.001F, 0.060F}, {0.060F, 0, 0}, {0, 0, 0.150F}, {foot}, leather},
    {{0.104F, 0.000F, 0.060F}, {0.048F, 0, 0}, {0, 0, 0.130F}, {foot}, leather},
});

/// From the left front, by the left back, to the middle of the front.
Loop add_trunk_ring(Cage& cage, const TrunkRing& ring, bool is_crotch) {
    const float middle_y = is_crotch ? ring.y - 0.07F : ring.y;
    const float tuck = is_crotch ? 0.03F : 0;
    const float x = ring.half_width;
    Loop loop;
    for (const Vec3 point : {Vec3{x, ring.y, ring.front}, Vec3{x, ring.y, ring.back},
                             Vec3{0, middle_y, ring.back - ring.ridge + tuck}, Vec3{-x, ring.y, ring.back},
                             Vec3{-x, ring.y, ring.front}, Vec3{0, middle_y, ring.front + ring.ridge - tuck}}) {
        loop.push_back(cage.add_point(point, weights_of(ring.blend, Side::left)));
    }
    return loop;
}

/// `opening` runs outer front, inner front, inner back, outer back.
void add_limb(Cage& cage, Side side, Loop opening, std::span<const LimbRing> rings) {
    const auto oriented = [side](Loop loop) {
        if (side == Side::right) std::reverse(loop.begin(), loop.end());
        return loop;
    };
    Loop last = oriented(std::move(opening));
    for (const LimbRing& ring : rings) {
        Loop loop;
        for (const auto [out, ahead] : {Vec2{1, 1}, Vec2{-1, 1}, Vec2{-1, -1}, Vec2{1, -1}}) {
            const Vec3 point{ring.center.x + out * ring.outward.x + ahead * ring.forward.x,
                             ring.center.y + out * ring.outward.y + ahead * ring.forward.y,
                             ring.center.z + out * ring.outward.z + ahead * ring.forward.z};
            loop.push_back(cage.add_point(on(side, point), weights_of(ring.blend, side)));
        }
        loop = oriented(std::move(loop));
        cage.bridge(last, loop, ring.color);
        last = loop;
    }
    cage.close(last, rings.back().color);
}

struct Turn {
    float radius;
    float height;
    Vec4 color;
};

/// A rigid thing, turned about `axis` from its foot up. The axis is a unit vector at right angles to x.
Cage turned(std::span<const Turn> profile, Vec3 foot_point, Vec3 axis, float depth, std::uint16_t joint) {
    Cage cage;
    Loop last;
    for (const Turn& turn : profile) {
        Loop loop;
        for (const auto [u, v] : {Vec2{1, 1}, Vec2{1, -1}, Vec2{-1, -1}, Vec2{-1, 1}}) {
            const float ahead = v * turn.radius * depth;
            const Vec3 point{foot_point.x + u * turn.radius, foot_point.y + axis.y * turn.height - axis.z * ahead,
                             foot_point.z + axis.z * turn.height + axis.y * ahead};
            loop.push_back(cage.add_point(point, {{joint, 1}}));
        }
        if (last.empty()) {
            cage.close({loop.rbegin(), loop.rend()}, turn.color);
        } else {
            cage.bridge(last, loop, turn.color);
        }
        last = loop;
    }
    cage.close(last, profile.back().color);
    return cage;
}

}  // namespace

Shape body_shape() {
    constexpr std::size_t left_step = 0;
    constexpr std::size_t right_step = 3;
    Cage cage;
    std::vector<Loop> rings{add_trunk_ring(cage, trunk_rings[0], true)};
    for (std::size_t i = 1; i < trunk_rings.size(); ++i) {
        rings.push_back(add_trunk_ring(cage, trunk_rings[i], false));
        for (std::size_t step = 0; step < rings[i].size(); ++step) {
            const bool is_armhole = i == shoulder_ring && (step == left_step || step == right_step);
            if (!is_armhole) cage.bridge_step(rings[i - 1], rings[i], step, trunk_rings[i].color);
        }
    }
    const Loop& crown = rings.back();
    cage.close({crown[0], crown[1], crown[2], crown[5]}, skin);
    cage.close({crown[5], crown[2], crown[3], crown[4]}, skin);

    const Loop& seat = rings.front();
    add_limb(cage, Side::left, {seat[0], seat[5], seat[2], seat[1]}, leg_rings);
    add_limb(cage, Side::right, {seat[4], seat[5], seat[2], seat[3]}, leg_rings);
    const Loop& above = rings[shoulder_ring];
    const Loop& below = rings[shoulder_ring - 1];
    add_limb(cage, Side::left, {above[0], below[0], below[1], above[1]}, arm_rings());
    add_limb(cage, Side::right, {above[4], below[4], below[3], above[3]}, arm_rings());
    return cage.subdivided().subdivided().shape();
}

Shape hat_shape() {
    constexpr auto profile = std::to_array<Turn>({{0.170F, -0.006F, straw},
                                                  {0.185F, 0.006F, straw},
                                                  {0.100F, 0.006F, straw},
                                                  {0.098F, 0.016F, straw},
                                                  {0.096F, 0.045F, leather},
                                                  {0.092F, 0.105F, straw},
                                                  {0.060F, 0.100F, straw}});
    return turned(profile, {0, 1.725F, 0.005F}, {0, 0.995F, -0.0999F}, 1.15F, head).subdivided().subdivided().shape();
}

Shape stick_shape() {
    constexpr auto profile = std::to_array<Turn>({{0.024F, -0.115F, straw},
                                                  {0.028F, -0.070F, straw},
                                                  {0.014F, -0.065F, straw},
                                                  {0.014F, 0.050F, walnut},
                                                  {0.012F, 0.620F, walnut},
                                                  {0.012F, 0.680F, straw}});
    const Vec3 grip = on(Side::right, along_arm(0.625F));
    return turned(profile, grip, {0, -0.28F, 0.96F}, 1, on(Side::right, hand)).subdivided().shape();
}

}  // namespace sunder::script::mannequin
