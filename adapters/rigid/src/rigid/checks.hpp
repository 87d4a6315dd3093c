// What an adapter refuses before it reaches the engine, where one NaN would spread to all that it touches.
#pragma once

#include <sunder/result.hpp>
#include <sunder/rigid.hpp>

namespace sunder::rigid {

Status check_placement(const Matrix& rest_to_world);
Status check_throw(const Throw& thrown);
Status check_segment(Vec3 from, Vec3 to);
Status check_mass(const MassProperties& mass);
Status check_hull(const Hull& hull);

/// `name` is the option's. The range is from 0 to `most`.
Status check_dial(const char* name, float value, int most);

}  // namespace sunder::rigid
