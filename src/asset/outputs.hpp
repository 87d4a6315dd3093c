// From a piece to what a game draws and simulates: render meshes and convex hulls. Baked fragments, shards and plugs
// all go through here.
//
// Each `origin` is in model space, and the points that are written are relative to it.
#pragma once

#include "asset/asset_data.hpp"

namespace sunder::detail {

/// Whether the piece has an exact cell that contains its skin, is thick enough and has few enough corners.
bool exact_cell_is_collider(const Piece& piece, const Instance& instance, Memory* scratch);

/// In work space: its fitted hull, or its exact cell if that serves, or else a hull that is fitted now. The cell must
/// not be deferred.
Polytope collider_of(const Piece& piece, const Instance& instance, Memory* scratch);

/// The `Mesh::key` that `write_mesh` would give, without building the mesh.
std::uint64_t mesh_key(const Piece& piece, Vec3 origin, const Instance& instance, const MeshOptions& options);
void write_mesh(const Piece& piece, Vec3 origin, const Instance& instance, const MeshOptions& options, Mesh& out);

// The same for a baked fragment, about its centre of mass. All placements of one shape get the same mesh.
std::uint64_t baked_mesh_key(const AssetData& data, Index id, const MeshOptions& options);
void write_baked_mesh(const AssetData& data, Index id, const MeshOptions& options, Mesh& out);

void write_hull(const Polytope& polytope, Vec3 origin, const WorkSpace& space, Hull& out);
void write_collider(const Piece& piece, Vec3 origin, const Instance& instance, Hull& out);
void write_cell(const Piece& piece, Vec3 origin, const Instance& instance, Hull& out);

/// All but its parent and its island.
PlugSummary summarize_plug(const Piece& plug, Vec3 direction, const Subject& subject, Memory* scratch);

/// Fills in the public view of one piece of ejecta, with its mesh and hull about its centre of mass.
void write_plug(const Ejected& plug, FragmentId parent, IslandId island, const Instance& instance, Plug& out);

}  // namespace sunder::detail
