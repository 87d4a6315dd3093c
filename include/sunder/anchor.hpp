#pragma once

#include <sunder/vector.hpp>

namespace sunder {

/// A box in model space that is fixed to the world. It holds the fragments that reach into it or touch it, and when one
/// of those is cut, the parts that still do. An island with an anchored fragment stands.
struct Anchor {
    Vec3 bounds_min{};
    Vec3 bounds_max{};
};

}  // namespace sunder
