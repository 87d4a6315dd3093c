// Wood grain: the direction along which a material splinters, and the anisotropic metric that makes it do so.
#pragma once

#include "subject/subject.hpp"

namespace sunder::detail {

/// Fills `Subject::grain_of_shell` for the shells of `solid`. The grain is the material's axis if it has one, and
/// otherwise the shell's longest axis, or +y for a shell that has no clear one.
void find_grain(const Solid& solid, Subject& subject, Memory* scratch);

/// Shortens `v` along the grain. In this metric a splinter is as long as it is wide, so any method that makes blocky
/// shapes in it makes splinters in real space.
inline Vec3 squashed(Vec3 v, Vec3 axis, float grain) {
    return v - axis * (dot(v, axis) * (1 - 1 / (1 + 8 * grain)));
}

}  // namespace sunder::detail
