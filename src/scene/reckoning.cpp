#include "scene/reckoning.hpp"

#include "math/portable.hpp"
#include "rigid/arithmetic.hpp"

#include <algorithm>
#include <numbers>

namespace sunder::detail {
namespace {

constexpr double velocity_steps = 128;
constexpr double spin_steps = 256;
constexpr double rotation_steps = 32767;

struct Quaternion {
    Vec3d axis;
    double w = 1;
};

Quaternion normalized(const Quaternion& q) {
    const double size = std::sqrt(length_squared(q.axis) + q.w * q.w);
    return {q.axis / size, q.w / size};
}

/// Each row of the products of its parts is the quaternion times one of those. The longest row is the most precise.
Quaternion quaternion_of(const Matrix& m) {
    const Vec3d x = rigid::column(m, 0);
    const Vec3d y = rigid::column(m, 1);
    const Vec3d z = rigid::column(m, 2);
    const Vec3d turn{y.z - z.y, z.x - x.z, x.y - y.x};
    const std::array rows{Quaternion{turn, 1 + x.x + y.y + z.z},
                          Quaternion{{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x}, turn.x},
                          Quaternion{{x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y}, turn.y},
                          Quaternion{{x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z}, turn.z}};
    return normalized(
        std::ranges::max(rows, {}, [](const Quaternion& row) { return length_squared(row.axis) + row.w * row.w; }));
}

Vec3d rotated(const Quaternion& q, Vec3d v) {
    const Vec3d twice = cross(q.axis, v) * 2.0;
    return v + twice * q.w + cross(q.axis, twice);
}

std::int16_t to_steps(double value, double steps) {
    return static_cast<std::int16_t>(std::clamp(std::floor(value * steps + 0.5), -32767.0, 32767.0));
}

std::array<std::int16_t, 3> to_steps(Vec3 v, double steps) {
    return {to_steps(v.x, steps), to_steps(v.y, steps), to_steps(v.z, steps)};
}

Vec3d from_steps(std::span<const std::int16_t> numbers, double steps) {
    return {numbers[0] / steps, numbers[1] / steps, numbers[2] / steps};
}

}  // namespace

PackedMotion pack_motion(const Matrix& rest_to_world, Vec3 pivot, Vec3 velocity, Vec3 spin, bool is_falling) {
    const auto [axis, w] = quaternion_of(rest_to_world);
    const auto [x, y, z] = to_steps(narrow(axis), rotation_steps);
    return {saturated(rigid::turned(rest_to_world, widen(pivot)) + rigid::column(rest_to_world, 3)),
            {x, y, z, to_steps(w, rotation_steps)},
            to_steps(velocity, velocity_steps),
            to_steps(spin, spin_steps),
            is_falling};
}

Reckoned reckon(const Reckoning& from, std::uint64_t ticks, double duration, Vec3 gravity) {
    const PackedMotion& motion = from.motion;
    const double time = static_cast<double>(std::min(ticks, max_reckoned_ticks)) * duration;
    const Vec3d velocity = from_steps(motion.velocity, velocity_steps);
    const Vec3d spin = from_steps(motion.spin, spin_steps);
    const Vec3d gained = motion.is_falling ? widen(gravity) * time : Vec3d{};
    // Engines add gravity before they move a body, so it falls half a tick ahead.
    const Vec3d center = widen(motion.center) + velocity * time + gained * ((time + duration) / 2);

    const double half_turns = length(spin) * time / (4 * std::numbers::pi);
    const Quaternion since{unit(spin) * sin_turns(half_turns), cos_turns(half_turns)};
    const Quaternion then = normalized({from_steps(motion.rotation, 1), static_cast<double>(motion.rotation[3])});
    const auto turned = [&](Vec3d v) { return rotated(since, rotated(then, v)); };
    return {
        rigid::matrix_of(turned({1, 0, 0}), turned({0, 1, 0}), turned({0, 0, 1}), center - turned(widen(from.pivot))),
        narrow(velocity + gained), narrow(spin)};
}

}  // namespace sunder::detail
