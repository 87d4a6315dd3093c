// Rays against islands where an engine has them.
#pragma once

#include "rigid/bounds.hpp"

#include <sunder/body.hpp>
#include <sunder/rigid.hpp>

#include <optional>

namespace sunder::rigid {

/// In world space.
struct Segment {
    Vec3 from{};
    Vec3 to{};
};

/// False if the segment cannot meet the skin of an island of the asset whose colliders have these bounds.
bool may_hit(const Segment& segment, const Bounds& bounds, const Asset& asset);

/// Replaces `nearest` with the segment's hit on the island, if it has a nearer one.
Status keep_nearer_hit(const Segment& segment, const Body& body, IslandId island, const Matrix& rest_to_world,
                       std::optional<WorldHit>& nearest);

}  // namespace sunder::rigid
