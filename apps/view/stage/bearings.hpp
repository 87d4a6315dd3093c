// Finds what heavy rubble does to the anchored islands that it lies on, leans on or is jammed in.
#pragma once

#include "view/stage/actor.hpp"

#include <vector>

namespace sunder::app::view {

/// The forces of the world's last step, which was a tick long and in metres, in the actor's rest frame.
std::vector<Load> loads_on(const Actor& actor, btDynamicsWorld& world);

}  // namespace sunder::app::view
