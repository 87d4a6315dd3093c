// Linear blend skinning, as glTF and game engines do it.
#pragma once

#include "math/affine.hpp"

#include <algorithm>
#include <cstdint>
#include <span>

namespace sunder::detail {

/// A matrix for each joint. Empty at rest.
using Pose = std::span<const Matrix>;

inline bool is_finite(Pose pose) {
    return std::all_of(pose.begin(), pose.end(), [](const Matrix& joint) { return Affine(joint).is_finite(); });
}

inline std::array<float, 4> lanes_of(Vec4 weights) {
    return {weights.x, weights.y, weights.z, weights.w};
}

/// A vertex's skinning matrix: the weighted mean of its joints' matrices. Joints that the pose lacks are ignored, and
/// with none left the result is the identity.
inline Affine blended(Pose pose, const std::array<std::uint16_t, 4>& joints, const std::array<float, 4>& weights) {
    const auto counts = [&](std::size_t i) { return weights[i] > 0 && joints[i] < pose.size(); };
    double total = 0;
    for (std::size_t i = 0; i < joints.size(); ++i) {
        if (counts(i)) total += weights[i];
    }
    if (total == 0) return Affine(identity_matrix);

    Affine mean(Matrix{});
    for (std::size_t i = 0; i < joints.size(); ++i) {
        if (!counts(i)) continue;
        const Affine joint(pose[joints[i]]);
        const double fraction = weights[i] / total;
        mean.x += joint.x * fraction;
        mean.y += joint.y * fraction;
        mean.z += joint.z * fraction;
        mean.translation += joint.translation * fraction;
    }
    return mean;
}

}  // namespace sunder::detail
