// Between Sunder's values and Bullet's, whichever precision Bullet has.
#pragma once

#include "rigid/arithmetic.hpp"

#include <LinearMath/btTransform.h>

namespace sunder::bullet::detail {

inline btVector3 to_bullet(Vec3 v) {
    return {v.x, v.y, v.z};
}

inline btVector3 to_bullet(rigid::Vec3d v) {
    return {static_cast<btScalar>(v.x), static_cast<btScalar>(v.y), static_cast<btScalar>(v.z)};
}

inline btTransform to_bullet(const Matrix& m) {
    return btTransform({m[0], m[4], m[8], m[1], m[5], m[9], m[2], m[6], m[10]}, {m[12], m[13], m[14]});
}

inline Vec3 to_sunder(const btVector3& v) {
    return rigid::narrow({v.x(), v.y(), v.z()});
}

inline Matrix to_sunder(const btTransform& transform) {
    const Vec3 x = to_sunder(transform.getBasis().getColumn(0));
    const Vec3 y = to_sunder(transform.getBasis().getColumn(1));
    const Vec3 z = to_sunder(transform.getBasis().getColumn(2));
    const Vec3 origin = to_sunder(transform.getOrigin());
    return {x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, origin.x, origin.y, origin.z, 1};
}

}  // namespace sunder::bullet::detail
