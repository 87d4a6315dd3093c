// 3D vector arithmetic, in single and double precision. Every sum runs x, then y, then z, so that it rounds the same
// way everywhere.
#pragma once

#include <sunder/vector.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>

namespace sunder::detail {

struct Vec3d {
    double x = 0;
    double y = 0;
    double z = 0;

    friend bool operator==(const Vec3d&, const Vec3d&) = default;
};

template <class V>
concept Vector3 = std::same_as<V, Vec3> || std::same_as<V, Vec3d>;

template <Vector3 V>
using ScalarOf = decltype(V::x);

inline Vec3d widen(Vec3 v) {
    return {v.x, v.y, v.z};
}

inline Vec3 narrow(Vec3d v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

template <Vector3 V>
inline V operator+(V a, V b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

template <Vector3 V>
inline V operator-(V a, V b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

template <Vector3 V>
inline V operator-(V v) {
    return {-v.x, -v.y, -v.z};
}

template <Vector3 V>
inline V operator*(V v, ScalarOf<V> factor) {
    return {v.x * factor, v.y * factor, v.z * factor};
}

template <Vector3 V>
inline V operator/(V v, ScalarOf<V> divisor) {
    return {v.x / divisor, v.y / divisor, v.z / divisor};
}

template <Vector3 V>
inline V& operator+=(V& a, V b) {
    a = a + b;
    return a;
}

template <Vector3 V>
inline ScalarOf<V> dot(V a, V b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <Vector3 V>
inline V cross(V a, V b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <Vector3 V>
inline ScalarOf<V> length_squared(V v) {
    return dot(v, v);
}

template <Vector3 V>
inline ScalarOf<V> length(V v) {
    return std::sqrt(dot(v, v));
}

/// `v` at length 1, or `fallback` if it is too short to have a direction.
template <Vector3 V>
inline V unit(V v, V fallback = {0, 1, 0}) {
    const auto squared = dot(v, v);
    return squared > 1e-35F ? v * (1 / std::sqrt(squared)) : fallback;
}

template <Vector3 V>
inline V lerp(V a, V b, ScalarOf<V> t) {
    return a + (b - a) * t;
}

/// `v` without its component along the unit vector `axis`.
template <Vector3 V>
inline V reject(V v, V axis) {
    return v - axis * dot(v, axis);
}

template <Vector3 V>
inline ScalarOf<V> distance_to_segment(V point, V from, V to) {
    using Scalar = ScalarOf<V>;
    const Scalar along = dot(point - from, to - from) / std::max(length_squared(to - from), Scalar{1e-30F});
    return length(point - lerp(from, to, std::clamp(along, Scalar{0}, Scalar{1})));
}

/// An axis that is not nearly parallel to the unit vector `v`: the x axis if that will do, and otherwise the y axis.
inline Vec3 axis_apart_from(Vec3 v) {
    return std::abs(v.x) < 0.9F ? Vec3{1, 0, 0} : Vec3{0, 1, 0};
}

/// Some unit vector at right angles to the unit vector `v`.
inline Vec3 perpendicular(Vec3 v) {
    return unit(cross(v, axis_apart_from(v)));
}

/// The triangle's normal, with a length of twice its area.
template <Vector3 V>
inline V area_vector(V a, V b, V c) {
    return cross(b - a, c - a);
}

inline Vec3 min(Vec3 a, Vec3 b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
}

inline Vec3 max(Vec3 a, Vec3 b) {
    return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}

inline float component(Vec3 v, int axis) {
    if (axis == 0) return v.x;
    return axis == 1 ? v.y : v.z;
}

/// The axis along which `v` is longest; the first wins a tie.
inline int major_axis(Vec3 v) {
    const Vec3 size = max(v, -v);
    if (size.x >= size.y && size.x >= size.z) return 0;
    return size.y >= size.z ? 1 : 2;
}

inline bool is_finite(Vec3 v) {
    return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}

/// Like `unit`, for a vector from the game, which may be of any length. One that is not finite also gives `fallback`.
inline Vec3 direction_of(Vec3 v, Vec3 fallback) {
    const double size = is_finite(v) ? length(widen(v)) : 0;
    return size > 0 ? narrow(widen(v) / size) : fallback;
}

inline Vec3 xyz(Vec4 v) {
    return {v.x, v.y, v.z};
}

inline bool is_finite(Vec2 v) {
    return std::isfinite(v.x) && std::isfinite(v.y);
}

inline bool is_finite(Vec4 v) {
    return is_finite(xyz(v)) && std::isfinite(v.w);
}

/// The 2D orientation test: twice the signed area of the triangle, positive if it is counter-clockwise. It is computed
/// in double precision, so that rounding does not spoil the sign.
inline double orient2d(Vec2 a, Vec2 b, Vec2 c) {
    return (double{b.x} - a.x) * (double{c.y} - a.y) - (double{b.y} - a.y) * (double{c.x} - a.x);
}

/// Projects points of a plane to 2D by dropping the coordinate in which the normal is largest, which adds no rounding.
/// What is counter-clockwise from the plane's front stays counter-clockwise.
class PlaneProjection {
public:
    explicit PlaneProjection(Vec3 normal) {
        const Vec3 size = max(normal, -normal);
        // A branch on which coordinate to drop would mispredict, so a table picks the other two.
        const std::size_t y_or_z = size.y >= size.z ? 1 : 2;
        const std::size_t dropped = y_or_z * (size.x >= std::max(size.y, size.z) ? 0 : 1);
        // They are swapped if the normal points along the negative axis, to keep the winding.
        const std::size_t swap = normal.*coordinates[dropped] < 0 ? 1 : 0;
        across_ = coordinates[dropped + 1 + swap];
        up_ = coordinates[dropped + 2 - swap];
    }

    Vec2 operator()(const Vec3& point) const { return {point.*across_, point.*up_}; }

    /// The two vectors in the plane that project to (1, 0) and (0, 1).
    std::array<Vec3d, 2> axes_in_plane(Vec3d normal) const {
        Vec3 across;
        Vec3 up;
        across.*across_ = 1;
        up.*up_ = 1;
        const Vec3d dropped = widen(Vec3{1, 1, 1} - across - up);
        const auto lifted = [&](Vec3d flat) { return flat - dropped * (dot(flat, normal) / dot(dropped, normal)); };
        return {lifted(widen(across)), lifted(widen(up))};
    }

private:
    using Coordinate = float Vec3::*;

    static constexpr std::array<Coordinate, 5> coordinates{&Vec3::x, &Vec3::y, &Vec3::z, &Vec3::x, &Vec3::y};

    Coordinate across_ = nullptr;
    Coordinate up_ = nullptr;
};

}  // namespace sunder::detail
