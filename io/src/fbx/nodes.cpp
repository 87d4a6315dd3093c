#include "fbx/nodes.hpp"

#include "refusal.hpp"

#include <cmath>
#include <numbers>

namespace sunder::io::detail::fbx {
namespace {

using Quaternion = std::array<double, 4>;

Quaternion product(const Quaternion& outer, const Quaternion& inner) {
    const Vector a{outer[0], outer[1], outer[2]};
    const Vector b{inner[0], inner[1], inner[2]};
    const Vector axis = b * outer[3] + a * inner[3] + cross(a, b);
    return {axis.x, axis.y, axis.z, outer[3] * inner[3] - dot(a, b)};
}

/// The axes of each RotationOrder, in the order in which they turn a point.
constexpr std::array<std::array<std::size_t, 3>, 6> rotation_orders{
    {{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}}};

Quaternion from_euler(Vector degrees, std::size_t order = 0) {
    const std::array<double, 3> angles{degrees.x, degrees.y, degrees.z};
    Quaternion whole{0, 0, 0, 1};
    for (const std::size_t axis : rotation_orders[order]) {
        const double half = angles[axis] * std::numbers::pi / 360;
        Quaternion turn{0, 0, 0, std::cos(half)};
        turn[axis] = std::sin(half);
        whole = product(turn, whole);
    }
    return whole;
}

Vector placing_vector(const Object& model, std::string_view name, Vector fallback = {}) {
    model.check_numbers(name, 3);
    return model.vector(name).value_or(fallback);
}

/// A property that is one of `count` choices. Any other value counts as the first.
std::size_t choice(const Object& object, std::string_view name, std::size_t count) {
    const double number = object.number(name).value_or(0);
    return number > 0 && number < static_cast<double>(count) ? static_cast<std::size_t>(number) : 0;
}

bool is_on(const Object& object, std::string_view name, bool fallback) {
    return object.number(name).value_or(fallback ? 1 : 0) != 0;
}

bool is_lod_group(const Object& model) {
    return model.subclass() == "LodGroup" || !model.children_of("NodeAttribute", "LodGroup").empty();
}

/// Lists the children of `above`. `inherited` is why they would not be drawn, whatever they say themselves.
void add_children(const Document& document, const Object& above, std::optional<std::size_t> parent,
                  std::optional<Undrawn> inherited, std::vector<SceneNode>& nodes) {
    const std::vector<const Object*> children = above.children_of("Model");
    const bool are_levels = is_lod_group(above);
    for (const Object* model : children) {
        std::optional<Undrawn> undrawn = inherited;
        // Blender says that visibility is inherited, but shows the children of what it hides.
        const bool inherits = is_on(*model, "Visibility Inheritance", true) && !document.is_from_blender();
        if (undrawn == Undrawn::hidden && !inherits) undrawn.reset();
        // A group of levels hides all but the one that suited the artist's camera, so that says nothing.
        if (are_levels && model != children.front()) undrawn = Undrawn::coarser_level;
        if (!are_levels && !undrawn && !is_on(*model, "Visibility", true)) undrawn = Undrawn::hidden;

        const NodeValues values{placing_vector(*model, value_names[0]), placing_vector(*model, value_names[1]),
                                placing_vector(*model, value_names[2], {1, 1, 1})};
        const auto inherit =
            parent ? static_cast<Inherit>(choice(*model, "InheritType", 3)) : Inherit::along_parent_axes;
        nodes.push_back({model, parent, Pivots(*model), values, inherit, undrawn});
        if (!are_levels && !undrawn && !is_on(*model, "Show", true)) nodes.back().undrawn = Undrawn::hidden;
        add_children(document, *model, nodes.size() - 1, undrawn, nodes);
    }
}

/// The scale that a node has along its own axes because of its ancestors.
Vector inherited_scale(const std::vector<SceneNode>& nodes, std::size_t index,
                       const std::function<Vector(std::size_t)>& scale_of) {
    Vector scale{1, 1, 1};
    for (; nodes[index].inherit != Inherit::along_parent_axes; index = *nodes[index].parent) {
        if (nodes[index].inherit == Inherit::along_own_axes) scale = multiplied(scale, scale_of(*nodes[index].parent));
    }
    return scale;
}

}  // namespace

Pivots::Pivots(const Object& model)
    : rotation_offset_(placing_vector(model, "RotationOffset")),
      rotation_pivot_(placing_vector(model, "RotationPivot")),
      scaling_offset_(placing_vector(model, "ScalingOffset")),
      scaling_pivot_(placing_vector(model, "ScalingPivot")) {
    if (!is_on(model, "RotationActive", true) || is_on(model, "RotationSpaceForLimitOnly", false)) return;
    order_ = choice(model, "RotationOrder", rotation_orders.size());
    before_ = from_euler(placing_vector(model, "PreRotation"));
    const auto [x, y, z, w] = from_euler(placing_vector(model, "PostRotation"));
    after_ = {-x, -y, -z, w};
}

/// A point is scaled about the scaling pivot and offset, then turned about the rotation pivot and offset, then moved.
Decomposed Pivots::local_transform(const NodeValues& values) const {
    const auto& [translation, angles, scale] = values;
    const Quaternion rotation = product(before_, product(from_euler(angles, order_), after_));
    const Vector scaled_origin = scaling_pivot_ - multiplied(scale, scaling_pivot_) + scaling_offset_;
    const Vector turned_origin = compose(rotation_pivot_, rotation, {1, 1, 1}).point(scaled_origin - rotation_pivot_);
    return {translation + rotation_offset_ + turned_origin, rotation, scale};
}

std::vector<SceneNode> list_nodes(const Document& document) {
    std::vector<SceneNode> nodes;
    add_children(document, document.root(), std::nullopt, std::nullopt, nodes);
    return nodes;
}

NodePose pose_of(const std::vector<SceneNode>& nodes, std::size_t index, const NodeValues& values,
                 const std::function<Vector(std::size_t)>& scale_of) {
    const SceneNode& node = nodes[index];
    NodePose pose{node.pivots.local_transform(values)};
    if (node.inherit == Inherit::along_parent_axes) return pose;

    const Vector above = inherited_scale(nodes, *node.parent, scale_of);
    const Vector of_parent = multiplied(above, scale_of(*node.parent));
    const auto reciprocal = [](double factor) { return std::abs(factor) > 1e-20 ? 1 / factor : 1; };
    pose.undo = {reciprocal(of_parent.x), reciprocal(of_parent.y), reciprocal(of_parent.z)};
    pose.own.scale = multiplied(pose.own.scale, node.inherit == Inherit::along_own_axes ? of_parent : above);
    return pose;
}

NodePose default_pose_of(const std::vector<SceneNode>& nodes, std::size_t index) {
    return pose_of(nodes, index, nodes[index].values, [&](std::size_t ancestor) { return nodes[ancestor].values[2]; });
}

Transform geometric_transform(const Object& model) {
    return compose(placing_vector(model, "GeometricTranslation"),
                   from_euler(placing_vector(model, "GeometricRotation")),
                   placing_vector(model, "GeometricScaling", {1, 1, 1}));
}

Transform conversion_of(const Document& document) {
    const Object& settings = document.settings();
    settings.check_numbers("UnitScaleFactor", 1);
    const double centimetres = settings.number("UnitScaleFactor").value_or(1);
    if (centimetres <= 0) refuse("has a unit scale that is not above 0");

    constexpr std::array<const char*, 3> keys{"CoordAxis", "UpAxis", "FrontAxis"};
    constexpr std::array<Vector, 3> directions{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    std::array<Vector, 3> images{};
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const std::size_t axis = settings.number(keys[i]) ? choice(settings, keys[i], 3) : i;
        if (images[axis] != Vector{}) refuse("has up, front and side axes that do not differ");
        const double sign = settings.number(std::string(keys[i]) + "Sign").value_or(1) < 0 ? -1 : 1;
        images[axis] = directions[i] * (sign * centimetres / 100);
    }
    return {images[0], images[1], images[2], {}};
}

}  // namespace sunder::io::detail::fbx
