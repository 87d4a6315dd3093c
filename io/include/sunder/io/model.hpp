// Reading model files.
#pragma once

#include <sunder/io/rig.hpp>
#include <sunder/part.hpp>
#include <sunder/result.hpp>

#include <cstdint>
#include <filesystem>
#include <limits>
#include <memory>
#include <string>
#include <vector>

namespace sunder::io {

namespace detail {
struct ModelData;
}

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
};

struct ReadOptions {
    float scale = 1;  ///< Multiplies every position. Above 0.
    /// Folders besides the model's own from which buffers and textures may be read.
    std::vector<std::filesystem::path> search{};
    /// Leave skins as they were bound, and not in the default pose, so that they animate exactly as the file does.
    bool bind_pose = false;
    /// Give `Role::kept` to what a skinned figure carries: rigid meshes under its joints, unless they are most of it.
    bool keep_carried = false;
    /// Refuse a file in which more nodes than this have meshes, as early as its format allows.
    std::uint64_t max_nodes = std::numeric_limits<std::uint64_t>::max();
};

/// Reads a .glb, .gltf, .fbx, .obj, .stl or .ply file. FBX is converted to metres with Y up.
/// An error's message starts with the file's path.
Result<Model> read_model(const std::filesystem::path& path, const ReadOptions& options = {});

}  // namespace sunder::io
