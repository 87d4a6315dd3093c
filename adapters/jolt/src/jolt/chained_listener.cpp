#include "jolt/chained_listener.hpp"

#include <mutex>
#include <vector>

namespace sunder::jolt::detail {
namespace {

/// Without RTTI, only this tells one of these listeners from the game's.
struct LiveListeners {
    std::mutex mutex;
    std::vector<ChainedListener*> all;
};

/// It is never destroyed, since a listener may be a part of a static object.
LiveListeners& live_listeners() {
    static auto* const live = new LiveListeners;
    return *live;
}

}  // namespace

ChainedListener::ChainedListener(JPH::PhysicsSystem& system) : listened_(system), next_(system.GetContactListener()) {
    listened_.SetContactListener(this);
    LiveListeners& live = live_listeners();
    const std::scoped_lock lock(live.mutex);
    live.all.push_back(this);
}

ChainedListener::~ChainedListener() {
    if (listened_.GetContactListener() == this) listened_.SetContactListener(next_);
    LiveListeners& live = live_listeners();
    const std::scoped_lock lock(live.mutex);
    std::erase(live.all, this);
    for (ChainedListener* other : live.all) {
        if (other->next_ == this) other->next_ = next_;
    }
}

JPH::ValidateResult ChainedListener::OnContactValidate(const JPH::Body& a, const JPH::Body& b, JPH::RVec3Arg base,
                                                       const JPH::CollideShapeResult& result) {
    if (passes_through(a.GetID(), b.GetID())) return JPH::ValidateResult::RejectAllContactsForThisBodyPair;
    if (next_ == nullptr) return JPH::ValidateResult::AcceptAllContactsForThisBodyPair;
    return next_->OnContactValidate(a, b, base, result);
}

void ChainedListener::OnContactAdded(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                                     JPH::ContactSettings& settings) {
    if (next_ != nullptr) next_->OnContactAdded(a, b, manifold, settings);
    if (!settings.mIsSensor) note_contact(a, b, manifold);
}

void ChainedListener::OnContactPersisted(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                                         JPH::ContactSettings& settings) {
    if (next_ != nullptr) next_->OnContactPersisted(a, b, manifold, settings);
    if (!settings.mIsSensor) note_contact(a, b, manifold);
}

void ChainedListener::OnContactRemoved(const JPH::SubShapeIDPair& pair) {
    if (next_ != nullptr) next_->OnContactRemoved(pair);
}

}  // namespace sunder::jolt::detail
