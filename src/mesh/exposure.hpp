// Hidden-face removal within an island: clips away the parts of a fragment's caps that its neighbours cover.
#pragma once

#include "subject/subject.hpp"

namespace sunder::detail {

/// Points nearer than this count as the same point. It is a few times the gap that rounding leaves between neighbours.
inline constexpr float seam_tolerance = 4 * rounding_noise;

/// A neighbour's cap that lies against one of a fragment's, facing it.
struct Cover {
    Index covered_cap = 0;
    Index neighbour = 0;           ///< Its id, or `no_index` if the cap is known to be hidden, and nothing else is set.
    const Solid* solid = nullptr;  ///< The neighbour's.
    Index cap = 0;                 ///< The neighbour's.
    double area = 0;               ///< The area that the two share.
};

/// A fragment's solid, of which the skin and the first `open_cap_count` caps are drawn. It need not be closed.
struct Exposed {
    Solid solid;
    /// The visible caps come first. The visible part of a partly covered cap is a cap of its own, with points of its
    /// own. After them comes every cap that is covered at all, whole and marked as a bore's. Those are not drawn, but
    /// they still limit how deep relief may dent the others.
    Index open_cap_count = 0;
};

/// The area that rounding usually accounts for. An open corner can be smaller still: see `has_open_part`.
double area_noise(const Solid& solid, const Cap& cap);

// For both, the covers must be by ascending `covered_cap`.

Exposed expose(const Solid& whole, std::span<const Cover> covers, Memory* scratch);

/// Equal for covers that leave the same of one solid open. It is far quicker than `expose`.
std::uint64_t exposure_key(const Solid& whole, std::span<const Cover> covers, Memory* scratch);

}  // namespace sunder::detail
