// Rough cracks: a fragment's drawn faces, with its open cracks displaced by the subject's `CrackField`. Their rims
// slide over the source's own surface, so the skin keeps its shape and its texture, and only changes hands. Every
// fragment is done alone, and fits its neighbours because the field is the same for all.
#pragma once

#include "mesh/draft.hpp"
#include "rough/crack_field.hpp"
#include "rough/open_faces.hpp"

#include <optional>

namespace sunder::detail {

/// Draws the solid's skin and its first `cap_count` caps. `faces` are all the open faces that reach it: its own, and in
/// an island its neighbours'. The solid must outlive the result, which is in scratch memory.
///
/// A shell stays flat if its skin is too tangled for the rim to slide over. The result is empty only for a solid that
/// does not lie on the subject's skin, which a forged file can give.
std::optional<Draft> roughen(const Solid& solid, Index cap_count, std::span<const OpenFace> faces,
                             const CrackField& field, const Subject& subject, Memory* scratch);

}  // namespace sunder::detail
