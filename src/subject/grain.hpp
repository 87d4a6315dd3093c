#pragma once

#include "subject/subject.hpp"

namespace sunder::detail {

/// Fills `Subject::grain_of_shell` for the shells of `solid`: the material's axis if it gives one, otherwise the
/// shell's own length, or upright for a shell that has no clear length.
void find_grain(const Solid& solid, Subject& subject, Memory* scratch);

/// Shortens `v` along the grain. Measured this way a splinter is as long as it is wide, so whatever makes blocky
/// shapes makes splinters.
inline Vec3 squashed(Vec3 v, Vec3 axis, float grain) {
    return v - axis * (dot(v, axis) * (1 - 1 / (1 + 8 * grain)));
}

}  // namespace sunder::detail
