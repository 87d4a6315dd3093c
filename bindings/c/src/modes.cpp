#include "objects.hpp"

namespace sunder::c {
namespace {

sunder_mode mode_record(const Mode& mode) {
    return {.size = 0,
            .energy = mode.energy,
            .cell_count = count_of(mode.values.size()),
            .values = mode.values.data(),
            .drive = mode.drive.data()};
}

}  // namespace
}  // namespace sunder::c

using namespace sunder;
using namespace sunder::c;

sunder_status sunder_graph_mode_options_defaults(sunder_graph_mode_options* out) {
    return guarded([&] { write(out, GraphModeOptions{}); });
}

sunder_status sunder_find_modes(const float* masses, uint32_t cell_count, const sunder_cell_face* faces,
                                uint32_t face_count, const sunder_graph_mode_options* options,
                                const sunder_services* services, sunder_modes** out) {
    return create(out, [&] {
        const std::span<const float> cells = span_of<float>(masses, cell_count, "masses");
        const std::vector<CellFace> graph = read_all<CellFace>(faces, face_count, "faces");
        const LentServices lent(services);
        return Object<sunder_modes>{
            value_of(find_modes(cells, graph, read_options<GraphModeOptions>(options), lent.services))};
    });
}

sunder_status sunder_modes_destroy(sunder_modes* modes) {
    return destroy(modes);
}

sunder_status sunder_modes_read(const sunder_modes* modes, sunder_mode* out, uint32_t capacity, uint32_t* count) {
    return guarded([&] { list(out, capacity, count).fill(object_of(modes).modes.modes, mode_record); });
}

sunder_status sunder_modes_faces(const sunder_modes* modes, sunder_cell_face* out, uint32_t capacity, uint32_t* count) {
    return guarded([&] { list(out, capacity, count).fill(object_of(modes).modes.faces); });
}

sunder_status sunder_modes_respond(const sunder_modes* modes, uint32_t cell, float impulse, float* out,
                                   uint32_t capacity, uint32_t* count) {
    return guarded([&] {
        std::vector<float> response;
        check(respond(object_of(modes).modes, cell, impulse, response));
        list(out, capacity, count).fill(response);
    });
}

sunder_status sunder_modes_partition(const sunder_modes* modes, uint32_t cell, float impulse, uint32_t* out,
                                     uint32_t capacity, uint32_t* count) {
    return guarded([&] {
        Partition parted;
        check(partition(object_of(modes).modes, cell, impulse, parted));
        list(out, capacity, count).fill(parted.group_of);
    });
}

sunder_status sunder_modes_least_impulse(const sunder_modes* modes, uint32_t cell, uint32_t pieces, float* out) {
    return guarded([&] { required(out, "out") = value_of(least_impulse(object_of(modes).modes, cell, pieces)); });
}
