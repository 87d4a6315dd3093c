// Volumes, areas and mass properties of solids and hulls.
#pragma once

#include "geometry/quickhull.hpp"
#include "geometry/solid.hpp"

#include <algorithm>
#include <utility>

namespace sunder::detail {

/// What sums over a solid's shells count too often, where shells overlap. It is negative where one is inside out.
struct Surplus {
    double volume = 0;
    double mass = 0;

    void add(const Surplus& other, double factor = 1) {
        volume += other.volume * factor;
        mass += other.mass * factor;
    }

    friend bool operator==(const Surplus&, const Surplus&) = default;
};

/// How much material a solid has.
struct Bulk {
    /// The space that it fills, counted once.
    double filled_volume() const { return std::max(volume - surplus.volume, 0.0); }

    double volume = 0;     ///< The sum of the volumes that its closed shells enclose.
    double matter = 0;     ///< That volume, plus the area of its sheets times their nominal thickness.
    Index main_shell = 0;  ///< The shell that gives the most matter.
    Surplus surplus{};     ///< The functions here leave it at 0. See piece/surplus.hpp.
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
    /// Those of the same matter, with every length multiplied by `factor`.
    Moments scaled(double factor) const;
};

/// Each shell counts at its own density, and each sheet at its nominal thickness.
Moments moments_of(const Solid& solid, const ShellTable& table, Memory* scratch);
/// At density 1.
Moments moments_of(const Polytope& polytope);
/// For one triangle, whose mass is its area.
Moments moments_of_surface(std::span<const Vec3> points, const IndexTriple& corners);

}  // namespace sunder::detail
