#pragma once

#include <Jolt/Jolt.h>

#include <Jolt/Physics/PhysicsSystem.h>

namespace sunder::jolt::detail {

/// A system has one contact listener. This is it while it lives, and passes each call on to the one that was there.
/// Several on one system may end in any order.
class ChainedListener : public JPH::ContactListener {
public:
    explicit ChainedListener(JPH::PhysicsSystem& system);
    ChainedListener(const ChainedListener&) = delete;
    ChainedListener& operator=(const ChainedListener&) = delete;
    ~ChainedListener() override;

    JPH::ValidateResult OnContactValidate(const JPH::Body& a, const JPH::Body& b, JPH::RVec3Arg base,
                                          const JPH::CollideShapeResult& result) final;
    void OnContactAdded(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                        JPH::ContactSettings& settings) final;
    void OnContactPersisted(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                            JPH::ContactSettings& settings) final;
    void OnContactRemoved(const JPH::SubShapeIDPair& pair) final;

private:
    // Both are called on any thread, with all bodies locked.
    virtual bool passes_through(JPH::BodyID a, JPH::BodyID b) const = 0;
    /// For each manifold that the solver will have.
    virtual void note_contact(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold) = 0;

    JPH::PhysicsSystem& listened_;
    JPH::ContactListener* next_ = nullptr;
};

}  // namespace sunder::jolt::detail
