// From a wound to its drops, and from each drop to its stain. These are pure functions.
#pragma once

#include <sunder/blood_options.hpp>
#include <sunder/vector.hpp>
#include <sunder/wound.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

namespace sunder {

/// The drops that leave a wound at one beat. With the options it is all that a shader needs to fly them.
struct Spray {
    Vec3 at{};
    Vec3 normal{0, 1, 0};     ///< A unit vector. Drops leave within 32 degrees of it.
    std::uint32_t seed = 0;   ///< From the wound's position and kind, and the pulse.
    std::uint32_t count = 0;  ///< At most 512.
    std::uint32_t tick = 0;   ///< When they leave.
    std::uint32_t pulse = 0;  ///< 0 as the wound opens, and one more at each beat.
    WoundKind kind = WoundKind::severance;
};

/// A drop as it leaves the spray. The small ones are the fast ones.
struct Drop {
    Vec3 velocity{};
    float diameter = 0;
};

/// An ellipse with the area of a circle of `radius`.
struct Stain {
    Vec3 at{};
    Vec3 normal{0, 1, 0};  ///< A unit vector out of the surface.
    Vec3 along{1, 0, 0};   ///< A unit vector in the surface: the way that the drop was going.
    float radius = 0;
    float aspect = 1;        ///< Width over length: the sine of the angle of impact, but at least 0.02.
    std::uint32_t tick = 0;  ///< When it lands, and so appears.
    std::uint32_t seed = 0;  ///< For `splat_image`.

    friend bool operator==(const Stain&, const Stain&) = default;
};

/// A point of a surface, or the endless plane through it.
struct SurfacePoint {
    Vec3 point{};
    Vec3 normal{};  ///< Out of the surface, of any length. Zero means up.
};

/// The game's ray cast: the first surface of its level on a segment, if there is one.
using RayCast = std::function<std::optional<SurfacePoint>(Vec3 from, Vec3 to)>;

/// What drops can land on. A drop that meets neither leaves no stain.
struct Level {
    /// Solved in closed form, many drops at a time. A spray up to 0.05 behind it counts as on it, and one farther
    /// behind misses it.
    std::optional<SurfacePoint> floor{};
    /// If given, each drop's arc is also cast as chords that stray 0.005 from it, so it lands on walls and tables.
    RayCast cast_ray{};
};

Spray spray_from(const Wound& wound, std::uint32_t tick, std::uint32_t pulse = 0, const BloodOptions& options = {});

/// `index` counts from 0 to the spray's count.
Drop drop_of(const Spray& spray, std::uint32_t index, const BloodOptions& options = {});

/// Fills `out` with a stain for each drop that lands, in the drops' order.
void land_drops(const Spray& spray, const Level& level, std::vector<Stain>& out, const BloodOptions& options = {});

/// What a plug becomes where it lands: a round stain of 1.9 times the cube root of its volume in radius.
/// The radius is 0 if the volume is not above 0, or a number is not finite.
Stain plug_stain(float volume, const SurfacePoint& where, std::uint32_t tick, const BloodOptions& options = {});

/// Fills `out` with `size` rows of `size` bytes, `size` being at most 4,096: how thick a splat lies, with 0 for dry.
/// The image spans twice a stain's length and width, and its rows run `along` the stain.
void splat_image(std::uint32_t seed, std::uint32_t size, std::vector<std::uint8_t>& out);

}  // namespace sunder
