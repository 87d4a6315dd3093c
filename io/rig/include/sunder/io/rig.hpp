// A model's skeleton and animations, in glTF's terms. Poses have the same bits on every platform.
#pragma once

#include <sunder/part.hpp>
#include <sunder/result.hpp>
#include <sunder/vector.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sunder::io {

/// Its transform, relative to its parent, is that of the default pose.
struct RigNode {
    static constexpr std::uint32_t none = 0xFFFFFFFF;

    std::string name{};
    std::uint32_t parent = none;  ///< An earlier node.
    Vec3 translation{};
    Vec4 rotation{0, 0, 0, 1};  ///< A quaternion, with w last.
    Vec3 scale{1, 1, 1};
};

struct RigJoint {
    std::uint32_t node = 0;
    Matrix inverse_bind = identity_matrix;  ///< From the space that the parts are in to the node's.
};

enum class Property : std::uint8_t { translation, rotation, scale };
enum class Interpolation : std::uint8_t { step, linear, cubic };

struct AnimationChannel {
    std::uint32_t node = 0;
    Property property = Property::translation;
    Interpolation interpolation = Interpolation::linear;
    std::vector<float> times{};  ///< In seconds, ascending from 0 or later.
    /// One for each time or, if cubic, three: the tangent in, the value and the tangent out. Only a rotation uses w.
    std::vector<Vec4> values{};
};

struct Animation {
    std::string name{};
    std::vector<AnimationChannel> channels{};  ///< At most one for a property of a node.
};

struct Rig {
    std::vector<RigNode> nodes{};
    std::vector<RigJoint> joints{};  ///< By the numbers in `Part::joints`.
    std::vector<Animation> animations{};
};

/// The calls below need a rig that passes, as every one does that was read from a file.
Status validate(const Rig& rig);

/// By its name; or by what follows the last | of just one name, as "Run" for "Armature|Run"; or by its number from 0.
/// The error lists those that there are.
Result<const Animation*> find_animation(const Rig& rig, std::string_view name);

/// The time of its last key.
float duration_of(const Animation& animation);

// These give a matrix for each joint, from the space that the parts are in to posed model space, for `Body::pose`.
void default_pose(const Rig& rig, std::vector<Matrix>& out);
/// Before its first key and after its last, a channel holds still.
void animated_pose(const Rig& rig, const Animation& animation, float time, std::vector<Matrix>& out);

/// For `BakeOptions::joint_parents`.
std::vector<std::uint16_t> joint_parents(const Rig& rig);

struct PosedParts {
    std::vector<Part> parts{};
    Rig rig{};  ///< Bound in that pose.
    /// Owns the new positions, normals and tangents. The other channels still view the old parts' memory.
    std::shared_ptr<const void> buffers{};
};

/// Moves parts into a pose of their rig, to be baked as they then stand.
PosedParts pose_parts(std::span<const Part> parts, const Rig& rig, std::span<const Matrix> pose);

}  // namespace sunder::io
