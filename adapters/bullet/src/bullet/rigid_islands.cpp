#include "bullet/engine.hpp"
#include "bullet/step_hook.hpp"
#include "rigid/islands.hpp"

namespace sunder::bullet {

struct detail::IslandsData {
    IslandsData(btDynamicsWorld& world, const Options& options)
        : engine{world, options},
          islands(engine, options.hold_standing),
          hook(world, [this](btScalar duration) { after_step(duration); }) {}

    void after_step(btScalar duration) {
        islands.for_each_actor([&](Actor& actor) { actor.after_step(duration); });
        islands.siblings().count_step(duration);
        islands.siblings().review();
    }

    Engine engine;
    rigid::Islands<Engine> islands;
    StepHook hook;
};

Result<RigidIslands> RigidIslands::create(btDynamicsWorld& world, const Body& body, const Matrix& rest_to_world,
                                          const Options& options) {
    if (const Status status = detail::check_options(options); !status) return status.error();
    auto data = std::make_unique<detail::IslandsData>(world, options);
    if (const Status status = data->islands.add_all(body, rest_to_world); !status) return status.error();
    return RigidIslands(std::move(data));
}

RigidIslands::RigidIslands(std::unique_ptr<detail::IslandsData> data) : data_(std::move(data)) {}
RigidIslands::RigidIslands(RigidIslands&& other) noexcept = default;
RigidIslands& RigidIslands::operator=(RigidIslands&& other) noexcept = default;
RigidIslands::~RigidIslands() = default;

Status RigidIslands::follow(const Body& body, const Outcome& outcome, const Throw& thrown) {
    return data_->islands.follow(body, {&outcome, 1}, {&thrown, 1});
}

Status RigidIslands::follow(const Body& body, std::span<const Outcome> outcomes, std::span<const Throw> throws) {
    return data_->islands.follow(body, outcomes, throws);
}

Status RigidIslands::follow_pose(const Body& body, IslandId island) {
    return data_->islands.follow_pose(body, island);
}

Status RigidIslands::sync(const Body& body) {
    return data_->islands.sync(body);
}

Status RigidIslands::hold_standing(const Body& body, bool held) {
    return data_->islands.hold_standing(body, held);
}

Status RigidIslands::place(IslandId island, const Matrix& rest_to_world) {
    return data_->islands.place(island, rest_to_world);
}

Result<Matrix> RigidIslands::rest_to_world(IslandId island) const {
    return data_->islands.rest_to_world(island);
}

btRigidBody* RigidIslands::rigid_body(IslandId island) const {
    detail::Actor* actor = data_->islands.find(island);
    return actor == nullptr ? nullptr : &actor->body();
}

IslandId RigidIslands::island_of(const btCollisionObject* object) const {
    return data_->islands.island_of(object);
}

bool RigidIslands::touches_anything(IslandId island) const {
    const btRigidBody* body = rigid_body(island);
    const auto counts = [&](const btCollisionObject& other) {
        return !data_->islands.siblings().has(island, island_of(&other));
    };
    return body != nullptr && detail::has_contact(data_->engine.world, *body, counts);
}

Status RigidIslands::cast_ray(const Body& body, Vec3 from, Vec3 to, std::optional<WorldHit>& out) const {
    return data_->islands.cast_ray(body, {from, to}, out);
}

}  // namespace sunder::bullet
