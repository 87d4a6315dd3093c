// One body's rigid bodies in a world of their own, in either physics engine.
#pragma once

#include <sunder/body.hpp>
#include <sunder/rigid.hpp>

#include "bench/workloads.hpp"

#include <memory>

namespace sunder::bench {

class Physics {
public:
    Physics() = default;
    Physics(const Physics&) = delete;
    Physics& operator=(const Physics&) = delete;
    virtual ~Physics() = default;

    /// Replaces the rigid bodies with those of a body, whose standing island is held.
    virtual void start(const Body& body) = 0;
    virtual std::optional<WorldHit> cast_ray(const Body& body, Vec3 from, Vec3 to) = 0;
    virtual void follow(const Body& body, const Outcome& outcome) = 0;
};

/// `World` has `create(body)`, which gives its `RigidIslands`.
template <class World, class RigidIslands>
class PhysicsIn final : public Physics {
public:
    void start(const Body& body) override { islands_ = value_of(world_.create(body)); }

    std::optional<WorldHit> cast_ray(const Body& body, Vec3 from, Vec3 to) override {
        std::optional<WorldHit> hit;
        require(islands_.value().cast_ray(body, from, to, hit));
        return hit;
    }

    void follow(const Body& body, const Outcome& outcome) override { require(islands_.value().follow(body, outcome)); }

private:
    World world_;
    std::optional<RigidIslands> islands_;
};

// Each gives an empty world. It throws `Skipped` if the benchmarks were built without that engine.
std::unique_ptr<Physics> jolt_physics();
std::unique_ptr<Physics> bullet_physics();

}  // namespace sunder::bench
