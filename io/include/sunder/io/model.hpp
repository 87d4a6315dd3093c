// Reading model files.
#pragma once

#include <sunder/io/rig.hpp>
#include <sunder/part.hpp>
#include <sunder/result.hpp>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace sunder::io {

namespace detail {
struct ModelData;
}

/// Why a game would not draw a mesh.
enum class Undrawn : std::uint8_t {
    hidden,         ///< The file hides it, or its name tells Godot not to draw it.
    collision,      ///< It is named as a collider for Unreal or Godot.
    coarser_level,  ///< The file has a finer level of detail of it.
};

struct LeftOutNode {
    std::vector<std::string> path{};  ///< The names from the scene's root down to it.
    Undrawn reason = Undrawn::hidden;
};

/// A model's meshes, in its default pose or its bind pose. Copies share the buffers that `parts` views.
struct Model {
    /// One for each primitive of each node, ready for `bake`. `Part::tag` is an index into `node_paths`,
    /// `Part::name` is that node's name, and `Part::slot` is an index into the model's materials.
    std::vector<Part> parts;
    /// For each node that has a mesh, the names from the scene's root down to it.
    std::vector<std::vector<std::string>> node_paths;
    /// What was left out or guessed, a line each.
    std::vector<std::string> warnings;

    /// Owns the vertex buffers, materials and textures. Null for a model that a program put together itself.
    std::shared_ptr<const detail::ModelData> data;

    /// Null unless joints or animations move some mesh. A rigid mesh that they move has one joint, with weight 1.
    std::shared_ptr<const Rig> rig{};

    /// The nodes whose meshes are not among the parts, since a game would not draw them.
    std::vector<LeftOutNode> left_out{};
};

enum class UpAxis : std::uint8_t { y, z };

struct ReadOptions {
    float scale = 1;  ///< Multiplies every position. Above 0.
    /// Folders besides the model's own from which buffers and textures may be read.
    std::vector<std::filesystem::path> search{};
    /// Leave skins as they were bound, and not in the default pose, so that they animate exactly as the file does.
    bool bind_pose = false;
    /// Give `Role::kept` to what a skinned figure carries: rigid meshes under its joints, unless they are most of it.
    bool keep_carried = false;
    /// Refuse a file in which more nodes than this have meshes, as early as its format allows.
    std::uint64_t max_nodes = UINT64_MAX;
    /// Which way is up in an OBJ, STL or PLY file, which does not say. The model is turned so that Y is up.
    UpAxis up = UpAxis::y;
    /// Is asked of each node that would be left out, with the names from the root down to it. True brings it back.
    std::function<bool(const std::vector<std::string>& path)> include{};
};

/// Reads a .glb, .gltf, .fbx, .obj, .stl or .ply file. FBX is converted to metres with Y up.
/// An error's message starts with the file's path.
Result<Model> read_model(const std::filesystem::path& path, const ReadOptions& options = {});

}  // namespace sunder::io
