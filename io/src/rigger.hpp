// One skeleton from a file's nodes and skins, and where it stands each mesh.
#pragma once

#include "skinning.hpp"
#include "transform.hpp"

#include <sunder/io/rig.hpp>

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace sunder::io::detail {

/// One joint of one skin.
struct Bone {
    std::uint32_t node = 0;
    Transform inverse_bind{};  ///< From the skinned mesh's space.
};

/// Give it every node, then every skin and animation, and only then ask where meshes stand.
class Rigger {
public:
    static constexpr std::uint32_t root = 0;

    /// It starts with the root, which takes the file's space to model space.
    Rigger(const Transform& conversion, bool in_bind_pose);

    // Each returns the new one's number.
    std::uint32_t add_node(const std::string& name, std::uint32_t parent, const Transform& local);
    /// An animation may replace any one of the three parts, so a format that has them gives them as they are.
    std::uint32_t add_node(const std::string& name, std::uint32_t parent, const Decomposed& local);
    std::size_t add_skin(std::vector<Bone> bones);

    /// One with no name is given one, and keys at one time are moved a hair apart.
    void add_animation(Animation animation);

    /// From a node to model space.
    Transform transform(std::uint32_t node) const;
    /// Of a skinned mesh on `node`.
    Pose pose(std::size_t skin, std::uint32_t node) const;
    /// The joint for a rigid mesh on `node`, if anything moves it.
    std::optional<std::uint16_t> attach(std::uint32_t node);
    bool hangs_from_skin(std::uint32_t node) const;

    /// For parts whose positions are multiplied by `scale`. Null if there is no joint. Refuses what `validate` does.
    std::shared_ptr<const Rig> finish(double scale);

private:
    struct Node {
        Transform local;
        Transform standing;                ///< To model space, in the default pose.
        std::optional<Transform> bound{};  ///< The same in bind pose, if a skin tells.
        std::vector<std::uint16_t> joints{};
        bool is_animated = false;
        bool is_flattened = false;  ///< By a scale of 0 in the default pose, its own or an ancestor's.
    };

    struct Skin {
        std::vector<Bone> bones;
        Transform stance;  ///< From the mesh's space to model space, in bind pose.
        std::vector<std::uint16_t> numbers{};
    };

    Transform bind_transform(std::uint32_t node) const;
    Transform stance_of(const std::vector<Bone>& bones) const;
    std::uint16_t joint_for(std::uint32_t node, const Transform& inverse_bind);

    bool in_bind_pose_;
    Rig rig_;
    std::vector<Node> nodes_;
    std::vector<Skin> skins_;
    std::vector<Transform> inverse_binds_;  ///< For each joint, from model space in bind pose.
};

}  // namespace sunder::io::detail
