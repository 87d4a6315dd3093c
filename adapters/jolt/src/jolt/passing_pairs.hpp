#pragma once

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Body/BodyID.h>
#include <Jolt/Physics/Collision/CollisionGroup.h>

#include <algorithm>
#include <set>
#include <utility>

namespace sunder::jolt::detail {

/// The group filter of one body's islands: the pairs of them that pass through each other.
class PassingPairs final : public JPH::GroupFilter {
public:
    /// It has no group id, so the game's own filters do not take it for one of theirs.
    JPH::CollisionGroup group_of(JPH::BodyID id) const {
        return {this, JPH::CollisionGroup::cInvalidGroup, id.GetIndex()};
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
        if (a.GetGroupFilter() != b.GetGroupFilter()) return true;
        return !pairs_.contains(pair_of(a.GetSubGroupID(), b.GetSubGroupID()));
    }

private:
    using Pair = std::pair<JPH::uint32, JPH::uint32>;

    static Pair pair_of(JPH::uint32 a, JPH::uint32 b) { return std::minmax(a, b); }

    std::set<Pair> pairs_;
};

}  // namespace sunder::jolt::detail
