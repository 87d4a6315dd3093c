// The nodes of an FBX scene. Each has pivots, offsets and a way of inheriting scale, which glTF's nodes lack.
#pragma once

#include "fbx/document.hpp"
#include "transform.hpp"

#include <sunder/io/model.hpp>

#include <array>
#include <functional>
#include <optional>
#include <vector>

namespace sunder::io::detail::fbx {

/// What animation can change of a node, in the order of `Property`: translation, Euler angles in degrees, and scale.
using NodeValues = std::array<Vector, 3>;
inline constexpr std::array<std::string_view, 3> value_names{"Lcl Translation", "Lcl Rotation", "Lcl Scaling"};

/// The parts of a node's transform that stay the same.
class Pivots {
public:
    explicit Pivots(const Object& model);

    Decomposed local_transform(const NodeValues& values) const;

private:
    Vector rotation_offset_;
    Vector rotation_pivot_;
    Vector scaling_offset_;
    Vector scaling_pivot_;
    std::array<double, 4> before_{0, 0, 0, 1};  ///< PreRotation.
    std::array<double, 4> after_{0, 0, 0, 1};   ///< The inverse of PostRotation.
    std::size_t order_ = 0;
};

/// How a node takes its parent's scale. The numbers are those of InheritType.
enum class Inherit : std::uint8_t {
    along_own_axes,     ///< So that it is never sheared.
    along_parent_axes,  ///< As in glTF.
    not_from_parent,    ///< It takes only what its parent inherited, as Maya's joints do.
};

struct SceneNode {
    const Object* model = nullptr;
    std::optional<std::size_t> parent{};
    Pivots pivots;
    NodeValues values{};  ///< In the default pose.
    Inherit inherit = Inherit::along_parent_axes;
    std::optional<Undrawn> undrawn{};   ///< Why its meshes are not drawn, if they are not.
    std::optional<Transform> offset{};  ///< Between it and its parent, for a copy that hangs from another node.
};

/// Depth first. A model with several parents is a node under each. The scene must be known to be within the limits.
std::vector<SceneNode> list_nodes(const Document& document);

/// A node in terms of glTF: translate, scale by `undo`, rotate, and scale.
struct NodePose {
    Decomposed own;
    Vector undo{1, 1, 1};  ///< Takes the parent's scale out again, where the node does not inherit as glTF's do.
};

/// `scale_of` gives the "Lcl Scaling" of an ancestor, by its index.
NodePose pose_of(const std::vector<SceneNode>& nodes, std::size_t index, const NodeValues& values,
                 const std::function<Vector(std::size_t)>& scale_of);
NodePose default_pose_of(const std::vector<SceneNode>& nodes, std::size_t index);

/// From a mesh to the model that shows it. The model's children do not inherit it.
Transform geometric_transform(const Object& model);

/// From the file's own unit and axes to metres, with X to the right, Y up and Z to the front.
Transform conversion_of(const Document& document);

inline Vector multiplied(Vector a, Vector b) {
    return {a.x * b.x, a.y * b.y, a.z * b.z};
}

}  // namespace sunder::io::detail::fbx
