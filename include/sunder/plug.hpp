// Plugs: the matter that a bore takes out of a body. All of one bore's plugs are its ejecta.
#pragma once

#include <sunder/fragment.hpp>
#include <sunder/island.hpp>
#include <sunder/material.hpp>
#include <sunder/mesh.hpp>
#include <sunder/vector.hpp>

#include <cstdint>

namespace sunder {

/// A piece of what a bore took out. Ejecta are never fragments and never bonded: they are the game's to throw or drop.
struct Plug {
    FragmentId parent = FragmentId::none;  ///< The fragment that it came out of; `none` for a bore of the bake.
    /// The island that was bored, in whose frame it is; `none` for a bore of the bake.
    IslandId island = IslandId::none;
    Vec3 direction{};  ///< A unit vector: along the bore, and a little outward.
    float volume = 0;  ///< What its solid shells enclose; sheets add nothing.
    MassProperties mass{};
    std::uint64_t tag = 0;  ///< As `Fragment::tag`.
    Material material{};

    Mesh mesh{};  ///< Softened by `BakeOptions::ejecta_soften`.
    Hull cell{};  ///< Its convex hull, which can serve as its collider.
};

}  // namespace sunder
