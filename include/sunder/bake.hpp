// Baking: pre-fractures meshes into an asset of fragments, colliders and bonds.
#pragma once

#include <sunder/asset.hpp>
#include <sunder/options.hpp>
#include <sunder/part.hpp>
#include <sunder/result.hpp>
#include <sunder/services.hpp>

#include <cstdint>
#include <span>

namespace sunder {

inline constexpr std::uint32_t max_triangles = 20'000'000;  ///< In a subject.
inline constexpr std::uint32_t max_fragments = 1'000'000;   ///< In a frontier.

/// Repairs the parts, which together are one subject, and breaks them into fragments.
/// No mesh is refused for its topology. It fails on numbers that are not finite, an index out of range, channels of
/// unequal length, a subject with no area, a flat or concave cell, an option out of range, a limit, or when cancelled.
Result<Asset> bake(std::span<const Part> parts, const BakeOptions& options = {}, const Services& services = {});

/// The same, for a subject of one part.
Result<Asset> bake(const Part& part, const BakeOptions& options = {}, const Services& services = {});

struct ModeOptions {
    std::uint32_t count = 8;  ///< 1 to `max_modes`.
    /// The modes are those of `Asset::frontier` of this many pieces. They serve a body at any frontier, but it
    /// breaks no finer than they do.
    std::uint32_t frontier = finest_frontier;
};

/// The same asset, sharing its geometry and its digest, with fracture modes in place of any that it had.
/// The blur is half of the mean mass over the mean area, so that size and density do not change where it breaks.
/// It fails as `find_modes` does.
Result<Asset> bake_modes(const Asset& asset, const ModeOptions& options = {}, const Services& services = {});

}  // namespace sunder
