#include "scene/drawing.hpp"

#include "scene/scene_data.hpp"

#include <algorithm>
#include <cassert>

namespace sunder::detail {
namespace {

/// No body is drawn as it was for more seconds than this, whatever the budget.
constexpr double max_drawing_lag = 0.25;

/// About the microseconds that its mesh takes. The factors are fitted to the `town` benchmark.
std::uint64_t work_of_mesh(const BodyData& body, BatchId batch) {
    const ScratchPool::Lease scratch(body.baked.scratch_pool);
    std::uint64_t points = 0;
    for (const Index id : body.batches.members(batch, scratch.memory())) {
        points += body.fragments.piece(id).solid.points.size();
    }
    return 80 + points / 2;
}

}  // namespace

void Drawing::BodyNews::add(const Changes<BatchId>& changes) {
    for (const BatchId batch : changes.created) {
        const auto [entry, is_first] = batches.try_emplace(batch);
        if (!is_first) entry->second = {Kind::changed};
    }
    for (const BatchId batch : changes.changed) {
        batches.try_emplace(batch, BatchNews{Kind::changed}).first->second.mesh.reset();
    }
    for (const BatchId batch : changes.retired) {
        const auto entry = batches.try_emplace(batch, BatchNews{Kind::retired}).first;
        if (std::exchange(entry->second, {Kind::retired}).kind == Kind::created) batches.erase(entry);
    }
}

bool Drawing::BodyNews::is_ready() const {
    return is_due || std::ranges::none_of(batches, [](const auto& entry) { return entry.second.lacks_mesh(); });
}

void Drawing::note_changes(const SceneData& scene, const SceneBody& body, const Changes<BatchId>& batches) {
    BodyNews& news = waiting_.try_emplace(body.terms.id, BodyNews{scene.clock}).first->second;
    news.is_due = news.is_due || !scene.options.builds_meshes;
    news.add(batches);
}

void Drawing::note_whole(BodyId body, const Changes<BatchId>& batches) {
    BodyNews& news = waiting_[body];
    news.is_due = true;
    news.add(batches);
}

bool Drawing::is_behind() const {
    return std::ranges::any_of(waiting_, [](const auto& entry) { return !entry.second.is_ready(); });
}

void Drawing::build(SceneData& scene, bool must_advance) {
    std::vector<std::pair<std::uint64_t, BodyId>> by_age;
    for (const auto& [id, news] : waiting_) {
        if (!news.is_ready()) by_age.emplace_back(news.since, id);
    }
    std::sort(by_age.begin(), by_age.end());
    // A frame that an explosion has cost is lost anyway, and its pieces should be seen as they leave.
    const bool is_overrun = scene.work > 2 * scene.options.work;
    for (const auto& [since, id] : by_age) {
        const SceneBody& body = *scene.find(id);
        const bool must_finish = is_overrun || scene.clock - since >= scene.ticks_in(max_drawing_lag);
        for (auto& [batch, news] : waiting_.at(id).batches) {
            if (!news.lacks_mesh()) continue;
            const std::uint64_t work = work_of_mesh(body.data(), batch);
            if (!std::exchange(must_advance, false) && !must_finish && !scene.has_room_for(work)) return;
            scene.work += work;
            news.mesh = std::make_unique<Mesh>();
            [[maybe_unused]] const Status made = body.body.mesh(batch, *news.mesh);
            assert(made);
        }
    }
}

void Drawing::report(SceneData& scene, SceneChanges& out) {
    built_.clear();
    out.batches.created.clear();
    out.batches.changed.clear();
    out.batches.retired.clear();
    out.placed.clear();
    for (auto body = waiting_.begin(); body != waiting_.end();) {
        const bool is_ready = body->second.is_ready();
        std::map<BatchId, BatchNews>& batches = body->second.batches;
        for (auto entry = batches.begin(); entry != batches.end();) {
            // Nothing takes the place of an island that is gone, so that need not wait.
            const bool is_told = is_ready || scene.find({body->first, entry->first.island}) == nullptr;
            if (is_told) report_batch(scene, {body->first, entry->first}, entry->second, out);
            entry = is_told ? batches.erase(entry) : std::next(entry);
        }
        body = is_ready ? waiting_.erase(body) : std::next(body);
    }
    scene.world.for_each_with_news([&](const RigidBody& island) {
        if (!island.news().has_moved) return;
        for (const BatchId batch : island.notes.batches) {
            out.placed.push_back({{island.id().body, batch}, island.transform()});
        }
    });
}

void Drawing::report_batch(SceneData& scene, SceneBatch batch, BatchNews& news, SceneChanges& out) {
    RigidBody* island = scene.find({batch.body, batch.batch.island});
    if (news.mesh) built_.emplace(batch, std::move(*news.mesh));
    if (news.kind == Kind::changed) return out.batches.changed.push_back(batch);
    if (news.kind == Kind::retired) {
        if (island != nullptr) std::erase(island->notes.batches, batch.batch);
        return out.batches.retired.push_back(batch);
    }
    out.batches.created.push_back(batch);
    island->notes.batches.push_back(batch.batch);
    if (!island->news().has_moved) out.placed.push_back({batch, island->transform()});
}

const Mesh* Drawing::built(SceneBatch batch) const {
    const auto found = built_.find(batch);
    return found == built_.end() ? nullptr : &found->second;
}

}  // namespace sunder::detail
