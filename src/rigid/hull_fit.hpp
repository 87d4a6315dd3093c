// What is remembered of how a hull was fitted, so that it can be moved to a later pose, or found again in another state
// of the body, without fitting it anew.
#pragma once

#include "rigid/arithmetic.hpp"

#include <sunder/body.hpp>

#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace sunder::rigid {

/// A copy of an island's joint matrices. Null at rest.
using SharedPose = std::shared_ptr<const std::vector<Matrix>>;

/// `likely` itself if it has these matrices, and otherwise a copy of them.
SharedPose share_pose(std::span<const Matrix> pose, const SharedPose& likely);
bool is_same_pose(const SharedPose& a, const SharedPose& b);

/// A hull that was fitted in one pose. In any other, it moves rigidly with the joints at its fragment's centre of mass.
class HullFit {
public:
    HullFit() = default;
    /// `center` is the fragment's centre of mass at rest.
    HullFit(const PosedCollider& collider, Vec3 center, SharedPose pose);

    const SharedPose& pose() const { return pose_; }
    /// The rotation and translation from the rest frame to the pose that it was fitted in.
    Matrix rest_to_fit() const { return inverse_of(fit_to_rest_); }
    /// The same from there to another pose. Empty if that scales or mirrors the hull, so that it must be fitted anew.
    std::optional<Matrix> move_to(const SharedPose& pose) const;

private:
    Matrix rigid_skinning(const SharedPose& pose) const;
    double volume_scale(const SharedPose& pose) const;

    SharedPose pose_;
    Joints joints_{};
    Vec4 weights_{};
    Vec3 center_{};
    Matrix fit_to_rest_ = identity_matrix;
};

/// A few sums over a collider's corners in model space. They tell whether two shards with one id, in two states of a
/// body, have the same collider. A hash would not do, since a hole moves the origin that the corners are rounded about.
class HullSignature {
public:
    HullSignature() = default;
    explicit HullSignature(const Hull& hull);

    bool matches(const HullSignature& other) const;

private:
    std::size_t count_ = 0;
    Vec3d mean_;
    double spread_ = 0;  ///< The root mean square distance from `mean_`.
};

}  // namespace sunder::rigid
