// Does a renderer's work for `sunder play`, so that its report can tell what drawing each event costs.
#pragma once

#include <sunder/body.hpp>
#include <sunder/mesh.hpp>
#include <sunder/outcome.hpp>
#include <sunder/result.hpp>

#include <cstdint>
#include <map>
#include <span>

namespace sunder::app::cli {

/// It builds the mesh of each batch that is new or has changed, and keeps only its count of triangles.
class DrawnBatches {
public:
    /// Draws every batch of the body. It comes first, and once.
    Status start(const Body& body);
    /// `outcomes` are all that the body has had since the last call, in order.
    Status follow(const Body& body, std::span<const Outcome> outcomes);

    /// In all batches.
    std::uint64_t triangles() const { return total_; }

private:
    Status draw(const Body& body, BatchId id);
    void drop(BatchId id);

    std::map<BatchId, std::uint64_t> triangles_;
    std::uint64_t total_ = 0;
    Mesh mesh_;  ///< Kept for its memory.
};

}  // namespace sunder::app::cli
