#pragma once

#include <btBulletDynamicsCommon.h>

#include <functional>
#include <utility>

namespace sunder::bullet::detail {

/// Calls a function with the duration of each step that the world takes, once bodies have moved, while it lives.
/// It is an action, so the world's tick callbacks stay the game's.
class StepHook : public btActionInterface {
public:
    StepHook(btDynamicsWorld& world, std::function<void(btScalar)> call) : world_(world), call_(std::move(call)) {
        world_.addAction(this);
    }
    StepHook(const StepHook&) = delete;
    StepHook& operator=(const StepHook&) = delete;
    ~StepHook() override { world_.removeAction(this); }

    void updateAction(btCollisionWorld* /*world*/, btScalar duration) override { call_(duration); }
    void debugDraw(btIDebugDraw* /*drawer*/) override {}

private:
    btDynamicsWorld& world_;
    std::function<void(btScalar)> call_;
};

}  // namespace sunder::bullet::detail
