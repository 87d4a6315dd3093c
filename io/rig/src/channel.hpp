// The value of an animation's channel between its keys.
#pragma once

#include <sunder/io/rig.hpp>

namespace sunder::io::detail {

/// A rotation may come at any length.
Vec4 sample(const AnimationChannel& channel, float time);

}  // namespace sunder::io::detail
