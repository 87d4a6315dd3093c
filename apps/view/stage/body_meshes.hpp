// The meshes that show one body of a scene, each at rest. A step drops those that it changed, and they are built again
// when they are next drawn.
#pragma once

#include <sunder/scene.hpp>
#include <sunder/services.hpp>

#include <map>
#include <memory>

namespace sunder::app::view {

class BodyMeshes {
public:
    struct Batch {
        std::shared_ptr<const Mesh> mesh;  ///< Null if it has gone since the last step, and was never built.
        Matrix rest_to_world = identity_matrix;
    };
    using Batches = std::map<BatchId, Batch>;

    explicit BodyMeshes(BodyId body) : body_(body) {}

    /// It needs the changes of every step since the body was added.
    void follow(const SceneChanges& changes);

    /// All that the last step left. Those that have changed are built side by side, if `parallel_for` is not empty.
    const Batches& batches(const Body& body, const ParallelFor& parallel_for);
    /// For views that draw fragments apart.
    std::shared_ptr<const Mesh> fragment(const Body& body, FragmentId id);
    /// An island's batches as one mesh.
    std::shared_ptr<const Mesh> joined(const Body& body, IslandId id);

private:
    void drop_fragments(const Outcome& outcome);

    BodyId body_;
    // A mesh that has yet to be built is null.
    Batches batches_;
    std::map<FragmentId, std::shared_ptr<const Mesh>> fragments_;
    std::map<IslandId, std::shared_ptr<const Mesh>> joined_;
};

}  // namespace sunder::app::view
