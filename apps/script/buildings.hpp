// The built-in buildings: modules that are generated in code, and where each stands. They are in metres, and stand on
// y = 0 with their fronts toward +z.
#pragma once

#include "script/subjects.hpp"

#include <sunder/anchor.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace sunder::script {

/// What a part of a building is made of, or is faced with. These are the slots of its skin.
enum class Fabric : std::uint8_t { ground, stone, masonry, brick, plaster, timber, boards, tiles, glass };
inline constexpr std::size_t fabric_count = 9;

/// As `sunder::placement` takes it.
struct PlacedModule {
    std::size_t module = 0;  ///< Its index in `Building::modules`.
    Vec3 at{};
    float yaw = 0;
};

struct Building {
    /// Each is baked once, with its own options, and has no anchors. Every part has a material of its own and vertex
    /// colours. All have the same `presets`, so a slot means one thing throughout and needs no offset.
    std::vector<Subject> modules;
    std::vector<PlacedModule> placements;
    std::vector<Anchor> anchors;  ///< The assembly's.
};

/// Two storeys of brick with a timber floor and a tiled roof. The front of the upper one stands on stone columns.
Building house_building();

/// A round tower of stone blocks.
Building tower_building();

/// A viaduct of stone arches between two banks, along x.
Building bridge_building();

}  // namespace sunder::script
