#include "jolt/engine.hpp"
#include "jolt/step_hook.hpp"
#include "rigid/checks.hpp"
#include "rigid/principal_axes.hpp"

namespace sunder::jolt {

struct detail::HullData {
    HullData(JPH::PhysicsSystem& system, const Options& options)
        : engine(system, options, PassingPairs::Owner::hull),
          hook(system, [this](const Step& step) { actor->before_step(step); }) {}

    Engine engine;
    std::unique_ptr<Actor> actor;
    StepHook hook;
};

Result<RigidHull> RigidHull::create(JPH::PhysicsSystem& system, const Hull& hull, const MassProperties& mass,
                                    const Matrix& rest_to_world, const Options& options) {
    if (const Status status = rigid::check_rigid_hull(hull, mass, rest_to_world); !status) return status.error();
    if (const Status status = detail::check_options(options); !status) return status.error();
    detail::Collider collider({detail::hull_shape_of(hull, rigid::principal_axes(mass).to_rest)}, mass);

    auto data = std::make_unique<detail::HullData>(system, options);
    if (const Status status = data->engine.reserve(1); !status) return status.error();
    data->actor = data->engine.make_actor(std::move(collider), detail::to_jolt(rest_to_world), false);
    data->engine.admit();
    return RigidHull(std::move(data));
}

RigidHull::RigidHull(std::unique_ptr<detail::HullData> data) : data_(std::move(data)) {}
RigidHull::RigidHull(RigidHull&& other) noexcept = default;
RigidHull& RigidHull::operator=(RigidHull&& other) noexcept = default;
RigidHull::~RigidHull() = default;

Matrix RigidHull::rest_to_world() const {
    return detail::to_sunder(data_->actor->rest_to_world());
}

JPH::BodyID RigidHull::rigid_body() const {
    return data_->actor->key();
}

bool RigidHull::touches_anything() const {
    return data_->actor->touches([](JPH::BodyID /*other*/) { return true; });
}

}  // namespace sunder::jolt
