#include "objects.hpp"

namespace sunder::c {
namespace {

Shot shot_of(const sunder_shot* given) {
    auto shot = read<Shot>(given, "shot");
    if (given->number != nullptr) shot.number = *given->number;
    if (given->entry != nullptr) shot.entry = read<Hit>(given->entry, "entry");
    if (given->exit != nullptr) shot.exit = read<Hit>(given->exit, "exit");
    if (given->time != nullptr) shot.time = *given->time;
    shot.receiver = {.positions = view_of<Vec3>(given->positions, given->vertex_count, "positions"),
                     .indices = index_view_of(given->indices),
                     .origin = to<Vec3>(given->origin)};
    shot.rest_to_world = matrix_or_identity(given->rest_to_world);
    shot.pose = span_of<Matrix>(given->pose, given->joint_count, "pose");
    return shot;
}

}  // namespace
}  // namespace sunder::c

using namespace sunder;
using namespace sunder::c;

sunder_status sunder_decal_options_defaults(sunder_decal_options* out) {
    return guarded([&] { write(out, DecalOptions{}); });
}

sunder_status sunder_shot_defaults(sunder_shot* out) {
    return guarded([&] { write(out, Shot{}); });
}

sunder_status sunder_decals_create(const sunder_decal_options* options, sunder_decals** out) {
    return create(out, [&] {
        auto wanted = read_options<DecalOptions>(options);
        const Memory memory = memory_of(options != nullptr ? options->allocator : nullptr);
        wanted.memory = memory.get();
        return Object<sunder_decals>{memory, Decals(wanted)};
    });
}

sunder_status sunder_decals_destroy(sunder_decals* decals) {
    return destroy(decals);
}

sunder_status sunder_decals_set_clock(sunder_decals* decals, double time, uint32_t round) {
    return guarded([&] { object_of(decals).decals().set_clock(time, round); });
}

sunder_status sunder_decals_add(sunder_decals* decals, const sunder_shot* shot, uint32_t* marks) {
    return guarded([&] { set_if_wanted(marks, object_of(decals).decals().add(shot_of(shot))); });
}

sunder_status sunder_decals_follow(sunder_decals* decals, uint64_t body, const sunder_outcome* outcome) {
    return guarded([&] { object_of(decals).decals().follow(body, object_of(outcome).outcome); });
}

sunder_status sunder_decals_place(sunder_decals* decals, uint64_t body, sunder_island_id island,
                                  const sunder_matrix* rest_to_world) {
    return guarded([&] {
        object_of(decals).decals().place(body, IslandId{island}, to<Matrix>(required(rest_to_world, "rest_to_world")));
    });
}

sunder_status sunder_decals_pose(sunder_decals* decals, uint64_t body, sunder_island_id island,
                                 const sunder_matrix* joints, uint32_t count) {
    return guarded(
        [&] { object_of(decals).decals().pose(body, IslandId{island}, span_of<Matrix>(joints, count, "joints")); });
}

sunder_status sunder_decals_forget(sunder_decals* decals, uint64_t body) {
    return guarded([&] { object_of(decals).decals().forget(body); });
}

sunder_status sunder_decals_vertices(sunder_decals* decals, const sunder_decal_vertex** vertices, uint32_t* count) {
    return guarded([&] { lend(object_of(decals).decals().vertices(), vertices, count); });
}

sunder_status sunder_decals_count(const sunder_decals* decals, uint32_t* out) {
    return guarded([&] { required(out, "out") = object_of(decals).decals().count(); });
}
