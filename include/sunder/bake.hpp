// From meshes to fragments, colliders and bonds.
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

/// Mends the parts, which together are one subject, and breaks them into fragments.
/// No mesh is refused for its topology. It fails on numbers that are not finite, an index out of range, channels of
/// unequal length, a subject with no area, a flat or concave cell, a dial out of range, a limit, or when cancelled.
Result<Asset> bake(std::span<const Part> parts, const BakeOptions& options = {}, const Services& services = {});

/// The same, for a subject of one part.
Result<Asset> bake(const Part& part, const BakeOptions& options = {}, const Services& services = {});

}  // namespace sunder
