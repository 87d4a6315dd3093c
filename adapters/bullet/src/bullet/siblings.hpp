#pragma once

#include "bullet/actor.hpp"

#include <map>
#include <span>
#include <utility>
#include <vector>

namespace sunder::bullet::detail {

/// An island at the moment of a change.
struct Kin {
    IslandId id = IslandId::none;
    Actor* actor = nullptr;
    btVector3 throw_velocity{0, 0, 0};
    double time_left = 0;  ///< For an earlier sibling: how much longer it was to pass through the island that changed.
};

/// The pairs of islands that were one, and whose boxes have not been apart since.
///
/// A pair whose colliders overlap would be pushed apart, so it passes through itself until they no longer do. So does
/// one that a throw will carry clear. Pairs that merely touch collide from the start, and so rubble holds itself up.
class Siblings {
public:
    explicit Siblings(btDynamicsWorld& world) : world_(world) {}

    /// Pairs the parts of one island with each other, and with the siblings that it had.
    void add(std::span<const Kin> parts, std::span<const Kin> earlier);
    /// Forgets the island's pairs, and gives its partners in them, by rising id.
    std::vector<Kin> remove(IslandId island);
    void after_step(btScalar duration);

    bool has(IslandId a, IslandId b) const { return pairs_.contains(std::minmax(a, b)); }

private:
    struct Pair {
        Actor* a = nullptr;  ///< The lower island's.
        Actor* b = nullptr;
        bool passes_through = false;
        double time_left = 0;  ///< For which it does so even with no overlap.
    };

    void add_pair(const Kin& a, const Kin& b);
    double lifting_time(const Pair& pair, const btVector3& velocity) const;
    bool overlaps(const Pair& pair) const;
    static void set_passing(Pair& pair, bool passes_through);

    btDynamicsWorld& world_;
    std::map<std::pair<IslandId, IslandId>, Pair> pairs_;
};

}  // namespace sunder::bullet::detail
