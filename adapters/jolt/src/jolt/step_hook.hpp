#pragma once

#include <Jolt/Jolt.h>

#include <Jolt/Physics/PhysicsStepListener.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <algorithm>
#include <functional>
#include <utility>

namespace sunder::jolt::detail {

/// One of the collision steps of an update.
struct Step {
    float duration = 0;
    /// Of the update, this step included. Jolt tells only which step is the last, so until then it supposes that this
    /// update has as many as the one before.
    float time_left = 0;
    bool is_last = false;
};

/// Calls a function before each step that the system takes, while it lives. That may be on any thread, with all bodies
/// locked, so the function may only read positions and set the velocities of its own bodies.
class StepHook final : public JPH::PhysicsStepListener {
public:
    StepHook(JPH::PhysicsSystem& system, std::function<void(const Step&)> call)
        : system_(system), call_(std::move(call)) {
        system_.AddStepListener(this);
    }
    StepHook(const StepHook&) = delete;
    StepHook& operator=(const StepHook&) = delete;
    ~StepHook() override { system_.RemoveStepListener(this); }

    void OnStep(const JPH::PhysicsStepListenerContext& context) override {
        if (context.mIsFirstStep) steps_before_ = std::exchange(steps_taken_, 0);
        const int steps_left = context.mIsLastStep ? 1 : std::max(steps_before_ - steps_taken_, 2);
        ++steps_taken_;
        call_({context.mDeltaTime, context.mDeltaTime * static_cast<float>(steps_left), context.mIsLastStep});
    }

private:
    JPH::PhysicsSystem& system_;
    std::function<void(const Step&)> call_;
    int steps_taken_ = 0;   ///< In this update.
    int steps_before_ = 0;  ///< In the one before.
};

}  // namespace sunder::jolt::detail
