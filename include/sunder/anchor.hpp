// Anchors, which pin fragments to the world so that a structure stands until it is cut loose.
#pragma once

#include <sunder/vector.hpp>

namespace sunder {

/// An AABB in model space that is fixed to the world. It anchors the fragments that overlap or touch it. When one of
/// those is cut, the new fragments that still do stay anchored. An island with an anchored fragment does not fall.
struct Anchor {
    Vec3 bounds_min{};
    Vec3 bounds_max{};
};

}  // namespace sunder
