#pragma once

#include "body/state/body_data.hpp"

namespace sunder::detail {

/// The members are a whole island, ascending. The mesh is about `origin`, in model space.
void write_island_mesh(const BodyData& body, std::span<const Index> members, Vec3 origin, bool with_sources, Mesh& out,
                       Memory* scratch);

}  // namespace sunder::detail
