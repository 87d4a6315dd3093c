#include <sunder/rigid.hpp>

#include "rigid/arithmetic.hpp"

namespace sunder {

Vec3 rest_point(const Matrix& rest_to_world, Vec3 point) {
    return narrow(turned_back(rest_to_world, rigid::widen(point) - rigid::column(rest_to_world, 3)));
}

Vec3 rest_direction(const Matrix& rest_to_world, Vec3 direction) {
    return narrow(turned_back(rest_to_world, rigid::widen(direction)));
}

Vec3 world_point(const Matrix& rest_to_world, Vec3 point) {
    return narrow(turned(rest_to_world, rigid::widen(point)) + rigid::column(rest_to_world, 3));
}

Vec3 world_direction(const Matrix& rest_to_world, Vec3 direction) {
    return narrow(turned(rest_to_world, rigid::widen(direction)));
}

}  // namespace sunder
