// Stands in for a renderer. Equal meshes have equal keys, so forty whole enemies cost the uploads of one.
// A mesh keeps its origin here, which suits any asset but an assembly. There, keep each batch's own beside the buffers.
#pragma once

#include "check.hpp"

#include <sunder/sunder.hpp>

#include <cstdint>
#include <memory>
#include <unordered_map>

/// A real game would hold GPU buffers here. They are freed when the last batch that draws them lets go.
using SharedMesh = std::shared_ptr<const sunder::Mesh>;

class MeshCache {
public:
    SharedMesh get(const sunder::Body& body, sunder::BatchId batch) {
        auto& cached = by_key_[check(body.mesh_key(batch))];
        if (SharedMesh mesh = cached.lock()) {
            ++reuses_;
            return mesh;
        }

        const auto mesh = std::make_shared<sunder::Mesh>();
        check(body.mesh(batch, *mesh));
        ++uploads_;
        cached = mesh;
        return mesh;
    }

    void forget_unused() {
        std::erase_if(by_key_, [](const auto& entry) { return entry.second.expired(); });
    }

    int uploads() const { return uploads_; }
    int reuses() const { return reuses_; }

private:
    std::unordered_map<std::uint64_t, std::weak_ptr<const sunder::Mesh>> by_key_;
    int uploads_ = 0;
    int reuses_ = 0;
};
