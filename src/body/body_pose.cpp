// The calls of `Body` that pose it.
#include "body/state/body_data.hpp"

#include <algorithm>
#include <string>

namespace sunder {
namespace detail {
namespace {

Index count_joints(const Source& source) {
    Index count = 0;
    for (const Influence& influence : source.influences) {
        for (std::size_t i = 0; i < influence.joints.size(); ++i) {
            if (influence.weights[i] > 0) count = std::max(count, Index{influence.joints[i]} + 1);
        }
    }
    return count;
}

Status check_pose(Pose pose, Index joint_count) {
    if (pose.size() < joint_count) {
        return Error{ErrorCode::invalid_input, "the pose has " + std::to_string(pose.size()) +
                                                   " joint matrices, and the subject's skin needs " +
                                                   std::to_string(joint_count)};
    }
    const auto is_sound = [](float number) { return std::abs(number) <= 1e12F; };
    for (Index joint = 0; joint < joint_count; ++joint) {
        if (std::all_of(pose[joint].begin(), pose[joint].end(), is_sound)) continue;
        return Error{ErrorCode::invalid_input,
                     "the matrix of joint " + std::to_string(joint) + " must be finite numbers within 1e12"};
    }
    return {};
}

}  // namespace
}  // namespace detail

Status Body::pose(IslandId island, std::span<const Matrix> joints) {
    detail::BodyData& body = *data_;
    if (Status status = check(body, island); !status) return status;
    if (!joints.empty()) {
        if (body.joint_count == detail::no_index) body.joint_count = detail::count_joints(body.baked.subject.source);
        if (Status status = detail::check_pose(joints, body.joint_count); !status) return status;
        joints = joints.first(body.joint_count);
    }
    body.poses.set(body.islands[static_cast<detail::Index>(island)].pose, joints);
    return {};
}

Result<std::span<const Matrix>> Body::pose_of(IslandId island) const {
    if (const Status status = check(*data_, island); !status) return status.error();
    return data_->pose_of(static_cast<detail::Index>(island));
}

}  // namespace sunder
