// Making a scene, and changing it.
#include "blood_options.hpp"
#include "harm.hpp"
#include "objects.hpp"

namespace sunder::c {
namespace {

/// The options, and the allocators that they name.
struct LentSceneOptions {
    explicit LentSceneOptions(const sunder_scene_options* given) : options(read_options<SceneOptions>(given)) {
        if (given == nullptr) return;
        const LentBloodOptions blood(given->blood);
        options.level = level_of(given->level);
        options.blood = blood.options;
        options.marks = read_options<DecalOptions>(given->marks);
        options.profiler = profiler_of(given->profiler);

        const Memory for_marks = memory_of(given->marks != nullptr ? given->marks->allocator : nullptr);
        options.marks.memory = for_marks.get();
        effect_memories = {blood.memory, for_marks};
        memory = memory_of(given->allocator);
        options.memory = memory.get();
    }

    /// A loaded asset is in the scene's own allocator.
    Object<sunder_scene> object_for(Scene scene) const { return {{memory}, memory, effect_memories, std::move(scene)}; }

    Memory memory;
    std::array<Memory, 2> effect_memories;
    SceneOptions options;
};

AttackOptions attack_options_of(const sunder_attack_options* given) {
    auto options = read_options<AttackOptions>(given);
    if (given == nullptr) return options;
    if (given->has_amount != 0) options.amount = given->amount;
    if (given->thrown != nullptr) options.thrown = read<Throw>(given->thrown, "thrown");
    return options;
}

void keep_memories(Object<sunder_scene>& scene, const Object<sunder_asset>& asset) {
    for (const Memory& memory : asset.memories) {
        if (std::ranges::count(scene.asset_memories, memory) == 0) scene.asset_memories.push_back(memory);
    }
}

}  // namespace
}  // namespace sunder::c

using namespace sunder;
using namespace sunder::c;

sunder_status sunder_scene_options_defaults(sunder_scene_options* out) {
    return guarded([&] { write(out, SceneOptions{}); });
}

sunder_status sunder_place_options_defaults(sunder_place_options* out) {
    return guarded([&] { write(out, PlaceOptions{}); });
}

sunder_status sunder_attack_options_defaults(sunder_attack_options* out) {
    return guarded([&] { write(out, AttackOptions{}); });
}

sunder_status sunder_scene_create(const sunder_scene_options* options, sunder_scene** out) {
    return create(out, [&] {
        const LentSceneOptions lent(options);
        return lent.object_for(Scene(lent.options));
    });
}

sunder_status sunder_scene_load(const void* save, uint32_t count, const sunder_scene_options* options,
                                sunder_scene** out) {
    return create(out, [&] {
        const LentSceneOptions lent(options);
        return lent.object_for(value_of(Scene::load(bytes_of(save, count, "save"), lent.options)));
    });
}

sunder_status sunder_scene_join(const void* save, uint32_t count, const sunder_scene_options* options,
                                sunder_scene** out) {
    return create(out, [&] {
        const LentSceneOptions lent(options);
        return lent.object_for(value_of(Scene::join(bytes_of(save, count, "save"), lent.options)));
    });
}

sunder_status sunder_scene_destroy(sunder_scene* scene) {
    return destroy(scene);
}

sunder_status sunder_scene_add(sunder_scene* scene, const sunder_asset* asset, const sunder_matrix* rest_to_world,
                               const sunder_place_options* options, sunder_body_id* out) {
    return guarded([&] {
        Object<sunder_scene>& object = object_of(scene);
        const Object<sunder_asset>& source = object_of(asset);
        const auto wanted = read_options<PlaceOptions>(options);
        required(out, "out") = SUNDER_NONE;
        keep_memories(object, source);
        *out = to<sunder_body_id>(value_of(object.scene.add(source.asset, matrix_or_identity(rest_to_world), wanted)));
    });
}

sunder_status sunder_scene_remove(sunder_scene* scene, sunder_body_id body) {
    return guarded([&] { check(object_of(scene).scene.remove(BodyId{body})); });
}

sunder_status sunder_scene_remove_island(sunder_scene* scene, sunder_body_id body, sunder_island_id island) {
    return guarded([&] { check(object_of(scene).scene.remove(SceneIsland{BodyId{body}, IslandId{island}})); });
}

sunder_status sunder_scene_place(sunder_scene* scene, sunder_body_id body, const sunder_matrix* rest_to_world) {
    return guarded([&] {
        check(object_of(scene).scene.place(BodyId{body}, to<Matrix>(required(rest_to_world, "rest_to_world"))));
    });
}

sunder_status sunder_scene_pose(sunder_scene* scene, sunder_body_id body, const sunder_matrix* joints, uint32_t count) {
    return guarded([&] { check(object_of(scene).scene.pose(BodyId{body}, span_of<Matrix>(joints, count, "joints"))); });
}

sunder_status sunder_scene_hold(sunder_scene* scene, sunder_body_id body, sunder_bool is_held) {
    return guarded([&] { check(object_of(scene).scene.hold(BodyId{body}, is_held != 0)); });
}

sunder_status sunder_scene_push(sunder_scene* scene, sunder_body_id body, sunder_island_id island,
                                const sunder_vec3* at, const sunder_vec3* impulse) {
    return guarded([&] {
        check(object_of(scene).scene.push({BodyId{body}, IslandId{island}}, vec3_of(at, "at"),
                                          vec3_of(impulse, "impulse")));
    });
}

sunder_status sunder_scene_apply(sunder_scene* scene, sunder_body_id body, const void* edit, uint32_t count,
                                 const sunder_throw* thrown, sunder_outcome* out) {
    return guarded([&] {
        Object<sunder_scene>& object = object_of(scene);
        Object<sunder_outcome>& filled = object_of(out);
        const Throw added = thrown != nullptr ? read<Throw>(thrown, "thrown") : Throw{};
        const Status status = object.scene.apply(BodyId{body}, bytes_of(edit, count, "edit"), filled.outcome, added);
        filled.hold_ejecta(object.asset_memories);
        check(status);
    });
}

sunder_status sunder_scene_set_viewers(sunder_scene* scene, const sunder_vec3* points, uint32_t count) {
    return guarded([&] { check(object_of(scene).scene.set_viewers(span_of<Vec3>(points, count, "points"))); });
}

sunder_status sunder_scene_harm(sunder_scene* scene, const sunder_harm* harm, const sunder_attack_options* options) {
    return guarded([&] { check(object_of(scene).scene.attack(harm_of(harm), attack_options_of(options))); });
}

sunder_status sunder_scene_cut(sunder_scene* scene, const sunder_cut* cut, const sunder_attack_options* options) {
    return guarded([&] { check(object_of(scene).scene.attack(cut_of(cut), attack_options_of(options))); });
}

sunder_status sunder_scene_strike(sunder_scene* scene, const sunder_blow* blow, const sunder_attack_options* options) {
    return guarded([&] { check(object_of(scene).scene.attack(blow_of(blow), attack_options_of(options))); });
}

sunder_status sunder_scene_step(sunder_scene* scene, const sunder_island_motion* motions, uint32_t motion_count,
                                const sunder_contact* contacts, uint32_t contact_count) {
    return guarded([&] {
        Object<sunder_scene>& object = object_of(scene);
        read_into(object.motions, motions, motion_count, "motions");
        read_into(object.contacts, contacts, contact_count, "contacts");
        check(object.scene.step({.motions = object.motions, .contacts = object.contacts}));
    });
}

sunder_status sunder_scene_receive(sunder_scene* scene, const void* message, uint32_t count) {
    return guarded([&] { check(object_of(scene).scene.receive(bytes_of(message, count, "message"))); });
}
