#include "bench/engines.hpp"

#ifdef SUNDER_BENCH_JOLT
#include "bench/jolt_types.hpp"

#include <sunder/jolt.hpp>
#endif

namespace sunder::bench {

#ifdef SUNDER_BENCH_JOLT
namespace {

struct JoltWorld {
    Result<jolt::RigidIslands> create(const Body& body) {
        return jolt::RigidIslands::create(
            physics.system(), body, identity_matrix,
            {.layer = game::moving_layer, .held_layer = game::still_layer, .hold_standing = true});
    }

    game::Physics physics;
};

}  // namespace

std::unique_ptr<Physics> jolt_physics() {
    register_jolt_types();
    return std::make_unique<PhysicsIn<JoltWorld, jolt::RigidIslands>>();
}
#else
std::unique_ptr<Physics> jolt_physics() {
    throw Skipped("Jolt was not found");
}
#endif

}  // namespace sunder::bench
