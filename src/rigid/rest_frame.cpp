// The public functions between a rest frame and world space.
#include <sunder/rigid.hpp>

#include "rigid/arithmetic.hpp"

namespace sunder {

using rigid::column;
using rigid::narrow;
using rigid::turned;
using rigid::turned_back;
using rigid::widen;

Vec3 rest_point(const Matrix& rest_to_world, Vec3 point) {
    return narrow(turned_back(rest_to_world, widen(point) - column(rest_to_world, 3)));
}

Vec3 rest_direction(const Matrix& rest_to_world, Vec3 direction) {
    return narrow(turned_back(rest_to_world, widen(direction)));
}

Vec3 world_point(const Matrix& rest_to_world, Vec3 point) {
    return narrow(turned(rest_to_world, widen(point)) + column(rest_to_world, 3));
}

Vec3 world_direction(const Matrix& rest_to_world, Vec3 direction) {
    return narrow(turned(rest_to_world, widen(direction)));
}

}  // namespace sunder
