#include "transform.hpp"

#include <sunder/io/rig.hpp>
#include <sunder/pose.hpp>

#include <deque>

namespace sunder::io {
namespace detail {
namespace {

struct MovedVertices {
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    std::vector<Vec4> tangents;
};

/// The part keeps its transform, which may mirror, so its vertices move within its own space.
void move_part(Part& part, std::span<const Matrix> pose, MovedVertices& moved) {
    const Transform to_model = from_columns(part.transform.data());
    const std::optional<Transform> to_part = inverse(to_model);
    if (part.joints.empty() || !to_part) return;

    for (std::size_t i = 0; i < part.positions.size(); ++i) {
        const Matrix blend = skinning(part.joints[i], part.weights[i], pose);
        const Transform step = *to_part * from_columns(blend.data()) * to_model;
        moved.positions.push_back(narrow(step.point(widen(part.positions[i]))));
        if (!part.normals.empty()) moved.normals.push_back(unit_or(step.normal(widen(part.normals[i])), {0, 1, 0}));
        if (!part.tangents.empty()) moved.tangents.push_back(step.tangent(part.tangents[i]));
    }
    part.positions = moved.positions;
    part.normals = moved.normals;
    part.tangents = moved.tangents;
}

}  // namespace
}  // namespace detail

PosedParts pose_parts(std::span<const Part> parts, const Rig& rig, std::span<const Matrix> pose) {
    using namespace detail;
    const auto buffers = std::make_shared<std::deque<MovedVertices>>();
    PosedParts posed{{parts.begin(), parts.end()}, rig, buffers};
    for (Part& part : posed.parts) {
        move_part(part, pose, buffers->emplace_back());
    }
    for (std::size_t joint = 0; joint < rig.joints.size() && joint < pose.size(); ++joint) {
        Matrix& inverse_bind = posed.rig.joints[joint].inverse_bind;
        const Transform back = inverse(from_columns(pose[joint].data())).value_or(Transform{});
        inverse_bind = (from_columns(inverse_bind.data()) * back).to_matrix();
    }
    return posed;
}

}  // namespace sunder::io
