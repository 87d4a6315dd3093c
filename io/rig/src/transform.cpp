#include "transform.hpp"

#include <algorithm>

namespace sunder::io::detail {
namespace {

/// Each row is the quaternion times four times one of its components, so the longest is the surest.
std::array<double, 4> quaternion_of(Vector x, Vector y, Vector z) {
    const std::array<std::array<double, 4>, 4> rows{{
        {1 + x.x - y.y - z.z, y.x + x.y, z.x + x.z, y.z - z.y},
        {y.x + x.y, 1 - x.x + y.y - z.z, z.y + y.z, z.x - x.z},
        {z.x + x.z, z.y + y.z, 1 - x.x - y.y + z.z, x.y - y.x},
        {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z},
    }};
    std::size_t surest = 0;
    for (std::size_t i = 1; i < rows.size(); ++i) {
        if (rows[i][i] > rows[surest][surest]) surest = i;
    }
    const auto [a, b, c, w] = rows[surest];
    const double size = std::sqrt(a * a + b * b + c * c + w * w);
    return {a / size, b / size, c / size, w / size};
}

}  // namespace

Vector Transform::normal(Vector n) const {
    // The cofactors are the inverse transpose times the determinant, and exist even when that is zero.
    const Vector scaled = cross(y, z) * n.x + cross(z, x) * n.y + cross(x, y) * n.z;
    return mirrors() ? scaled * -1 : scaled;
}

Vec4 Transform::tangent(Vec4 t) const {
    const Vec3 moved = unit_or(direction({t.x, t.y, t.z}), {1, 0, 0});
    return {moved.x, moved.y, moved.z, mirrors() ? -t.w : t.w};
}

Matrix Transform::to_matrix() const {
    const Vec3 a = narrow(x);
    const Vec3 b = narrow(y);
    const Vec3 c = narrow(z);
    const Vec3 d = narrow(origin);
    return {a.x, a.y, a.z, 0, b.x, b.y, b.z, 0, c.x, c.y, c.z, 0, d.x, d.y, d.z, 1};
}

Transform operator*(const Transform& outer, const Transform& inner) {
    return {outer.direction(inner.x), outer.direction(inner.y), outer.direction(inner.z), outer.point(inner.origin)};
}

Transform uniform_scale(double factor) {
    return {{factor, 0, 0}, {0, factor, 0}, {0, 0, factor}, {}};
}

Transform add_weighted(const Transform& sum, const Transform& term, double weight) {
    return {sum.x + term.x * weight, sum.y + term.y * weight, sum.z + term.z * weight,
            sum.origin + term.origin * weight};
}

std::optional<Transform> inverse(const Transform& transform) {
    const auto& [x, y, z, origin] = transform;
    const double determinant = dot(x, cross(y, z));
    const bool has_volume = std::abs(determinant) > 1e-9 * length(x) * length(y) * length(z);
    if (!has_volume) return std::nullopt;
    const Vector a = cross(y, z) * (1 / determinant);
    const Vector b = cross(z, x) * (1 / determinant);
    const Vector c = cross(x, y) * (1 / determinant);
    Transform inverted{{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}, {}};
    inverted.origin = inverted.direction(origin) * -1;
    return inverted;
}

bool is_nearly(const Transform& a, const Transform& b) {
    const double size = std::max({length(a.x), length(a.y), length(a.z)});
    const double turn = std::max({length(a.x - b.x), length(a.y - b.y), length(a.z - b.z)});
    return turn <= 1e-4 * size && length(a.origin - b.origin) <= 1e-4 * std::max(size, length(a.origin));
}

Decomposed decompose(const Transform& transform) {
    const Vector scale{length(transform.x) * (transform.mirrors() ? -1 : 1), length(transform.y), length(transform.z)};
    Decomposed parts{.translation = transform.origin, .scale = scale};
    if (scale.x != 0 && scale.y != 0 && scale.z != 0) {
        parts.rotation =
            quaternion_of(transform.x * (1 / scale.x), transform.y * (1 / scale.y), transform.z * (1 / scale.z));
    }
    return parts;
}

Transform compose(Vector translation, const std::array<double, 4>& rotation, Vector scale) {
    const Vector axis{rotation[0], rotation[1], rotation[2]};
    const double w = rotation[3];
    const double length_squared = dot(axis, axis) + w * w;
    const double factor = length_squared == 0 ? 0 : 2 / length_squared;
    const auto rotate = [&](Vector v) { return v + cross(axis, cross(axis, v) + v * w) * factor; };
    return {rotate({scale.x, 0, 0}), rotate({0, scale.y, 0}), rotate({0, 0, scale.z}), translation};
}

}  // namespace sunder::io::detail
