// What an adapter refuses before it reaches the engine, where one NaN would spread to all that it touches.
#pragma once

#include <sunder/result.hpp>
#include <sunder/rigid.hpp>

#include <span>

namespace sunder::rigid {

Status check_placement(const Matrix& rest_to_world);
Status check_throw(const Throw& thrown);
/// There must be one for each outcome, or none.
Status check_throws(std::span<const Throw> throws, std::size_t outcome_count);
Status check_segment(Vec3 from, Vec3 to);
Status check_mass(const MassProperties& mass);
Status check_rigid_hull(const Hull& hull, const MassProperties& mass, const Matrix& rest_to_world);

/// `name` is the option's. The range is from 0 to `most`.
Status check_option(const char* name, float value, int most);

/// The options that every adapter's `Options` has.
template <class Options>
Status check_common_options(const Options& options) {
    if (Status status = check_option("friction", options.friction, 10); !status) return status;
    if (Status status = check_option("restitution", options.restitution, 1); !status) return status;
    if (Status status = check_option("linear_damping", options.linear_damping, 1); !status) return status;
    return check_option("angular_damping", options.angular_damping, 1);
}

}  // namespace sunder::rigid
