// Bonds: the edges of the graph that holds fragments together.
#pragma once

#include <sunder/fragment.hpp>
#include <sunder/result.hpp>
#include <sunder/vector.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace sunder {

/// A body numbers its bonds from 0, starting with those of its frontier in their order. No id is used twice.
enum class BondId : std::uint32_t { none = 0xFFFFFFFF };

enum class BondKind : std::uint8_t {
    surface,  ///< The two share a flat face, or the edge of a sheet.
    contact,  ///< Their shells face each other across a joint, or they cross or touch and the area is an estimate.
    tie,      ///< A part that touches nothing, held weakly to its nearest neighbour.
};

struct Bond {
    FragmentId a = FragmentId::none;  ///< The lower id.
    FragmentId b = FragmentId::none;
    float area = 0;
    Vec3 centroid{};  ///< In model space.
    Vec3 normal{};    ///< A unit vector from `a` to `b`.
    BondKind kind = BondKind::surface;
};

/// Fragments that together fill the subject exactly once, and the bonds that make them one island.
struct Frontier {
    std::vector<FragmentId> fragments;  ///< By ascending id.
    std::vector<Bond> bonds;            ///< By ascending `a`, then `b`; one for a pair.
};

/// The groups of `fragments` that `bonds` hold together, each by ascending id, ordered by their lowest id.
/// Fails if a bond names a fragment that is not in `fragments`.
Result<std::vector<std::vector<FragmentId>>> find_islands(std::span<const FragmentId> fragments,
                                                          std::span<const Bond> bonds);

}  // namespace sunder
