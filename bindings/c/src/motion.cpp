#include "records.hpp"

using namespace sunder;
using namespace sunder::c;

sunder_status sunder_skinning(const sunder_joints* joints, const sunder_vec4* weights, const sunder_matrix* pose,
                              uint32_t count, sunder_matrix* out) {
    return guarded([&] {
        const auto movers = to<Joints>(required(joints, "joints"));
        const auto shares = to<Vec4>(required(weights, "weights"));
        required(out, "out") = to<sunder_matrix>(skinning(movers, shares, span_of<Matrix>(pose, count, "pose")));
    });
}

sunder_status sunder_posed_wound(const sunder_wound* wound, const sunder_matrix* pose, uint32_t count,
                                 sunder_wound* out) {
    return guarded([&] { write(out, posed_wound(read<Wound>(wound, "wound"), span_of<Matrix>(pose, count, "pose"))); });
}

sunder_status sunder_launch_defaults(sunder_launch* out) {
    return guarded([&] { write(out, Launch{}); });
}

sunder_status sunder_launch_velocity(const sunder_launch* launch, const sunder_vec3* center, float mass,
                                     sunder_vec3* out) {
    return guarded([&] {
        const Vec3 velocity = launch_velocity(read<Launch>(launch, "launch"), vec3_of(center, "center"), mass);
        required(out, "out") = to<sunder_vec3>(velocity);
    });
}
