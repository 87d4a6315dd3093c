// What a scene's last step did. C gets the shapes of all rigid bodies as two flat lists, with a run for each.
#include "objects.hpp"
#include "picking.hpp"

namespace sunder::c {
namespace {

const SceneChanges& last_step(const sunder_scene* scene) {
    return object_of(scene).scene.changes();
}

/// How many shapes these rigid bodies have in one of their two lists.
template <class Shapes>
std::size_t shape_count(std::span<const RigidBodyChange> bodies, Shapes RigidBodyChange::*shapes) {
    std::size_t count = 0;
    for (const RigidBodyChange& body : bodies) {
        count += (body.*shapes).size();
    }
    return count;
}

template <class Shapes>
std::uint32_t shape_count(const PhysicsChanges& physics, Shapes RigidBodyChange::*shapes) {
    return count_of(shape_count(physics.reshaped, shapes) + shape_count(physics.made, shapes));
}

/// Those of the reshaped bodies come first.
template <class T, class Shapes>
void list_shapes(const PhysicsChanges& physics, Shapes RigidBodyChange::*shapes, const List<T>& out) {
    const std::size_t stride = out.start(shape_count(physics, shapes));
    std::size_t index = 0;
    for (const std::vector<RigidBodyChange>* bodies : {&physics.reshaped, &physics.made}) {
        for (const RigidBodyChange& body : *bodies) {
            for (const auto& shape : body.*shapes) {
                if (index == out.capacity) return;
                out.put(index++, stride, to<T>(shape));
            }
        }
    }
}

/// Their runs follow those of `earlier`.
void list_rigid_bodies(std::span<const RigidBodyChange> earlier, std::span<const RigidBodyChange> bodies,
                       const List<sunder_rigid_body_change>& out) {
    std::size_t lost = shape_count(earlier, &RigidBodyChange::removed);
    std::size_t gained = shape_count(earlier, &RigidBodyChange::added);
    out.fill(bodies, [&](const RigidBodyChange& body) {
        auto record = to<sunder_rigid_body_change>(body);
        record.first_lost = count_of(lost);
        record.lost_count = count_of(body.removed.size());
        record.first_gained = count_of(gained);
        record.gained_count = count_of(body.added.size());
        lost += body.removed.size();
        gained += body.added.size();
        return record;
    });
}

sunder_scene_changes data_of(const SceneChanges& changes) {
    const PhysicsChanges& physics = changes.physics;
    return {.size = 0,
            .waiting = changes.waiting,
            .steps = changes.steps,
            .work = changes.work,
            .message = first_of<std::uint8_t>(changes.message),
            .message_size = count_of(changes.message.size()),
            .created_batch_count = count_of(changes.batches.created.size()),
            .changed_batch_count = count_of(changes.batches.changed.size()),
            .retired_batch_count = count_of(changes.batches.retired.size()),
            .placed_batch_count = count_of(changes.placed.size()),
            .removed_island_count = count_of(physics.removed.size()),
            .new_shape_count = count_of(physics.new_shapes.size()),
            .reshaped_island_count = count_of(physics.reshaped.size()),
            .made_island_count = count_of(physics.made.size()),
            .lost_shape_count = shape_count(physics, &RigidBodyChange::removed),
            .gained_shape_count = shape_count(physics, &RigidBodyChange::added),
            .placed_island_count = count_of(physics.placed.size()),
            .thrown_island_count = count_of(physics.thrown.size()),
            .asleep_island_count = count_of(physics.asleep.size()),
            .passing_pair_count = count_of(physics.pairs.size()),
            .prop_push_count = count_of(physics.props.size()),
            .retired_shape_count = count_of(physics.retired_shapes.size()),
            .event_count = count_of(changes.events.size()),
            .added_body_count = count_of(changes.added_bodies.size()),
            .removed_body_count = count_of(changes.removed_bodies.size()),
            .outcome_count = count_of(changes.outcomes.size())};
}

}  // namespace
}  // namespace sunder::c

using namespace sunder;
using namespace sunder::c;

sunder_status sunder_scene_read_changes(const sunder_scene* scene, sunder_scene_changes* out) {
    return guarded([&] { write_record(out, data_of(last_step(scene))); });
}

sunder_status sunder_scene_batches(const sunder_scene* scene, sunder_change change, sunder_scene_batch* out,
                                   uint32_t capacity, uint32_t* count) {
    return guarded([&] { list(out, capacity, count).fill(changes_of(last_step(scene).batches, change)); });
}

sunder_status sunder_scene_placed_batches(const sunder_scene* scene, sunder_placed_batch* out, uint32_t capacity,
                                          uint32_t* count) {
    return guarded([&] { list(out, capacity, count).fill(last_step(scene).placed); });
}

sunder_status sunder_scene_removed_islands(const sunder_scene* scene, sunder_scene_island* out, uint32_t capacity,
                                           uint32_t* count) {
    return guarded([&] { list(out, capacity, count).fill(last_step(scene).physics.removed); });
}

sunder_status sunder_scene_new_shapes(const sunder_scene* scene, sunder_new_shape* out, uint32_t capacity,
                                      uint32_t* count) {
    return guarded([&] { list(out, capacity, count).fill(last_step(scene).physics.new_shapes); });
}

sunder_status sunder_scene_reshaped_islands(const sunder_scene* scene, sunder_rigid_body_change* out, uint32_t capacity,
                                            uint32_t* count) {
    return guarded([&] { list_rigid_bodies({}, last_step(scene).physics.reshaped, list(out, capacity, count)); });
}

sunder_status sunder_scene_made_islands(const sunder_scene* scene, sunder_rigid_body_change* out, uint32_t capacity,
                                        uint32_t* count) {
    return guarded([&] {
        const PhysicsChanges& physics = last_step(scene).physics;
        list_rigid_bodies(physics.reshaped, physics.made, list(out, capacity, count));
    });
}

sunder_status sunder_scene_lost_shapes(const sunder_scene* scene, sunder_shape_id* out, uint32_t capacity,
                                       uint32_t* count) {
    return guarded(
        [&] { list_shapes(last_step(scene).physics, &RigidBodyChange::removed, list(out, capacity, count)); });
}

sunder_status sunder_scene_gained_shapes(const sunder_scene* scene, sunder_placed_shape* out, uint32_t capacity,
                                         uint32_t* count) {
    return guarded([&] { list_shapes(last_step(scene).physics, &RigidBodyChange::added, list(out, capacity, count)); });
}

sunder_status sunder_scene_placed_islands(const sunder_scene* scene, sunder_island_motion* out, uint32_t capacity,
                                          uint32_t* count) {
    return guarded([&] { list(out, capacity, count).fill(last_step(scene).physics.placed); });
}

sunder_status sunder_scene_thrown_islands(const sunder_scene* scene, sunder_island_motion* out, uint32_t capacity,
                                          uint32_t* count) {
    return guarded([&] { list(out, capacity, count).fill(last_step(scene).physics.thrown); });
}

sunder_status sunder_scene_asleep_islands(const sunder_scene* scene, sunder_scene_island* out, uint32_t capacity,
                                          uint32_t* count) {
    return guarded([&] { list(out, capacity, count).fill(last_step(scene).physics.asleep); });
}

sunder_status sunder_scene_passing_pairs(const sunder_scene* scene, sunder_passing_pair* out, uint32_t capacity,
                                         uint32_t* count) {
    return guarded([&] { list(out, capacity, count).fill(last_step(scene).physics.pairs); });
}

sunder_status sunder_scene_prop_pushes(const sunder_scene* scene, sunder_prop_push* out, uint32_t capacity,
                                       uint32_t* count) {
    return guarded([&] { list(out, capacity, count).fill(last_step(scene).physics.props); });
}

sunder_status sunder_scene_retired_shapes(const sunder_scene* scene, sunder_shape_id* out, uint32_t capacity,
                                          uint32_t* count) {
    return guarded([&] { list(out, capacity, count).fill(last_step(scene).physics.retired_shapes); });
}

sunder_status sunder_scene_events(const sunder_scene* scene, sunder_scene_event* out, uint32_t capacity,
                                  uint32_t* count) {
    return guarded([&] { list(out, capacity, count).fill(last_step(scene).events); });
}

sunder_status sunder_scene_event_material(const sunder_scene* scene, uint32_t index, sunder_material* out) {
    return guarded([&] { write(out, item_at<SceneEvent>(last_step(scene).events, index, "event", "step").material); });
}

sunder_status sunder_scene_added_bodies(const sunder_scene* scene, sunder_body_id* out, uint32_t capacity,
                                        uint32_t* count) {
    return guarded([&] { list(out, capacity, count).fill(last_step(scene).added_bodies); });
}

sunder_status sunder_scene_removed_bodies(const sunder_scene* scene, sunder_body_id* out, uint32_t capacity,
                                          uint32_t* count) {
    return guarded([&] { list(out, capacity, count).fill(last_step(scene).removed_bodies); });
}

sunder_status sunder_scene_outcomes(const sunder_scene* scene, sunder_scene_outcome* out, uint32_t capacity,
                                    uint32_t* count) {
    return guarded([&] { list(out, capacity, count).fill(last_step(scene).outcomes); });
}

sunder_status sunder_scene_copy_outcome(const sunder_scene* scene, uint32_t index, sunder_outcome* out) {
    return guarded([&] {
        const Object<sunder_scene>& object = object_of(scene);
        Object<sunder_outcome>& filled = object_of(out);
        filled.outcome = item_at(object.scene.changes().outcomes, index, "outcome", "step").outcome;
        filled.hold_ejecta(object.asset_memories);
    });
}
