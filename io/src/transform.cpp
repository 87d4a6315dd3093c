#include "transform.hpp"

namespace sunder::io::detail {

Vector Transform::normal(Vector n) const {
    // The cofactors are the inverse transpose times the determinant, and exist even when that is zero.
    const Vector scaled = cross(y, z) * n.x + cross(z, x) * n.y + cross(x, y) * n.z;
    return mirrors() ? scaled * -1 : scaled;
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

Transform compose(Vector translation, const std::array<double, 4>& rotation, Vector scale) {
    const Vector axis{rotation[0], rotation[1], rotation[2]};
    const double w = rotation[3];
    const double length_squared = dot(axis, axis) + w * w;
    const double factor = length_squared == 0 ? 0 : 2 / length_squared;
    const auto rotate = [&](Vector v) { return v + cross(axis, cross(axis, v) + v * w) * factor; };
    return {rotate({scale.x, 0, 0}), rotate({0, scale.y, 0}), rotate({0, 0, scale.z}), translation};
}

}  // namespace sunder::io::detail
