#include "jolt/scene_world.hpp"

namespace sunder::jolt {

Result<ScenePhysics> ScenePhysics::create(JPH::PhysicsSystem& system, Scene& scene, const Options& options) {
    if (const Status status = detail::check_options(options); !status) return status.error();
    if (const Status status = driver::check_unstepped(scene); !status) return status.error();
    return ScenePhysics(std::make_unique<detail::SceneWorld>(system, scene, options));
}

ScenePhysics::ScenePhysics(std::unique_ptr<detail::SceneWorld> data) : data_(std::move(data)) {}
ScenePhysics::ScenePhysics(ScenePhysics&& other) noexcept = default;
ScenePhysics& ScenePhysics::operator=(ScenePhysics&& other) noexcept = default;
ScenePhysics::~ScenePhysics() = default;

Status ScenePhysics::step() {
    return data_->step();
}

JPH::BodyID ScenePhysics::rigid_body(SceneIsland island) const {
    const detail::SceneWorld::IslandBody* body = data_->find(island);
    return body == nullptr ? JPH::BodyID() : body->actor->key();
}

SceneIsland ScenePhysics::island_of(JPH::BodyID id) const {
    const detail::SceneWorld::IslandBody* body = data_->find(id);
    return body == nullptr ? SceneIsland{} : body->island;
}

}  // namespace sunder::jolt
