// Volumes and mass properties, summed in double precision.
#pragma once

#include "geometry/quickhull.hpp"
#include "geometry/solid.hpp"

#include <utility>

namespace sunder::detail {

struct Bulk {
    double volume = 0;  ///< Enclosed by solid shells.
    double matter = 0;  ///< That, and sheets at their nominal thickness.
    Index main_shell = 0;
};

Bulk measure_bulk(const Solid& solid, const ShellTable& table, Memory* scratch);
/// The same, but quicker, for a solid of one shell.
Bulk measure_connected(const Solid& solid, const ShellTable& table);

using ShellMatter = std::pair<Index, double>;

/// The bulk of a solid from that of its parts, which it sorts. There must be one.
Bulk sum_by_shell(std::span<ShellMatter> runs, const ShellTable& table);

double volume_of(const Polytope& polytope);
/// For a solid with no sheets.
double enclosed_volume(const Solid& solid);

/// Negative where the outline runs backward.
double area_of(const Solid& solid, const Cap& cap);
double perimeter_of(const Solid& solid, const Cap& cap);

Vec3 mean_of(std::span<const Vec3> points);

/// The integrals of 1, p and p p' over a body, about the origin of work space. Those of two bodies add.
struct Moments {
    double mass = 0;
    Vec3d first;
    Vec3d squares;   ///< xx, yy, zz
    Vec3d products;  ///< xy, yz, zx

    void add(const Moments& other, double factor = 1);
    Vec3d center() const { return first / mass; }
    /// The same body, moved by `step`.
    Moments moved(Vec3d step) const;
};

/// Each shell counts at its own density, and each sheet at the nominal thickness.
Moments moments_of(const Solid& solid, const ShellTable& table, Memory* scratch);
/// At density 1.
Moments moments_of(const Polytope& polytope);
/// For one triangle, whose mass is its area.
Moments moments_of_surface(std::span<const Vec3> points, const IndexTriple& corners);

}  // namespace sunder::detail
