#include "scene/bodies.hpp"

#include "scene/structures.hpp"

#include <cassert>

namespace sunder::detail {
namespace {

constexpr std::size_t max_unused_assets = 16;
// How many characters' shapes follow their poses in one step.
constexpr int touched_poses_in_a_step = 8;
constexpr int other_poses_in_a_step = 1;

/// Returns whether its shapes were behind.
bool follow_pose(SceneData& scene, SceneBody& body) {
    if (std::exchange(body.is_pose_followed, true) || body.standing() == nullptr) return false;
    [[maybe_unused]] const Status followed = body.rigid.follow_pose(body.body, IslandId{0});
    assert(followed);
    scene.work += 2 * std::uint64_t{body.standing()->collider().count()};
    return true;
}

}  // namespace

Result<Index> add_asset(SceneData& scene, const Asset& asset) {
    for (const auto& [number, known] : scene.assets) {
        if (known.is_same(asset)) return number;
    }
    if (scene.stream.is_on()) {
        std::vector<std::byte> bytes;
        if (const Status status = asset.save(bytes, asset.attachment()); !status) return status.error();
        scene.stream.write(AssetRecord{scene.next_asset, bytes});
    }
    scene.assets.emplace(scene.next_asset, asset);
    return scene.next_asset++;
}

void forget_unused_assets(SceneData& scene) {
    std::vector<std::pair<std::uint64_t, Index>> unused;
    for (const auto& [number, asset] : scene.assets) {
        if (asset.users == 0) unused.emplace_back(asset.last_used, number);
    }
    std::sort(unused.begin(), unused.end());
    for (std::size_t i = 0; i + max_unused_assets < unused.size(); ++i) {
        scene.assets.erase(unused[i].second);
        scene.stream.write(ForgetRecord{unused[i].second});
    }
}

SceneBody& add_body(SceneData& scene, const BodyTerms& terms, Body body, const Matrix& rest_to_world) {
    SceneAsset& asset = scene.assets.at(terms.asset);
    ++asset.users;
    body.set_profiler(scene.options.profiler);
    BodyData::of(body).settling.takes_stale_results = true;
    SceneBody& added =
        *(scene.bodies[terms.id] = std::make_unique<SceneBody>(scene.world, terms, asset, std::move(body)));
    added.followed_edits = added.data().edit_count;
    for (const FragmentId id : asset.asset().finest().fragments) {
        added.whole_mass += asset.asset().fragment(id)->mass.mass;
    }

    [[maybe_unused]] const Status made = added.rigid.add_all(added.body, rest_to_world);
    assert(made);
    added.rigid.for_each_actor([&](RigidBody& island) {
        island.notes.born = scene.tick;
        recount_rubble(scene, added, island);
    });
    if (added.body.island_count() == 0) scene.emptied.push_back(terms.id);
    if (added.standing() != nullptr && !added.body.pose_of(IslandId{0})->empty()) note_pose(scene, added);

    Changes<BatchId> batches;
    added.body.batches(batches.created);
    scene.drawing.note_whole(terms.id, batches);
    scene.news.add_body(terms.id);
    return added;
}

void remove_body(SceneData& scene, SceneBody& body) {
    const BodyId id = body.terms.id;
    Changes<BatchId> batches;
    body.body.batches(batches.retired);
    scene.drawing.note_whole(id, batches);
    scene.news.remove_body(id);
    scene.blood.forget(static_cast<Index>(id));
    scene.marks.forget(static_cast<Index>(id));
    forget_structure(scene, body);
    --body.asset.users;
    body.asset.last_used = scene.tick;
    scene.bodies.erase(id);

    if (scene.is_peer) return;
    scene.stream.write(RemoveRecord{id});
    forget_unused_assets(scene);
}

void hold_body(SceneData& scene, SceneBody& body, bool is_held) {
    if (std::exchange(body.terms.is_held, is_held) == is_held || body.standing() == nullptr) return;
    send_pose(scene, body, IslandId{0});
    scene.stream.write(HoldRecord{body.terms.id, is_held});
    [[maybe_unused]] const Status held = body.rigid.hold_standing(body.body, is_held);
    assert(held);
    if (is_held) body.standing()->stop();
    // A posed island that comes loose has all its hulls fitted anew.
    if (!is_held && body.asset.is_skinned()) scene.work += 150 * body.standing()->collider().count();
    recount_rubble(scene, body, *body.standing());
}

void note_pose(SceneData& scene, SceneBody& body) {
    if (!body.asset.is_skinned()) return;
    body.standing()->set_posed_box(body.asset.posed_box(body.data().islands.pose(0)));
    body.pose_message.reset();
    body.is_pose_followed = false;
    if (!std::exchange(body.waits_for_pose, true)) scene.posed.push_back(body.terms.id);
}

void follow_poses(SceneData& scene, std::span<const Contact> contacts) {
    if (scene.posed.empty()) return;
    int touched = 0;
    for (const Contact& contact : contacts) {
        for (const SceneIsland island : {contact.island, contact.other}) {
            SceneBody* body = island.island == IslandId{0} ? scene.find(island.body) : nullptr;
            if (body != nullptr && touched < touched_poses_in_a_step && follow_pose(scene, *body)) ++touched;
        }
    }
    for (int followed = 0; followed < other_poses_in_a_step && !scene.posed.empty(); scene.posed.pop_front()) {
        SceneBody* body = scene.find(scene.posed.front());
        if (body == nullptr) continue;
        body->waits_for_pose = false;
        if (follow_pose(scene, *body)) ++followed;
    }
}

void send_pose(SceneData& scene, SceneBody& body, IslandId island) {
    if (!scene.stream.is_on() || !body.asset.is_skinned()) return;
    const std::uint64_t message = scene.stream.position().next_number;
    if (std::exchange(body.pose_message, message) == message) return;
    const std::span<const Matrix> pose = *body.body.pose_of(island);
    scene.stream.write(PoseRecord{body.terms.id, {pose.begin(), pose.end()}});
}

void recount_rubble(SceneData& scene, SceneBody& body, RigidBody& island) {
    const bool is_most_of_it = island.mass() > body.whole_mass / 2;
    const Index fragments = body.data().islands.totals(static_cast<Index>(island.id().island)).count;
    scene.world.count_as_rubble(island, island.is_held() || is_most_of_it ? 0 : fragments);
}

}  // namespace sunder::detail
