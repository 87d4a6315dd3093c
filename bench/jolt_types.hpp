#pragma once

#include "examples/jolt/physics.hpp"

namespace sunder::bench {

/// Call it before anything of Jolt's is made.
inline void register_jolt_types() {
    static const game::JoltTypes types;
}

}  // namespace sunder::bench
