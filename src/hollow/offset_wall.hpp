// A wall that is a copy of the skin, moved inward. It is exact and quick at any depth, and it can end at an open rim,
// but it cannot leave out a part that is too thin to hold it.
#pragma once

#include "base/workers.hpp"
#include "hollow/proximity.hpp"

#include <optional>

namespace sunder::detail {

struct OffsetRequest {
    ShellMesh skin;
    float depth = 0;
    /// The patches that closed the skin's openings. The wall takes their place, and ends just inside them.
    std::span<const IndexTriple> lids{};
    /// The closed shell that the wall must stay inside. It is null for a sheet.
    const Proximity* solid = nullptr;
    /// If not empty, it gives each point a depth of its own, of no more than `depth`.
    std::span<const float> point_depths{};
};

/// Nothing if the wall would fold, or cross itself or the skin.
std::optional<InnerWall> offset_wall(const OffsetRequest& request, const Workers& workers, Memory* scratch);

/// The same, but made shallower wherever it would cross the skin, or pass the wall of the far side.
InnerWall thinned_offset_wall(const OffsetRequest& request, const Workers& workers, Memory* scratch);

}  // namespace sunder::detail
