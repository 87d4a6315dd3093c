#pragma once

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Body/BodyID.h>
#include <Jolt/Physics/Collision/CollisionGroup.h>

#include <algorithm>
#include <cstdint>
#include <unordered_set>

namespace sunder::jolt::detail {

/// The group filter of one body's islands, which knows the pairs of them that pass through each other, or of one
/// `RigidHull`. A hull passes through every island and every other hull, or a plug would catch in its own channel.
class PassingPairs final : public JPH::GroupFilter {
public:
    enum class Owner : std::uint8_t { islands, hull };

    explicit PassingPairs(Owner owner) : owner_(owner) {}

    /// It has no group id, so the game's own filters do not take it for one of theirs.
    JPH::CollisionGroup group_of(JPH::BodyID id) const {
        return {this, JPH::CollisionGroup::cInvalidGroup, owner_ == Owner::hull ? hull_sub_group : id.GetIndex()};
    }

    void set(JPH::BodyID a, JPH::BodyID b, bool passes_through) {
        const Pair pair = pair_of(a.GetIndex(), b.GetIndex());
        if (passes_through) {
            pairs_.insert(pair);
        } else {
            pairs_.erase(pair);
        }
    }

    bool CanCollide(const JPH::CollisionGroup& a, const JPH::CollisionGroup& b) const override {
        if (!is_ours(a) || !is_ours(b)) return true;
        if (a.GetSubGroupID() == hull_sub_group || b.GetSubGroupID() == hull_sub_group) return false;
        if (a.GetGroupFilter() != b.GetGroupFilter()) return true;
        return !pairs_.contains(pair_of(a.GetSubGroupID(), b.GetSubGroupID()));
    }

private:
    using Pair = std::uint64_t;

    /// No body has this index.
    static constexpr JPH::uint32 hull_sub_group = JPH::BodyID::cMaxBodyIndex + 1;

    /// A sub-group with no group means nothing to Jolt's own filters, so it marks the bodies of this adapter.
    static bool is_ours(const JPH::CollisionGroup& group) {
        return group.GetGroupID() == JPH::CollisionGroup::cInvalidGroup && group.GetSubGroupID() <= hull_sub_group;
    }

    static Pair pair_of(JPH::uint32 a, JPH::uint32 b) { return Pair{std::min(a, b)} << 32 | std::max(a, b); }

    Owner owner_;
    std::unordered_set<Pair> pairs_;
};

}  // namespace sunder::jolt::detail
