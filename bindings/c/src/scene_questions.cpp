// The calls that leave a scene as it is.
#include "objects.hpp"

using namespace sunder;
using namespace sunder::c;

sunder_status sunder_scene_read(const sunder_scene* scene, sunder_scene_data* out) {
    return guarded([&] {
        const Scene& asked = object_of(scene).scene;
        write_record(out, {.size = 0, .rubble_count = asked.rubble_count(), .tick = asked.tick()});
    });
}

sunder_status sunder_scene_cast_ray(const sunder_scene* scene, const sunder_vec3* from, const sunder_vec3* to,
                                    sunder_body_id ignored, sunder_scene_hit* out, sunder_hit* rest,
                                    sunder_material* material) {
    return guarded([&] {
        std::optional<SceneHit> found;
        check(object_of(scene).scene.cast_ray(vec3_of(from, "from"), vec3_of(to, "to"), found, BodyId{ignored}));
        const SceneHit hit = found.value_or(SceneHit{});
        write(out, hit);
        if (rest != nullptr) write(rest, hit.rest);
        if (material != nullptr) write(material, hit.rest.material);
    });
}

sunder_status sunder_scene_mesh(const sunder_scene* scene, const sunder_scene_batch* batch,
                                const sunder_mesh_options* options, sunder_mesh* out) {
    return guarded([&] {
        check(object_of(scene).scene.mesh(to<SceneBatch>(required(batch, "batch")), object_of(out).mesh,
                                          read_options<MeshOptions>(options)));
    });
}

sunder_status sunder_scene_mesh_key(const sunder_scene* scene, const sunder_scene_batch* batch,
                                    const sunder_mesh_options* options, uint64_t* out) {
    return guarded([&] {
        required(out, "out") = value_of(object_of(scene).scene.mesh_key(to<SceneBatch>(required(batch, "batch")),
                                                                        read_options<MeshOptions>(options)));
    });
}

sunder_status sunder_scene_mesh_origin(const sunder_scene* scene, const sunder_scene_batch* batch, sunder_vec3* out) {
    return guarded([&] {
        const Vec3 origin = value_of(object_of(scene).scene.mesh_origin(to<SceneBatch>(required(batch, "batch"))));
        required(out, "out") = to<sunder_vec3>(origin);
    });
}

sunder_status sunder_scene_pose_of(const sunder_scene* scene, const sunder_scene_batch* batch, sunder_matrix* out,
                                   uint32_t capacity, uint32_t* count) {
    return guarded([&] {
        list(out, capacity, count).fill(object_of(scene).scene.pose_of(to<SceneBatch>(required(batch, "batch"))));
    });
}

sunder_status sunder_scene_bodies(const sunder_scene* scene, sunder_body_id* out, uint32_t capacity, uint32_t* count) {
    return guarded([&] {
        Object<sunder_scene>& object = object_of(scene);
        object.bodies.use([&](std::vector<BodyId>& bodies) {
            object.scene.bodies(bodies);
            list(out, capacity, count).fill(bodies);
        });
    });
}

sunder_status sunder_scene_tag_of(const sunder_scene* scene, sunder_body_id body, uint64_t* out) {
    return guarded([&] { required(out, "out") = value_of(object_of(scene).scene.tag_of(BodyId{body})); });
}

sunder_status sunder_scene_motion(const sunder_scene* scene, sunder_body_id body, sunder_island_id island,
                                  sunder_island_motion* out) {
    return guarded([&] { write(out, value_of(object_of(scene).scene.motion({BodyId{body}, IslandId{island}}))); });
}

sunder_status sunder_scene_loads_on(const sunder_scene* scene, sunder_body_id body, sunder_load* out, uint32_t capacity,
                                    uint32_t* count) {
    return guarded([&] {
        const Object<sunder_scene>& object = object_of(scene);
        object.body(BodyId{body});
        list(out, capacity, count).fill(object.scene.loads_on(BodyId{body}));
    });
}

sunder_status sunder_scene_body(const sunder_scene* scene, sunder_body_id body, sunder_body** out) {
    return create(out, [&] {
        object_of(scene).body(BodyId{body});
        return Object<sunder_body>{.lender = scene, .id = BodyId{body}};
    });
}

sunder_status sunder_scene_blood(sunder_scene* scene, sunder_blood** out) {
    return create(out, [&] {
        object_of(scene);
        return Object<sunder_blood>{.lender = scene};
    });
}

sunder_status sunder_scene_marks(sunder_scene* scene, sunder_decals** out) {
    return create(out, [&] {
        object_of(scene);
        return Object<sunder_decals>{.lender = scene};
    });
}

sunder_status sunder_scene_save(const sunder_scene* scene, sunder_bytes* out) {
    return guarded([&] { check(object_of(scene).scene.save(object_of(out).edit.bytes)); });
}

sunder_status sunder_scene_digest(const sunder_scene* scene, uint64_t* out) {
    return guarded([&] { required(out, "out") = object_of(scene).scene.digest(); });
}
