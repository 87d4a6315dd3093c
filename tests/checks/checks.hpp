// Measuring an asset through the public API alone.
#pragma once

#include <sunder/sunder.hpp>

#include "checks/shapes.hpp"

#include <string>

namespace sunder::test {

/// Throws the error's message.
[[noreturn]] void fail_with(const Error& error);

/// The value, or an exception.
template <class T>
T must(Result<T> result) {
    if (!result) fail_with(result.error());
    return *std::move(result);
}

void must(const Status& status);

Asset bake_builtin(const char* name, std::uint32_t pieces, float min_fraction = 0.001F);
Asset bake_shape(const Shape& shape, const BakeOptions& options = {});

/// Options that make one cut, by the given plane: two Voronoi sites on either side of it, the front one first.
BakeOptions one_cut(Vec3 point, Vec3 normal);

std::vector<Fragment> leaves_of(const Asset& asset);
Mesh mesh_of(const Asset& asset, FragmentId id, const MeshOptions& options = {});
Hull collider_of(const Asset& asset, FragmentId id);
Hull cell_of(const Asset& asset, FragmentId id);

/// The mesh's triangles of one surface, in model space.
Shape surface_of(const Mesh& mesh, Surface surface);

/// How far a point, given in model space, is outside the hull. Negative inside.
float height_over(const Hull& hull, Vec3 point);

std::size_t island_count(const Frontier& frontier);
std::uint32_t repair_count(const Asset& asset, RepairKind kind);

/// Sums over the finest frontier, from its drawn meshes and colliders.
struct Totals {
    void add(Mesh mesh, const Hull& collider);

    double volume = 0;
    double skin_area = 0;  ///< Sheets included.
    double cut_area = 0;
    double patch_area = 0;
    double collider_volume = 0;
};

Totals totals_of(const Asset& asset);

/// The first broken promise about one fragment or plug of the asset's subject, or nothing.
std::string find_fault(const Asset& asset, const Mesh& mesh, const Hull& collider, const MassProperties& mass,
                       std::size_t max_collider_points = 64);

/// The first broken promise about the finest frontier, or nothing: a mesh that is open or not finite, no mass,
/// a collider that is unsound, too detailed or too small, or several islands.
std::string find_fault(const Asset& asset, std::size_t max_collider_points = 64);

/// Covers the asset's digest and every drawn mesh and collider of its finest frontier.
std::uint64_t full_digest(const Asset& asset);

}  // namespace sunder::test
