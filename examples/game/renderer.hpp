// Stands in for a renderer. Equal meshes have equal keys, so forty whole enemies cost the uploads of one.
// A mesh keeps its origin here, which suits any asset but an assembly. There, keep each batch's own beside the buffers.
#pragma once

#include "check.hpp"

#include <sunder/sunder.hpp>

#include <cstdint>
#include <map>
#include <memory>
#include <unordered_map>

/// One batch. A vertex is at `rest_to_world` times the mesh's `origin` plus its position.
struct Draw {
    /// A real game would hold GPU buffers here. They are freed when the last batch that draws them lets go.
    std::shared_ptr<const sunder::Mesh> mesh;
    sunder::Matrix rest_to_world{};
};

class Renderer {
public:
    /// Call it after each step of the scene.
    void follow(const sunder::Scene& scene) {
        const sunder::SceneChanges& changes = scene.changes();
        for (const sunder::SceneBatch batch : changes.batches.retired)
            draws_.erase(batch);
        for (const sunder::SceneBatch batch : changes.batches.created)
            draws_[batch].mesh = mesh_of(scene, batch);
        for (const sunder::SceneBatch batch : changes.batches.changed)
            draws_[batch].mesh = mesh_of(scene, batch);
        for (const sunder::PlacedBatch& placed : changes.placed)
            draws_[placed.batch].rest_to_world = placed.rest_to_world;
        std::erase_if(by_key_, [](const auto& entry) { return entry.second.expired(); });
    }

    const std::map<sunder::SceneBatch, Draw>& draws() const { return draws_; }
    int uploads() const { return uploads_; }

private:
    std::shared_ptr<const sunder::Mesh> mesh_of(const sunder::Scene& scene, sunder::SceneBatch batch) {
        auto& cached = by_key_[check(scene.mesh_key(batch))];
        if (auto mesh = cached.lock()) return mesh;

        const auto mesh = std::make_shared<sunder::Mesh>();
        check(scene.mesh(batch, *mesh));
        ++uploads_;
        cached = mesh;
        return mesh;
    }

    std::map<sunder::SceneBatch, Draw> draws_;
    std::unordered_map<std::uint64_t, std::weak_ptr<const sunder::Mesh>> by_key_;
    int uploads_ = 0;
};
