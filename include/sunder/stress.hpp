// Structural stress: what weight and other loads do to the bonds of a body's anchored islands.
// Quantities are in metres, newtons and pascals, and positions are in model space.
#pragma once

#include <sunder/bond.hpp>

#include <cstdint>
#include <optional>
#include <span>

namespace sunder {

/// A force of the game's own, such as the weight of what lies on a floor. It acts on the nearest fragment of an
/// anchored island, if that is within a metre, and falls with it.
struct Load {
    Vec3 at{};
    Vec3 force{};
};

struct StressOptions {
    std::optional<Vec3> gravity{};  ///< If empty, the asset's: see `BakeOptions::gravity`.
    std::span<const Load> loads{};  ///< The span need only last for the call.
};

inline constexpr std::uint64_t unlimited_work = UINT64_MAX;

struct SettleOptions {
    std::optional<Vec3> gravity{};  ///< As in `StressOptions`.
    std::span<const Load> loads{};  ///< As in `StressOptions`.
    /// The call returns once it has done this much work, which is above 0, and the next one goes on from there. A unit
    /// takes about a microsecond on a desktop CPU. It is counted and not timed, so it is the same on every platform.
    std::uint64_t work = unlimited_work;
    float strained_use = 0.8F;  ///< 0 or more. `Outcome::strained` lists the bonds with at least this use.
};

/// The worst stresses anywhere on one bond, or on the face by which an anchor holds a fragment. None is negative.
struct BondStress {
    BondId bond = BondId::none;  ///< `none` for an anchor.
    FragmentId a = FragmentId::none;
    FragmentId b = FragmentId::none;  ///< `none` for an anchor.
    Vec3 at{};                        ///< Its centroid.
    float tension = 0;
    float compression = 0;
    float shear = 0;
    float use = 0;  ///< The fraction of its strength that they take. It gives way from 1.
    /// How many times stronger than its material the rest margin has made it: 1 or more. `use` times this is the
    /// fraction of its strength as authored.
    float strengthening = 1;
};

}  // namespace sunder
