// Reading model files.
#pragma once

#include <sunder/part.hpp>
#include <sunder/result.hpp>

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace sunder::io {

namespace detail {
struct ModelData;
}

/// A model's meshes, as it stands in its default pose. Copies share the buffers that `parts` views.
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
};

struct ReadOptions {
    float scale = 1;  ///< Multiplies every position. Above 0.
    /// Folders besides the model's own from which buffers and textures may be read.
    std::vector<std::filesystem::path> search{};
};

/// Reads a .glb, .gltf, .fbx, .obj, .stl or .ply file. FBX is converted to metres with Y up.
/// An error's message starts with the file's path.
Result<Model> read_model(const std::filesystem::path& path, const ReadOptions& options = {});

}  // namespace sunder::io
