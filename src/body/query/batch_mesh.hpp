// The render mesh of a batch, or of all of an island's batches at once.
#pragma once

#include "body/state/body_data.hpp"

namespace sunder::detail {

// The batches must be live and of one island. Vertices are relative to `origin`, which is in model space.

std::uint64_t batch_mesh_key(const BodyData& body, BatchId batch, Vec3 origin, bool with_sources, Memory* scratch);
void write_batch_mesh(const BodyData& body, std::span<const BatchId> batches, Vec3 origin, bool with_sources, Mesh& out,
                      Memory* scratch);

}  // namespace sunder::detail
