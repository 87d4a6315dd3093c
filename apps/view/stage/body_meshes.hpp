// The meshes that show a body, each at rest. An outcome drops those that it changed, and they are built again when they
// are next drawn.
#pragma once

#include <sunder/body.hpp>
#include <sunder/services.hpp>

#include <map>
#include <memory>

namespace sunder::app::view {

class BodyMeshes {
public:
    using Batches = std::map<BatchId, std::shared_ptr<const Mesh>>;

    explicit BodyMeshes(const Body& body);

    /// It needs every outcome of the body, in order.
    void follow(const Outcome& outcome);

    /// All of them. Those that have changed are built side by side, if `parallel_for` is not empty.
    const Batches& batches(const Body& body, const ParallelFor& parallel_for);
    /// For views that draw fragments apart.
    std::shared_ptr<const Mesh> fragment(const Body& body, FragmentId id);
    /// An island's batches as one mesh.
    std::shared_ptr<const Mesh> joined(const Body& body, IslandId id);

private:
    // A mesh that has yet to be built is null.
    Batches batches_;
    std::map<FragmentId, std::shared_ptr<const Mesh>> fragments_;
    std::map<IslandId, std::shared_ptr<const Mesh>> joined_;
};

}  // namespace sunder::app::view
