// From a point that a person aimed at to a blow or a cut, sized to the subject.
#pragma once

#include "script/script.hpp"
#include "view/vectors.hpp"

#include <array>
#include <string_view>

namespace sunder::app::view {

/// In the order of `weapon_keys`.
enum class Weapon : std::uint8_t {
    projectile,
    slash,
    blade,
    pull,
    blast,
    bore,
    slice,
    burst,
    impact,
    pistol,
    rifle,
    shotgun,
    grenade
};

inline constexpr std::string_view weapon_keys = "123456789uiog";

/// The first nine are as scripts name them.
inline constexpr std::array<std::string_view, 13> weapon_names{"projectile", "slash",   "blade",  "pull",   "blast",
                                                               "bore",       "slice",   "burst",  "impact", "pistol",
                                                               "rifle",      "shotgun", "grenade"};

struct WeaponOptions {
    float calibre = 0.035F;  ///< A bore's radius, in metres of the stage.
    float jaggedness = Bore{}.jaggedness;
    float flare = Bore{}.flare;
    Split split = Bore{}.split;
    std::uint32_t pellets = 1;        ///< With more, the bore is a shotgun's, and each has a third of the calibre.
    float reach = 1;                  ///< Multiplies the size of the other weapons, guns aside.
    std::uint32_t impact_pieces = 4;  ///< How many an impact leaves.
};

/// All on the stage.
struct Attack {
    vec3 at{};
    vec3 heading{};  ///< A unit vector.
    vec3 swing{};    ///< A unit vector across the heading: the way that an edge moves.
    float size = 1;  ///< The subject's diagonal.
    mat4 rest_to_stage{1};
};

/// In the rest frame. The weapon must be no gun or grenade: see guns.hpp.
script::Event event_of(Weapon weapon, const Attack& attack, const WeaponOptions& options);

}  // namespace sunder::app::view
