// Blows, which break bonds and change no geometry. A blow gives each bond that it reaches a severity from 0 to 1.
// Severity is 1 up to the distance `inner`, and falls linearly to 0 at `outer`. Positions are in the struck island's
// rest frame, which is model space.
#pragma once

#include <sunder/bond.hpp>
#include <sunder/fragment.hpp>
#include <sunder/vector.hpp>

#include <cfloat>
#include <cstdint>
#include <optional>
#include <variant>

namespace sunder {

/// Spreads along bonds from the fragment whose cell's centre is nearest `at`, so it does not jump a gap.
struct Projectile {
    Vec3 at{};
    float inner = 0;
    float outer = 0;
};

/// Reaches the bonds near a segment.
struct Slash {
    Vec3 from{};
    Vec3 to{};
    float inner = 0;
    float outer = 0;
};

/// A swept triangle. It gives severity 1 to each bond whose two fragments have their cells' centres on either side.
struct Blade {
    Vec3 a{};
    Vec3 b{};
    Vec3 c{};
};

/// Reaches the bonds near a point.
struct Blast {
    Vec3 at{};
    float inner = 0;
    float outer = 0;
};

/// Like a blast, but a bond feels it only to the extent that its normal lies along `direction`.
struct Pull {
    Vec3 at{};
    Vec3 direction{};  ///< Of any length but zero.
    float inner = 0;
    float outer = 0;
};

/// Breaks the island along its asset's fracture modes, which `bake_modes` must have found. It gives severity 1 to each
/// bond between the pieces that it leaves. Its cost grows with the size of the whole asset.
struct Impact {
    Vec3 at{};          ///< It strikes the fragment whose cell's centre is nearest.
    float impulse = 0;  ///< 0 or more, in the modes' own measure: see `partition`.
    /// If above 0, the impulse is instead the minimum that leaves this many pieces, or as many as the modes can.
    std::uint32_t pieces = 0;
};

/// Later releases may add alternatives.
using Blow = std::variant<Projectile, Slash, Blade, Blast, Pull, Impact>;

enum class Scope : std::uint8_t {
    island,  ///< The unbroken bonds of the island that is struck.
    graph,   ///< Every bond of the body, broken or not, as if nothing had come loose.
};

/// A bond that a blow touches, and how hard.
struct Reached {
    BondId bond = BondId::none;
    float severity = 0;  ///< Above 0, and at most 1.
};

struct StrikeOptions {
    Scope scope = Scope::island;
    float threshold = 0.5F;  ///< 0 to 1. A reached bond at or over this severity gives way, whatever its health.
    /// If given there is no threshold: each bond loses its severity times this from its health.
    std::optional<float> amount{};
    /// If the island splits, the side with this fragment keeps the island's id, unless only other sides are anchored.
    /// By default the heaviest side keeps it.
    FragmentId keeper = FragmentId::none;
};

struct DamageOptions {
    FragmentId keeper = FragmentId::none;  ///< As `StrikeOptions::keeper`.
};

/// One entry of a game's own list of what gives way.
struct BondDamage {
    BondId bond = BondId::none;
    float amount = FLT_MAX;  ///< Taken from its health. 0 or more; the default breaks any.
};

}  // namespace sunder
