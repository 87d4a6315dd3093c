// Volumes, areas and mass properties of solids and hulls.
#pragma once

#include "geometry/quickhull.hpp"
#include "geometry/solid.hpp"

#include <utility>

namespace sunder::detail {

/// How much material a solid has.
struct Bulk {
    double volume = 0;     ///< The volume that its closed shells enclose.
    double matter = 0;     ///< That volume, plus the area of its sheets times their nominal thickness.
    Index main_shell = 0;  ///< The shell that gives the most matter.
};

Bulk measure_bulk(const Solid& solid, const ShellTable& table, Memory* scratch);
/// The same, but quicker, for a solid of one shell.
Bulk measure_connected(const Solid& solid, const ShellTable& table);

/// A shell's index, and the matter of some of its faces.
using ShellMatter = std::pair<Index, double>;

/// Adds up partial measures into a `Bulk`. It sorts `runs`, which must not be empty.
Bulk sum_by_shell(std::span<ShellMatter> runs, const ShellTable& table);

double volume_of(const Polytope& polytope);
/// For a solid with no sheets.
double enclosed_volume(const Solid& solid);

/// The signed area, which is negative if the outline runs clockwise about the cap's normal.
double area_of(const Solid& solid, const Cap& cap);
double perimeter_of(const Solid& solid, const Cap& cap);

Vec3 mean_of(std::span<const Vec3> points);

/// The zeroth, first and second moments of mass, about the origin of work space. They give the mass, the centre of mass
/// and the inertia tensor. The moments of two bodies simply add.
struct Moments {
    double mass = 0;
    Vec3d first;
    Vec3d squares;   ///< xx, yy, zz
    Vec3d products;  ///< xy, yz, zx

    void add(const Moments& other, double factor = 1);
    Vec3d center() const { return first / mass; }
    /// The moments of the same body translated by `step`, by the parallel axis theorem.
    Moments moved(Vec3d step) const;
};

/// Each shell counts at its own density, and each sheet at the nominal thickness.
Moments moments_of(const Solid& solid, const ShellTable& table, Memory* scratch);
/// At density 1.
Moments moments_of(const Polytope& polytope);
/// For one triangle, whose mass is its area.
Moments moments_of_surface(std::span<const Vec3> points, const IndexTriple& corners);

}  // namespace sunder::detail
