// Where a hit has opened a body. Blood and feel start here.
#pragma once

#include <sunder/fragment.hpp>
#include <sunder/island.hpp>
#include <sunder/vector.hpp>

#include <cstdint>

namespace sunder {

/// It seeds a wound's blood, with the position, and changes nothing else.
enum class WoundKind : std::uint8_t {
    severance,  ///< One side of a broken bond or of a slice.
    channel,    ///< The entry or the exit of a bore.
};

/// A wound does not bleed if it has a number that is not finite, or if its area or severity is not above 0.
struct Wound {
    Vec3 at{};
    Vec3 normal{};       ///< Out of the solid, of any length. Zero means up.
    float area = 0;      ///< In square metres.
    float severity = 1;  ///< 1 for a fresh wound of a body; 0 or more.
    WoundKind kind = WoundKind::severance;
    FragmentId fragment = FragmentId::none;  ///< The one that it is on.
    IslandId island = IslandId::none;        ///< That fragment's.
    /// Its skinning weights, on a skinned subject. A body gives its wounds at rest whatever its pose: see
    /// `posed_wound`.
    Joints joints{};
    Vec4 weights{};

    friend bool operator==(const Wound&, const Wound&) = default;
};

}  // namespace sunder
