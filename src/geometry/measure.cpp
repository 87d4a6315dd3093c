#include "geometry/measure.hpp"

#include "geometry/outline.hpp"

#include <algorithm>
#include <utility>

namespace sunder::detail {
namespace {

/// A triangle's corners relative to a point near them, which keeps small far shapes from cancelling away.
struct LocalTriangle {
    LocalTriangle(std::span<const Vec3> points, const IndexTriple& corners, Vec3d origin)
        : a(widen(points[corners[0]]) - origin),
          b(widen(points[corners[1]]) - origin),
          c(widen(points[corners[2]]) - origin) {}

    double cone_volume() const { return dot(a, cross(b, c)) * (1.0 / 6); }
    double area() const { return length(area_vector(a, b, c)) / 2; }

    Vec3d a;
    Vec3d b;
    Vec3d c;
};

Vec3d squares_of(Vec3d v) {
    return {v.x * v.x, v.y * v.y, v.z * v.z};
}

Vec3d products_of(Vec3d v) {
    return {v.x * v.y, v.y * v.z, v.z * v.x};
}

/// Adds a simplex of `corner_count` corners: 3 for the triangle itself, 4 for its cone from the local origin.
inline void add_simplex(Moments& moments, const LocalTriangle& triangle, double mass, int corner_count) {
    const auto [a, b, c] = triangle;
    const Vec3d sum = a + b + c;
    const double second_weight = mass * (corner_count == 3 ? 1.0 / 12 : 1.0 / 20);
    moments.mass += mass;
    moments.first += sum * (mass * (corner_count == 3 ? 1.0 / 3 : 1.0 / 4));
    moments.squares += (squares_of(a) + squares_of(b) + squares_of(c) + squares_of(sum)) * second_weight;
    moments.products += (products_of(a) + products_of(b) + products_of(c) + products_of(sum)) * second_weight;
}

}  // namespace

Bulk measure_bulk(const Solid& solid, const ShellTable& table, Memory* scratch) {
    if (table.shells.size() == 1 && !table.shells[0].sheet) {
        const double volume = enclosed_volume(solid);
        return {volume, volume, 0};
    }

    // Faces come in long runs of one shell.
    const Vec3d origin = widen(solid.points[0]);
    Array<std::pair<Index, double>> runs(scratch);
    Index run_shell = no_index;
    double run_matter = 0;
    for_each_signed_triangle(solid, table, [&](const IndexTriple& corners, Index shell) {
        if (shell != run_shell) {
            if (run_shell != no_index) runs.emplace_back(run_shell, run_matter);
            run_shell = shell;
            run_matter = 0;
        }
        const LocalTriangle triangle(solid.points, corners, origin);
        run_matter += table.shells[shell].sheet ? triangle.area() * table.thickness : triangle.cone_volume();
    });
    runs.emplace_back(run_shell, run_matter);
    std::sort(runs.begin(), runs.end());

    Bulk bulk{.main_shell = runs[0].first};
    double most = 0;
    for (std::size_t next = 0; next < runs.size();) {
        const Index shell = runs[next].first;
        double matter = 0;
        for (; next < runs.size() && runs[next].first == shell; ++next) {
            matter += runs[next].second;
        }
        bulk.matter += matter;
        if (!table.shells[shell].sheet) bulk.volume += matter;
        if (matter > most) {
            most = matter;
            bulk.main_shell = shell;
        }
    }
    return bulk;
}

double volume_of(const Polytope& polytope) {
    double volume = 0;
    for (const IndexTriple& corners : polytope.triangles) {
        volume += LocalTriangle(polytope.points, corners, widen(polytope.points[0])).cone_volume();
    }
    return volume;
}

double enclosed_volume(const Solid& solid) {
    // Each cone is small, and good enough in single precision; only their sum needs double.
    const Vec3 origin = solid.points[0];
    double volume = 0;
    const auto add_cone = [&](const IndexTriple& corners, Index /*owner*/) {
        const Vec3 a = solid.points[corners[0]];
        volume += dot(a - origin, area_vector(a, solid.points[corners[1]], solid.points[corners[2]]));
    };
    for_each_skin_triangle(solid, add_cone);
    for_each_cap_fan(solid, add_cone);
    return volume / 6;
}

double area_of(const Solid& solid, const Cap& cap) {
    return area_within(solid.points, solid.edges_of(cap), cap.plane.normal);
}

double perimeter_of(const Solid& solid, const Cap& cap) {
    double perimeter = 0;
    for (const Edge edge : solid.edges_of(cap)) {
        perimeter += length(solid.points[edge.to] - solid.points[edge.from]);
    }
    return perimeter;
}

Vec3 mean_of(std::span<const Vec3> points) {
    Vec3d sum;
    for (const Vec3 point : points) {
        sum += widen(point);
    }
    return narrow(sum / static_cast<double>(points.size()));
}

void Moments::add(const Moments& other, double factor) {
    mass += other.mass * factor;
    first += other.first * factor;
    squares += other.squares * factor;
    products += other.products * factor;
}

Moments Moments::moved(Vec3d step) const {
    const Vec3d mixed_squares{first.x * step.x, first.y * step.y, first.z * step.z};
    const Vec3d mixed_products{first.x * step.y + first.y * step.x, first.y * step.z + first.z * step.y,
                               first.z * step.x + first.x * step.z};
    return {mass, first + step * mass, squares + mixed_squares * 2 + squares_of(step) * mass,
            products + mixed_products + products_of(step) * mass};
}

Moments moments_of(const Solid& solid, const ShellTable& table) {
    const Vec3d origin = widen(solid.points[0]);
    Moments moments;
    for_each_signed_triangle(solid, table, [&](const IndexTriple& corners, Index shell_index) {
        const Shell& shell = table.shells[shell_index];
        const LocalTriangle triangle(solid.points, corners, origin);
        if (shell.sheet) {
            add_simplex(moments, triangle, triangle.area() * table.thickness * shell.density, 3);
        } else {
            add_simplex(moments, triangle, triangle.cone_volume() * shell.density, 4);
        }
    });
    return moments.moved(origin);
}

Moments moments_of(const Polytope& polytope) {
    const Vec3d origin = widen(polytope.points[0]);
    Moments moments;
    for (const IndexTriple& corners : polytope.triangles) {
        const LocalTriangle triangle(polytope.points, corners, origin);
        add_simplex(moments, triangle, triangle.cone_volume(), 4);
    }
    return moments.moved(origin);
}

Moments moments_of_surface(std::span<const Vec3> points, const IndexTriple& corners) {
    const LocalTriangle triangle(points, corners, {});
    Moments moments;
    add_simplex(moments, triangle, triangle.area(), 3);
    return moments;
}

}  // namespace sunder::detail
