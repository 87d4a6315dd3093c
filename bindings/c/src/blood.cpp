#include "blood_options.hpp"
#include "objects.hpp"

namespace sunder::c {
namespace {

void find_pools(const Pools& pools, const sunder_vec3* point, float distance, const List<sunder_pool>& out) {
    if (point == nullptr) {
        out.fill(pools.all());
        return;
    }
    std::vector<Pool> found;
    pools.find(to<Vec3>(*point), distance, found);
    out.fill(found);
}

const std::vector<OpenWound>& open_wounds(const sunder_blood* blood) {
    Object<sunder_blood>& object = object_of(blood);
    object.blood().wounds(object.wounds);
    return object.wounds;
}

}  // namespace
}  // namespace sunder::c

using namespace sunder;
using namespace sunder::c;

sunder_status sunder_pools_create(const sunder_blood_options* options, sunder_pools** out) {
    return create(out, [&] {
        const LentBloodOptions lent(options);
        return Object<sunder_pools>{lent.memory, Pools(lent.options)};
    });
}

sunder_status sunder_pools_destroy(sunder_pools* pools) {
    return destroy(pools);
}

sunder_status sunder_pools_add(sunder_pools* pools, const sunder_stain* stain, sunder_bool* pooled) {
    return guarded([&] { set_if_wanted(pooled, object_of(pools).pools.add(read<Stain>(stain, "stain"))); });
}

sunder_status sunder_pools_step(sunder_pools* pools, sunder_bool* spreading) {
    return guarded([&] { set_if_wanted(spreading, object_of(pools).pools.step()); });
}

sunder_status sunder_pools_find(const sunder_pools* pools, const sunder_vec3* point, float distance, sunder_pool* out,
                                uint32_t capacity, uint32_t* count) {
    return guarded([&] { find_pools(object_of(pools).pools, point, distance, list(out, capacity, count)); });
}

sunder_status sunder_pools_clear(sunder_pools* pools) {
    return guarded([&] { object_of(pools).pools.clear(); });
}

sunder_status sunder_blood_create(const sunder_level* level, const sunder_blood_options* options, sunder_blood** out) {
    return create(out, [&] {
        const LentBloodOptions lent(options);
        return Object<sunder_blood>{lent.memory, Blood(level_of(level), lent.options)};
    });
}

sunder_status sunder_blood_destroy(sunder_blood* blood) {
    return destroy(blood);
}

sunder_status sunder_blood_follow(sunder_blood* blood, uint64_t body, const sunder_outcome* outcome) {
    return guarded([&] { object_of(blood).blood().follow(body, object_of(outcome).outcome); });
}

sunder_status sunder_blood_place(sunder_blood* blood, uint64_t body, sunder_island_id island,
                                 const sunder_matrix* rest_to_world) {
    return guarded([&] {
        object_of(blood).blood().place(body, IslandId{island}, to<Matrix>(required(rest_to_world, "rest_to_world")));
    });
}

sunder_status sunder_blood_pose(sunder_blood* blood, uint64_t body, sunder_island_id island,
                                const sunder_matrix* joints, uint32_t count) {
    return guarded(
        [&] { object_of(blood).blood().pose(body, IslandId{island}, span_of<Matrix>(joints, count, "joints")); });
}

sunder_status sunder_blood_forget(sunder_blood* blood, uint64_t body) {
    return guarded([&] { object_of(blood).blood().forget(body); });
}

sunder_status sunder_blood_add_wound(sunder_blood* blood, uint64_t body, const sunder_wound* wound) {
    return guarded([&] { object_of(blood).blood().add(body, read<Wound>(wound, "wound")); });
}

sunder_status sunder_blood_add_stain(sunder_blood* blood, const sunder_stain* stain) {
    return guarded([&] { object_of(blood).blood().add(read<Stain>(stain, "stain")); });
}

sunder_status sunder_blood_step(sunder_blood* blood, uint32_t tick) {
    return guarded([&] { object_of(blood).blood().step(tick); });
}

sunder_status sunder_blood_clear(sunder_blood* blood) {
    return guarded([&] { object_of(blood).blood().clear(); });
}

sunder_status sunder_blood_wounds(const sunder_blood* blood, sunder_wound* out, uint32_t capacity, uint32_t* count) {
    return guarded([&] {
        const auto wound_of = [](const OpenWound& open) { return to<sunder_wound>(open.wound); };
        list(out, capacity, count).fill(open_wounds(blood), wound_of);
    });
}

sunder_status sunder_blood_wound_states(const sunder_blood* blood, sunder_wound_state* out, uint32_t capacity,
                                        uint32_t* count) {
    return guarded([&] { list(out, capacity, count).fill(open_wounds(blood)); });
}

sunder_status sunder_blood_sprays(const sunder_blood* blood, sunder_spray* out, uint32_t capacity, uint32_t* count) {
    return guarded([&] { list(out, capacity, count).fill(object_of(blood).blood().sprays()); });
}

sunder_status sunder_blood_stains(const sunder_blood* blood, sunder_stain* out, uint32_t capacity, uint32_t* count) {
    return guarded([&] { list(out, capacity, count).fill(object_of(blood).blood().stains()); });
}

sunder_status sunder_blood_pools(const sunder_blood* blood, const sunder_vec3* point, float distance, sunder_pool* out,
                                 uint32_t capacity, uint32_t* count) {
    return guarded([&] { find_pools(object_of(blood).blood().pools(), point, distance, list(out, capacity, count)); });
}

sunder_status sunder_blood_read(const sunder_blood* blood, sunder_blood_totals* out) {
    return guarded([&] { write(out, object_of(blood).blood().totals()); });
}

sunder_status sunder_blood_digest(const sunder_blood* blood, uint64_t* out) {
    return guarded([&] { required(out, "out") = object_of(blood).blood().digest(); });
}
