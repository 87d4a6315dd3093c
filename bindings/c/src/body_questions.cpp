// The calls that leave a body as it is.
#include "harm.hpp"
#include "objects.hpp"
#include "stress.hpp"

using namespace sunder;
using namespace sunder::c;

sunder_status sunder_body_pose_of(const sunder_body* body, sunder_island_id island, sunder_matrix* out,
                                  uint32_t capacity, uint32_t* count) {
    return guarded(
        [&] { list(out, capacity, count).fill(value_of(object_of(body).body().pose_of(IslandId{island}))); });
}

sunder_status sunder_body_read(const sunder_body* body, sunder_body_data* out) {
    return guarded([&] {
        const Body& asked = object_of(body).body();
        write_record(out, {.size = 0,
                           .standing = to<sunder_island_id>(asked.standing()),
                           .island_count = asked.island_count(),
                           .fragment_count = asked.fragment_count()});
    });
}

sunder_status sunder_body_reach(const sunder_body* body, sunder_island_id island, const sunder_blow* blow,
                                sunder_scope scope, sunder_reached* out, uint32_t capacity, uint32_t* count) {
    return guarded([&] {
        Object<sunder_body>& object = object_of(body);
        object.reached.use([&](std::vector<Reached>& reached) {
            check(object.body().reach(IslandId{island}, blow_of(blow), reached, to<Scope>(scope)));
            list(out, capacity, count).fill(reached);
        });
    });
}

sunder_status sunder_body_cast_ray(const sunder_body* body, sunder_island_id island, const sunder_vec3* from,
                                   const sunder_vec3* to, sunder_hit* out) {
    return guarded([&] {
        std::optional<Hit> hit;
        check(object_of(body).body().cast_ray(IslandId{island}, vec3_of(from, "from"), vec3_of(to, "to"), hit));
        write(out, hit.value_or(Hit{}));
    });
}

sunder_status sunder_body_trace(const sunder_body* body, sunder_island_id island, const sunder_harm* bullet,
                                sunder_outcome* out) {
    return guarded([&] {
        const Body& asked = object_of(body).body();
        Object<sunder_outcome>& filled = object_of(out);
        // The list keeps its memory, so that a warm call allocates none for it.
        std::vector<Passage> passages = std::move(filled.outcome.passages);
        filled = {};
        check(asked.trace(IslandId{island}, bullet_of(bullet), passages));
        filled.outcome.passages = std::move(passages);
    });
}

sunder_status sunder_body_stress(const sunder_body* body, const sunder_stress_options* options, sunder_outcome* out) {
    return guarded([&] {
        Object<sunder_body>& object = object_of(body);
        Object<sunder_outcome>& filled = object_of(out);
        std::vector<BondStress> stresses = std::move(filled.outcome.strained);
        filled = {};
        object.loads.use([&](std::vector<Load>& loads) {
            check(object.body().stress(stresses, stress_options_of(options, loads)));
        });
        filled.outcome.strained = std::move(stresses);
    });
}

sunder_status sunder_body_islands(const sunder_body* body, sunder_island* out, uint32_t capacity, uint32_t* count) {
    return guarded([&] {
        Object<sunder_body>& object = object_of(body);
        object.islands.use([&](std::vector<Island>& islands) {
            object.body().islands(islands);
            list(out, capacity, count).fill(islands);
        });
    });
}

sunder_status sunder_body_fragments(const sunder_body* body, sunder_island_id island, sunder_fragment_id* out,
                                    uint32_t capacity, uint32_t* count) {
    return guarded([&] {
        Object<sunder_body>& object = object_of(body);
        object.fragments.use([&](std::vector<FragmentId>& fragments) {
            check(object.body().fragments(IslandId{island}, fragments));
            list(out, capacity, count).fill(fragments);
        });
    });
}

sunder_status sunder_body_batches(const sunder_body* body, sunder_batch_id* out, uint32_t capacity, uint32_t* count) {
    return guarded([&] {
        Object<sunder_body>& object = object_of(body);
        object.batches.use([&](std::vector<BatchId>& batches) {
            object.body().batches(batches);
            list(out, capacity, count).fill(batches);
        });
    });
}

sunder_status sunder_body_island_batches(const sunder_body* body, sunder_island_id island, sunder_batch_id* out,
                                         uint32_t capacity, uint32_t* count) {
    return guarded([&] {
        Object<sunder_body>& object = object_of(body);
        object.batches.use([&](std::vector<BatchId>& batches) {
            check(object.body().batches(IslandId{island}, batches));
            list(out, capacity, count).fill(batches);
        });
    });
}

sunder_status sunder_body_bonds(const sunder_body* body, sunder_bond* out, uint32_t capacity, uint32_t* count) {
    return guarded([&] {
        Object<sunder_body>& object = object_of(body);
        object.bonds.use([&](std::vector<LiveBond>& bonds) {
            object.body().bonds(bonds);
            list(out, capacity, count).fill(bonds);
        });
    });
}

sunder_status sunder_body_fragment_bonds(const sunder_body* body, sunder_fragment_id fragment, sunder_bond* out,
                                         uint32_t capacity, uint32_t* count) {
    return guarded([&] {
        Object<sunder_body>& object = object_of(body);
        object.bonds.use([&](std::vector<LiveBond>& bonds) {
            check(object.body().bonds(FragmentId{fragment}, bonds));
            list(out, capacity, count).fill(bonds);
        });
    });
}

sunder_status sunder_body_island(const sunder_body* body, sunder_island_id island, sunder_island* out) {
    return guarded([&] { write(out, value_of(object_of(body).body().island(IslandId{island}))); });
}

sunder_status sunder_body_fragment(const sunder_body* body, sunder_fragment_id fragment, sunder_fragment* out) {
    return guarded([&] { write(out, value_of(object_of(body).body().fragment(FragmentId{fragment}))); });
}

sunder_status sunder_body_material(const sunder_body* body, sunder_fragment_id fragment, sunder_material* out) {
    return guarded([&] { write(out, value_of(object_of(body).body().fragment(FragmentId{fragment})).material); });
}

sunder_status sunder_body_bond(const sunder_body* body, sunder_bond_id bond, sunder_bond* out) {
    return guarded([&] { write(out, value_of(object_of(body).body().bond(BondId{bond}))); });
}

sunder_status sunder_body_fragment_mesh(const sunder_body* body, sunder_fragment_id fragment,
                                        const sunder_mesh_options* options, sunder_mesh* out) {
    return guarded([&] {
        check(
            object_of(body).body().mesh(FragmentId{fragment}, object_of(out).mesh, read_options<MeshOptions>(options)));
    });
}

sunder_status sunder_body_fragment_mesh_key(const sunder_body* body, sunder_fragment_id fragment,
                                            const sunder_mesh_options* options, uint64_t* out) {
    return guarded([&] {
        required(out, "out") =
            value_of(object_of(body).body().mesh_key(FragmentId{fragment}, read_options<MeshOptions>(options)));
    });
}

sunder_status sunder_body_collider(const sunder_body* body, sunder_fragment_id fragment, sunder_hulls* out) {
    return guarded([&] {
        fill_one_hull(out, [&](Hull& hull) { return object_of(body).body().collider(FragmentId{fragment}, hull); });
    });
}

sunder_status sunder_body_cell(const sunder_body* body, sunder_fragment_id fragment, sunder_hulls* out) {
    return guarded([&] {
        fill_one_hull(out, [&](Hull& hull) { return object_of(body).body().cell(FragmentId{fragment}, hull); });
    });
}

sunder_status sunder_body_posed_collider(const sunder_body* body, sunder_fragment_id fragment, sunder_hulls* out,
                                         sunder_joints* joints, sunder_vec4* weights) {
    return guarded([&] {
        PosedCollider posed;
        check(object_of(body).body().posed_collider(FragmentId{fragment}, posed));
        object_of(out).hulls.assign(1, posed);
        set_if_wanted(joints, to<sunder_joints>(posed.joints));
        set_if_wanted(weights, to<sunder_vec4>(posed.weights));
    });
}

sunder_status sunder_body_batch_mesh(const sunder_body* body, const sunder_batch_id* batch,
                                     const sunder_mesh_options* options, sunder_mesh* out) {
    return guarded([&] {
        check(object_of(body).body().mesh(to<BatchId>(required(batch, "batch")), object_of(out).mesh,
                                          read_options<MeshOptions>(options)));
    });
}

sunder_status sunder_body_batch_mesh_key(const sunder_body* body, const sunder_batch_id* batch,
                                         const sunder_mesh_options* options, uint64_t* out) {
    return guarded([&] {
        required(out, "out") = value_of(
            object_of(body).body().mesh_key(to<BatchId>(required(batch, "batch")), read_options<MeshOptions>(options)));
    });
}

sunder_status sunder_body_batch_mesh_origin(const sunder_body* body, const sunder_batch_id* batch, sunder_vec3* out) {
    return guarded([&] {
        const Vec3 origin = value_of(object_of(body).body().mesh_origin(to<BatchId>(required(batch, "batch"))));
        required(out, "out") = to<sunder_vec3>(origin);
    });
}

sunder_status sunder_body_mesh(const sunder_body* body, sunder_island_id island, const sunder_mesh_options* options,
                               sunder_mesh* out) {
    return guarded([&] {
        check(object_of(body).body().mesh(IslandId{island}, object_of(out).mesh, read_options<MeshOptions>(options)));
    });
}

sunder_status sunder_body_hulls(const sunder_body* body, sunder_island_id island, sunder_hulls* out) {
    return guarded([&] { check(object_of(body).body().hulls(IslandId{island}, object_of(out).hulls)); });
}

sunder_status sunder_body_mass(const sunder_body* body, sunder_island_id island, sunder_mass* out) {
    return guarded(
        [&] { required(out, "out") = to<sunder_mass>(value_of(object_of(body).body().mass(IslandId{island}))); });
}

sunder_status sunder_body_asset(const sunder_body* body, sunder_asset** out) {
    return create(out, [&] {
        return Object<sunder_asset>{object_of(body).asset_memories(), object_of(body).body().asset()};
    });
}

sunder_status sunder_body_save(const sunder_body* body, sunder_bytes* out) {
    return guarded([&] { check(object_of(body).body().save(object_of(out).edit.bytes)); });
}

sunder_status sunder_body_snapshot(const sunder_body* body, sunder_bytes* out) {
    return guarded([&] { object_of(body).body().snapshot(object_of(out).edit.bytes); });
}

sunder_status sunder_body_digest(const sunder_body* body, uint64_t* out) {
    return guarded([&] { required(out, "out") = object_of(body).body().digest(); });
}
