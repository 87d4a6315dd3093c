#include "bullet/actor.hpp"
#include "bullet/contacts.hpp"
#include "bullet/convert.hpp"
#include "bullet/step_hook.hpp"
#include "rigid/checks.hpp"
#include "rigid/principal_axes.hpp"

namespace sunder::bullet {

struct detail::HullData {
    HullData(btDynamicsWorld& dynamics_world, const Options& options, Collider collider, const Matrix& rest_to_world)
        : world(dynamics_world),
          actor(world, options, std::move(collider), to_bullet(rest_to_world), false),
          hook(world, [this](btScalar duration) { actor.after_step(duration); }) {}

    btDynamicsWorld& world;
    Actor actor;
    StepHook hook;
};

Result<RigidHull> RigidHull::create(btDynamicsWorld& world, const Hull& hull, const MassProperties& mass,
                                    const Matrix& rest_to_world, const Options& options) {
    if (const Status status = rigid::check_rigid_hull(hull, mass, rest_to_world); !status) return status.error();
    if (const Status status = detail::check_options(options); !status) return status.error();
    detail::Collider collider({detail::placed_hull_of(hull, rigid::principal_axes(mass).to_rest)}, mass);
    Options as_debris = options;
    as_debris.group = options.hull_group;
    as_debris.mask = options.hull_mask;
    return RigidHull(std::make_unique<detail::HullData>(world, as_debris, std::move(collider), rest_to_world));
}

RigidHull::RigidHull(std::unique_ptr<detail::HullData> data) : data_(std::move(data)) {}
RigidHull::RigidHull(RigidHull&& other) noexcept = default;
RigidHull& RigidHull::operator=(RigidHull&& other) noexcept = default;
RigidHull::~RigidHull() = default;

Matrix RigidHull::rest_to_world() const {
    return detail::to_sunder(data_->actor.shown());
}

btRigidBody& RigidHull::rigid_body() const {
    return data_->actor.body();
}

bool RigidHull::touches_anything() const {
    return detail::has_contact(data_->world, rigid_body(), [](const btCollisionObject& /*other*/) { return true; });
}

}  // namespace sunder::bullet
