// Meshes, hulls and mass as a pose shows them.
#pragma once

#include "body/state/body_data.hpp"

namespace sunder::detail {

/// Moves each vertex by its own joints, which it then drops. `origin` is the new one.
void pose_mesh(Mesh& mesh, Pose pose, Vec3 origin);

/// The mass is the fragment's own, whatever the pose does to its volume.
MassProperties posed_mass(const BodyData& body, Index fragment, Pose pose, Memory* scratch);

/// A hull that is fitted anew to the posed fragment.
void write_posed_collider(const BodyData& body, Index fragment, Pose pose, Vec3 origin, Hull& out, Memory* scratch);

}  // namespace sunder::detail
