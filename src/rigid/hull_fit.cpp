#include "rigid/hull_fit.hpp"

#include <sunder/pose.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace sunder::rigid {
namespace {

/// A hull is fitted anew once a pose has changed its volume by this factor, which is a tenth of its length.
constexpr double max_volume_ratio = 4.0 / 3;

using Axes = std::array<Vec3d, 3>;

Axes axes_of(const Matrix& matrix) {
    return {column(matrix, 0), column(matrix, 1), column(matrix, 2)};
}

double determinant_of(const Axes& axes) {
    return dot(axes[0], cross(axes[1], axes[2]));
}

/// The rotation nearest to the axes, by two steps of Newton's iteration for the polar decomposition. A blend of joints
/// shrinks some directions, and Gram-Schmidt alone would then favour the first axis. Singular axes give the identity.
Axes nearest_rotation(Axes axes) {
    for (int step = 0; step < 2; ++step) {
        const auto [x, y, z] = axes;
        const double size = std::sqrt(dot(x, x) + dot(y, y) + dot(z, z));
        const double determinant = determinant_of(axes);
        if (std::abs(determinant) <= 1e-9 * size * size * size) return axes_of(identity_matrix);
        const Axes cofactors{cross(y, z), cross(z, x), cross(x, y)};
        const auto& [u, v, w] = cofactors;
        const double factor = std::copysign(1 / std::sqrt(dot(u, u) + dot(v, v) + dot(w, w)), determinant);
        for (std::size_t i = 0; i < axes.size(); ++i) {
            axes[i] = axes[i] * (1 / size) + cofactors[i] * factor;
        }
    }
    const Vec3d x = unit_or_zero(axes[0]);
    const Vec3d z = unit_or_zero(cross(x, axes[1]));
    return {x, cross(z, x), z};
}

}  // namespace

SharedPose share_pose(std::span<const Matrix> pose, const SharedPose& likely) {
    if (pose.empty()) return nullptr;
    if (likely && std::equal(pose.begin(), pose.end(), likely->begin(), likely->end())) return likely;
    return std::make_shared<const std::vector<Matrix>>(pose.begin(), pose.end());
}

bool is_same_pose(const SharedPose& a, const SharedPose& b) {
    return a == b || (a && b && *a == *b);
}

HullFit::HullFit(const PosedCollider& collider, Vec3 center, SharedPose pose)
    : pose_(std::move(pose)), joints_(collider.joints), weights_(collider.weights), center_(center) {
    fit_to_rest_ = inverse_of(rigid_skinning(pose_));
}

std::optional<Matrix> HullFit::move_to(const SharedPose& pose) const {
    const double then = volume_scale(pose_);
    const double now = volume_scale(pose);
    const bool is_rigid = now == then || (now * then > 0 && std::max(now / then, then / now) < max_volume_ratio);
    if (!is_rigid) return std::nullopt;
    return product_of(rigid_skinning(pose), fit_to_rest_);
}

/// It takes the centre just where the pose does.
Matrix HullFit::rigid_skinning(const SharedPose& pose) const {
    if (!pose) return identity_matrix;
    const Matrix blend = skinning(joints_, weights_, *pose);
    const auto [x, y, z] = nearest_rotation(axes_of(blend));
    const Vec3d center = turned(blend, widen(center_)) + column(blend, 3);
    return matrix_of(x, y, z, center - x * center_.x - y * center_.y - z * center_.z);
}

/// That of the strongest joint, since a blend across a bent joint shrinks even where no bone does.
double HullFit::volume_scale(const SharedPose& pose) const {
    const std::array weights{weights_.x, weights_.y, weights_.z, weights_.w};
    const auto slot = static_cast<std::size_t>(std::max_element(weights.begin(), weights.end()) - weights.begin());
    if (!pose || weights[slot] <= 0 || joints_[slot] >= pose->size()) return 1;
    return determinant_of(axes_of((*pose)[joints_[slot]]));
}

HullSignature::HullSignature(const Hull& hull) : count_(hull.points.size()) {
    const double fraction = 1 / static_cast<double>(count_);
    for (const Vec3 point : hull.points) {
        mean_ = mean_ + widen(point) * fraction;
    }
    for (const Vec3 point : hull.points) {
        spread_ += dot(widen(point) - mean_, widen(point) - mean_) * fraction;
    }
    spread_ = std::sqrt(spread_);
    mean_ = mean_ + widen(hull.origin);
}

bool HullSignature::matches(const HullSignature& other) const {
    const double tolerance = 1e-5 * spread_ + 3e-7 * length(mean_);
    return count_ == other.count_ && length(mean_ - other.mean_) <= tolerance &&
           std::abs(spread_ - other.spread_) <= tolerance;
}

}  // namespace sunder::rigid
