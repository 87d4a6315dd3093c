// A rig as a glTF skin with its animations, and meshes that are bound to it.
#pragma once

#include "appearance.hpp"
#include "glb/binary_chunk.hpp"

#include <sunder/io/rig.hpp>
#include <sunder/mesh.hpp>

#include <string>

namespace sunder::io::detail {

/// Adds the nodes, the animations and skin 0. The skin has one last joint that never moves, and is the root of all.
void add_skeleton(const Rig& rig, Json& root, BinaryChunk& chunk);

/// The mesh in model space, with weights that sum to 1. Refuses a joint that the rig lacks.
Mesh bound_mesh(Mesh mesh, const Rig& rig, const std::string& name);

/// Gives each primitive of `drawn`, which was made of a bound mesh, its joints and weights.
void add_influences(const Mesh& mesh, Json& drawn, BinaryChunk& chunk);

}  // namespace sunder::io::detail
