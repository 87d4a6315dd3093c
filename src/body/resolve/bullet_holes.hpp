// What a bullet leaves in each material, as ordinary bores: a channel, and the chips or cracks around it.
#pragma once

#include "body/resolve/bullet_path.hpp"

namespace sunder::detail {

/// Adds none if the bullet barely entered, or if the edit has no room for more.
void add_bullet_hole(const BodyData& body, const BulletRun& run, EditRecord& edit, Memory* scratch);

}  // namespace sunder::detail
