#include "objects.hpp"

namespace sunder::c {
namespace {

template <class T, class Set>
const T* const* first_of_each(const std::vector<Set>& sets, std::vector<const T*>& firsts) {
    firsts.clear();
    for (const Set& set : sets) {
        firsts.push_back(first_of<T>(set));
    }
    return first_of<const T*>(firsts);
}

sunder_mesh_data data_of(Object<sunder_mesh>& object) {
    const Mesh& mesh = object.mesh;
    return {.size = 0,
            .origin = to<sunder_vec3>(mesh.origin),
            .key = mesh.key,
            .vertex_count = count_of(mesh.positions.size()),
            .index_count = count_of(mesh.indices.size()),
            .uv_set_count = count_of(mesh.uv_sets.size()),
            .color_set_count = count_of(mesh.color_sets.size()),
            .positions = first_of<sunder_vec3>(mesh.positions),
            .normals = first_of<sunder_vec3>(mesh.normals),
            .tangents = first_of<sunder_vec4>(mesh.tangents),
            .uv_sets = first_of_each(mesh.uv_sets, object.uv_sets),
            .color_sets = first_of_each(mesh.color_sets, object.color_sets),
            .joints = first_of<sunder_joints>(mesh.joints),
            .weights = first_of<sunder_vec4>(mesh.weights),
            .indices = first_of<std::uint32_t>(mesh.indices)};
}

sunder_hull hull_record(const Hull& hull) {
    return {.size = 0,
            .origin = to<sunder_vec3>(hull.origin),
            .point_count = count_of(hull.points.size()),
            .index_count = count_of(hull.indices.size()),
            .points = first_of<sunder_vec3>(hull.points),
            .indices = first_of<std::uint32_t>(hull.indices)};
}

sunder_hull_audit audit_record(const Hull& hull) {
    return to<sunder_hull_audit>(value_of(audit(hull)));
}

}  // namespace
}  // namespace sunder::c

using namespace sunder;
using namespace sunder::c;

sunder_status sunder_mesh_create(sunder_mesh** out) {
    return create_empty(out);
}

sunder_status sunder_mesh_destroy(sunder_mesh* mesh) {
    return destroy(mesh);
}

sunder_status sunder_mesh_read(const sunder_mesh* mesh, sunder_mesh_data* out) {
    return guarded([&] { write_record(out, data_of(object_of(mesh))); });
}

sunder_status sunder_mesh_primitives(const sunder_mesh* mesh, sunder_primitive* out, uint32_t capacity,
                                     uint32_t* count) {
    return guarded([&] { list(out, capacity, count).fill(object_of(mesh).mesh.primitives); });
}

sunder_status sunder_mesh_sources(const sunder_mesh* mesh, sunder_vertex_source* out, uint32_t capacity,
                                  uint32_t* count) {
    return guarded([&] { list(out, capacity, count).fill(object_of(mesh).mesh.sources); });
}

sunder_status sunder_audit_mesh(const sunder_mesh* mesh, sunder_mesh_audit* out) {
    return guarded([&] { write(out, value_of(audit(object_of(mesh).mesh))); });
}

sunder_status sunder_hulls_create(sunder_hulls** out) {
    return create_empty(out);
}

sunder_status sunder_hulls_destroy(sunder_hulls* hulls) {
    return destroy(hulls);
}

sunder_status sunder_hulls_read(const sunder_hulls* hulls, sunder_hull* out, uint32_t capacity, uint32_t* count) {
    return guarded([&] { list(out, capacity, count).fill(object_of(hulls).hulls, hull_record); });
}

sunder_status sunder_audit_hulls(const sunder_hulls* hulls, sunder_hull_audit* out, uint32_t capacity,
                                 uint32_t* count) {
    return guarded([&] { list(out, capacity, count).fill(object_of(hulls).hulls, audit_record); });
}

sunder_status sunder_mesh_options_defaults(sunder_mesh_options* out) {
    return guarded([&] { write(out, MeshOptions{}); });
}
