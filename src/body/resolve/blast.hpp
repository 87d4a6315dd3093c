// Resolves an explosion or a collision to a blast edit: a crater of chunks, and the bonds that break besides.
#pragma once

#include "body/state/body_data.hpp"

namespace sunder::detail {

/// The joules under which a collision does nothing to so much matter, which is so thick at the contact.
double collision_threshold(const Material& material, double volume, double thickness);

// For each, the harm must be valid, and `EditRecord::start` must just have been called with a live island. If it frees
// nothing, the edit stays as it is.

void resolve_explosion(const BodyData& body, const Explosion& explosion, EditRecord& edit, Memory* scratch);
void resolve_collision(const BodyData& body, const Collision& collision, EditRecord& edit, Memory* scratch);

}  // namespace sunder::detail
