#include "cli/drawn_batches.hpp"

#include <set>
#include <vector>

namespace sunder::app::cli {

Status DrawnBatches::start(const Body& body) {
    std::vector<BatchId> all;
    body.batches(all);
    for (const BatchId id : all) {
        if (Status drawn = draw(body, id); !drawn) return drawn;
    }
    return {};
}

Status DrawnBatches::follow(const Body& body, std::span<const Outcome> outcomes) {
    // A later outcome may change or retire a batch that an earlier one named.
    std::set<BatchId> stale;
    for (const Outcome& outcome : outcomes) {
        for (const BatchId id : outcome.batches.retired) {
            stale.erase(id);
            drop(id);
        }
        stale.insert(outcome.batches.created.begin(), outcome.batches.created.end());
        stale.insert(outcome.batches.changed.begin(), outcome.batches.changed.end());
    }
    for (const BatchId id : stale) {
        if (Status drawn = draw(body, id); !drawn) return drawn;
    }
    return {};
}

Status DrawnBatches::draw(const Body& body, BatchId id) {
    if (Status built = body.mesh(id, mesh_); !built) return built;
    drop(id);
    total_ += triangles_[id] = mesh_.indices.size() / 3;
    return {};
}

void DrawnBatches::drop(BatchId id) {
    if (const auto dropped = triangles_.extract(id)) total_ -= dropped.mapped();
}

}  // namespace sunder::app::cli
