// From repaired faces to the solid that is cut.
#pragma once

#include "base/buckets.hpp"
#include "subject/subject.hpp"

namespace sunder::detail {

/// All shells as one solid, in which a position that two shells share becomes a point of each. `faces_of` has each
/// shell's faces, and then those that are left out. It marks the source triangles whose corners move apart.
Solid join_shells(std::span<const IndexTriple> faces, const Buckets& faces_of, std::span<const Vec3> positions,
                  Subject& subject, Memory* scratch);

}  // namespace sunder::detail
