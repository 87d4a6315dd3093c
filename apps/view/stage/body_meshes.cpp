#include "view/stage/body_meshes.hpp"

#include "view/failure.hpp"

namespace sunder::app::view {
namespace {

template <class Id>
Status build_if_null(const Body& body, Id id, std::shared_ptr<const Mesh>& mesh) {
    if (mesh) return {};
    auto built = std::make_shared<Mesh>();
    Status status = body.mesh(id, *built, {.at_rest = true});
    if (status) mesh = std::move(built);
    return status;
}

}  // namespace

BodyMeshes::BodyMeshes(const Body& body) {
    std::vector<BatchId> ids;
    body.batches(ids);
    for (const BatchId id : ids) {
        batches_[id] = nullptr;
    }
}

void BodyMeshes::follow(const Outcome& outcome) {
    for (const std::vector<BatchId>* stale : {&outcome.batches.created, &outcome.batches.changed}) {
        for (const BatchId id : *stale) {
            batches_[id] = nullptr;
            joined_.erase(id.island);
        }
    }
    for (const BatchId id : outcome.batches.retired) {
        batches_.erase(id);
        joined_.erase(id.island);
    }
    for (const std::vector<FragmentChange>* stale : {&outcome.fragments.changed, &outcome.fragments.retired}) {
        for (const FragmentChange& change : *stale) {
            fragments_.erase(change.id);
        }
    }
}

const BodyMeshes::Batches& BodyMeshes::batches(const Body& body, const ParallelFor& parallel_for) {
    std::vector<Batches::value_type*> stale;
    for (Batches::value_type& batch : batches_) {
        if (!batch.second) stale.push_back(&batch);
    }
    if (parallel_for && stale.size() > 1) {
        // A task must not throw, so one that fails is left to fail again below.
        parallel_for(stale.size(),
                     [&](std::size_t i) { (void)build_if_null(body, stale[i]->first, stale[i]->second); });
    }
    for (Batches::value_type* batch : stale) {
        must(build_if_null(body, batch->first, batch->second));
    }
    return batches_;
}

std::shared_ptr<const Mesh> BodyMeshes::fragment(const Body& body, FragmentId id) {
    must(build_if_null(body, id, fragments_[id]));
    return fragments_[id];
}

std::shared_ptr<const Mesh> BodyMeshes::joined(const Body& body, IslandId id) {
    must(build_if_null(body, id, joined_[id]));
    return joined_[id];
}

}  // namespace sunder::app::view
