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

void BodyMeshes::follow(const SceneChanges& changes) {
    for (const std::vector<SceneBatch>* stale : {&changes.batches.created, &changes.batches.changed}) {
        for (const auto& [body, batch] : *stale) {
            if (body != body_) continue;
            batches_[batch].mesh = nullptr;
            joined_.erase(batch.island);
        }
    }
    for (const auto& [body, batch] : changes.batches.retired) {
        if (body != body_) continue;
        batches_.erase(batch);
        joined_.erase(batch.island);
    }
    for (const PlacedBatch& placed : changes.placed) {
        if (placed.batch.body == body_) batches_.at(placed.batch.batch).rest_to_world = placed.rest_to_world;
    }
    for (const SceneOutcome& change : changes.outcomes) {
        if (change.before.island.body == body_) drop_fragments(change.outcome);
    }
}

void BodyMeshes::drop_fragments(const Outcome& outcome) {
    for (const std::vector<FragmentChange>* stale : {&outcome.fragments.changed, &outcome.fragments.retired}) {
        for (const FragmentChange& change : *stale) {
            fragments_.erase(change.id);
        }
    }
}

const BodyMeshes::Batches& BodyMeshes::batches(const Body& body, const ParallelFor& parallel_for) {
    std::vector<Batches::value_type*> stale;
    for (Batches::value_type& batch : batches_) {
        const bool is_wanted = !batch.second.mesh && body.mesh_origin(batch.first);
        if (is_wanted) stale.push_back(&batch);
    }
    if (parallel_for && stale.size() > 1) {
        // A task must not throw, so one that fails is left to fail again below.
        parallel_for(stale.size(),
                     [&](std::size_t i) { (void)build_if_null(body, stale[i]->first, stale[i]->second.mesh); });
    }
    for (Batches::value_type* batch : stale) {
        must(build_if_null(body, batch->first, batch->second.mesh));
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
