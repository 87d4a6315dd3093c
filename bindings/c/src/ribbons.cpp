#include "blood_options.hpp"
#include "objects.hpp"

using namespace sunder;
using namespace sunder::c;

sunder_status sunder_ribbons_create(const sunder_blood_options* options, sunder_ribbons** out) {
    return create(out, [&] {
        const LentBloodOptions lent(options);
        return Object<sunder_ribbons>{lent.memory, Ribbons(lent.options)};
    });
}

sunder_status sunder_ribbons_destroy(sunder_ribbons* ribbons) {
    return destroy(ribbons);
}

sunder_status sunder_ribbons_start(sunder_ribbons* ribbons, const sunder_vec3* at, float width, sunder_ribbon_id* out) {
    return guarded([&] {
        sunder_ribbon_id& id = required(out, "out");
        id = to<sunder_ribbon_id>(object_of(ribbons).ribbons.start(vec3_of(at, "at"), width));
    });
}

sunder_status sunder_ribbons_move(sunder_ribbons* ribbons, sunder_ribbon_id ribbon, const sunder_vec3* to) {
    return guarded([&] { object_of(ribbons).ribbons.move(RibbonId{ribbon}, vec3_of(to, "to")); });
}

sunder_status sunder_ribbons_stop(sunder_ribbons* ribbons, sunder_ribbon_id ribbon) {
    return guarded([&] { object_of(ribbons).ribbons.stop(RibbonId{ribbon}); });
}

sunder_status sunder_ribbons_step(sunder_ribbons* ribbons) {
    return guarded([&] { object_of(ribbons).ribbons.step(); });
}

sunder_status sunder_ribbons_clear(sunder_ribbons* ribbons) {
    return guarded([&] { object_of(ribbons).ribbons.clear(); });
}

sunder_status sunder_ribbons_running(const sunder_ribbons* ribbons, uint32_t* out) {
    return guarded([&] { required(out, "out") = object_of(ribbons).ribbons.running(); });
}

sunder_status sunder_ribbons_vertices(sunder_ribbons* ribbons, const sunder_vec3* eye,
                                      const sunder_ribbon_vertex** vertices, uint32_t* count) {
    return guarded([&] {
        Object<sunder_ribbons>& object = object_of(ribbons);
        object.ribbons.vertices(vec3_of(eye, "eye"), object.vertices);
        lend(object.vertices, vertices, count);
    });
}
