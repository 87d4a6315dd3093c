// Batches: the meshes that a game draws an island with, so that a shot makes and uploads only what it changed.
#pragma once

#include <sunder/island.hpp>

#include <compare>
#include <cstdint>

namespace sunder {

/// Neighbouring fragments of one island, drawn as one mesh. Together, an island's batches are its visible surface, with
/// no cracks between them. A small island is one batch. A larger one is divided until each batch is one fragment, or
/// has fragments with no more than `max_batch_triangles` between them, hidden faces included. Those of a
/// fragment that a cut has made count double. In an assembly, a batch has fragments of one module only.
///
/// Bodies in the same state have the same batches, so they outlast a snapshot. An id that was retired may come back.
struct BatchId {
    IslandId island = IslandId::none;
    std::uint32_t region = 0;  ///< Tells the island's batches apart.

    friend auto operator<=>(const BatchId&, const BatchId&) = default;
};

/// Roughness, relief and softening add triangles to the cut faces that are open, beyond this.
inline constexpr std::uint32_t max_batch_triangles = 4096;

}  // namespace sunder
