// Finds where islands have just run into something hard enough to break, as harm for their bodies.
#pragma once

#include "view/stage/actor.hpp"

#include <map>
#include <memory>
#include <span>
#include <vector>

namespace sunder::app::view {

/// In Bullet's world.
struct Velocity {
    vec3 linear{};
    vec3 angular{};
};

struct Landing {
    std::size_t actor = 0;
    IslandId island = IslandId::none;
    Collision collision{};  ///< In the island's rest frame, with all the energy that was lost there.
    float speed = 0;        ///< At which the two met.
    Velocity before{};      ///< The island's, as it came in.
};

class Landings {
public:
    /// Call it before each step of the world, which must be in metres.
    void watch(std::span<const std::unique_ptr<Actor>> actors);

    /// Call it after the step. It gives the hardest few, and one at most for an island. What lies, slides or rolls on
    /// something loses no speed to it, and so is not among them unless it is wedged.
    std::vector<Landing> find(btDynamicsWorld& world, std::span<const std::unique_ptr<Actor>> actors) const;

private:
    struct Watched {
        std::size_t actor = 0;
        IslandId island = IslandId::none;
        Velocity velocity{};
        bool can_break = false;
    };

    std::map<const btCollisionObject*, Watched> watched_;  ///< For look-up alone: its order differs from run to run.
};

/// What to play on the island, in order. A collision cuts a crater of many new pieces, so a building that met the
/// ground with all its energy would become tens of thousands. A hard landing is therefore made of blows, which open
/// only the cracks that are there. A mild one is a collision, until the body has grown by some hundreds of fragments.
std::vector<script::Action> harm_of(const Landing& landing, const Actor& actor);

/// The step has stopped the island as if it were rigid. If it broke there instead, the rest of it goes on: call this
/// before the rigid bodies follow that outcome.
void carry_on(const Landing& landing, const Actor& actor);

}  // namespace sunder::app::view
