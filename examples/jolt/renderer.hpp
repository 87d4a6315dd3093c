// Stands in for the game's renderer. It keeps meshes where a real one would keep GPU buffers.
#pragma once

#include <sunder/sunder.hpp>

#include <cstddef>
#include <map>
#include <span>

namespace game {

struct Model {
    sunder::Mesh mesh;
    sunder::Matrix to_world = sunder::identity_matrix;
};

struct Renderer {
    /// A shader would add `mesh.origin` to each position, skin that by the pose, and then apply `to_world`.
    void draw(const Model& model, [[maybe_unused]] std::span<const sunder::Matrix> pose) {
        triangles += model.mesh.indices.size() / 3;
    }

    std::map<sunder::SceneBatch, Model> models;
    std::size_t triangles = 0;  ///< In all the frames so far.
};

}  // namespace game
