// The render mesh of one batch, or of several as one, from their fragments' sealed surfaces.
#pragma once

#include "body/state/body_data.hpp"

#include <optional>

namespace sunder::detail {

/// The batches of an instance have one origin, so that a point that two of them share has the same bits in both.
inline Vec3 batch_origin(const Instance& instance) {
    return narrow(instance.subject.space.center);
}

/// The key that `write_batch_mesh` would give the batch, about its own origin.
std::uint64_t batch_mesh_key(const BodyData& body, BatchId batch, bool with_sources, Memory* scratch);

/// The batches must exist, be of one island, and be in the order that `BatchTree` gives. `origin` is in model space.
/// Without one, the mesh has that of the first batch.
void write_batch_mesh(const BodyData& body, std::span<const BatchId> batches, std::optional<Vec3> origin,
                      bool with_sources, Mesh& out, Memory* scratch);

}  // namespace sunder::detail
