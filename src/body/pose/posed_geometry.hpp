// CPU skinning of what a posed island gives the game: its mesh, its colliders and its mass properties.
#pragma once

#include "body/state/body_data.hpp"

namespace sunder::detail {

/// Skins each vertex, and then removes the mesh's joints and weights. The result is relative to `origin`.
void pose_mesh(Mesh& mesh, Pose pose, Vec3 origin);

/// The centre and the inertia are those of the posed shape. The mass stays as it is at rest, whatever the pose does to
/// the volume.
MassProperties posed_mass(const BodyData& body, Index fragment, Pose pose, Memory* scratch);

/// Fits a new convex hull to the posed fragment.
void write_posed_collider(const BodyData& body, Index fragment, Pose pose, Vec3 origin, Hull& out, Memory* scratch);

}  // namespace sunder::detail
