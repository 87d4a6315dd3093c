// The last step of repair: building the `Solid` that will be cut from the repaired faces.
#pragma once

#include "base/buckets.hpp"
#include "subject/subject.hpp"

namespace sunder::detail {

/// Builds one solid from all the shells. A position that two shells share becomes a separate point in each. `faces_of`
/// has a bucket for each shell, and a last one for faces that are left out. It also sets `SourceTriangle::moves_apart`.
Solid join_shells(std::span<const IndexTriple> faces, const Buckets& faces_of, std::span<const Vec3> positions,
                  Subject& subject, Memory* scratch);

}  // namespace sunder::detail
