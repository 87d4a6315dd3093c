// Skinning. A pose has one matrix for each joint, from the space that the subject was baked in to posed space.
#pragma once

#include <sunder/part.hpp>
#include <sunder/vector.hpp>
#include <sunder/wound.hpp>

#include <span>

namespace sunder {

/// The transform of a point with these joints: the weighted mean of their matrices. A joint that the pose lacks counts
/// for nothing, and a point with no weight stays at rest.
Matrix skinning(const Joints& joints, Vec4 weights, std::span<const Matrix> pose);

/// The wound where the pose shows it, with no weights left.
Wound posed_wound(const Wound& wound, std::span<const Matrix> pose);

}  // namespace sunder
