#include "bullet/scene_world.hpp"

namespace sunder::bullet {

Result<ScenePhysics> ScenePhysics::create(btDynamicsWorld& world, Scene& scene, const Options& options) {
    if (const Status status = detail::check_options(options); !status) return status.error();
    if (const Status status = driver::check_unstepped(scene); !status) return status.error();
    return ScenePhysics(std::make_unique<detail::SceneWorld>(world, scene, options));
}

ScenePhysics::ScenePhysics(std::unique_ptr<detail::SceneWorld> data) : data_(std::move(data)) {}
ScenePhysics::ScenePhysics(ScenePhysics&& other) noexcept = default;
ScenePhysics& ScenePhysics::operator=(ScenePhysics&& other) noexcept = default;
ScenePhysics::~ScenePhysics() = default;

Status ScenePhysics::step() {
    return data_->step();
}

btRigidBody* ScenePhysics::rigid_body(SceneIsland island) const {
    const detail::SceneWorld::IslandBody* body = data_->find(island);
    return body == nullptr ? nullptr : &body->actor->body();
}

SceneIsland ScenePhysics::island_of(const btCollisionObject* object) const {
    const detail::SceneWorld::IslandBody* body = data_->find(object);
    return body == nullptr ? SceneIsland{} : body->island;
}

}  // namespace sunder::bullet
