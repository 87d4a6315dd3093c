// Integrals over a closed surface, by the divergence theorem. Each triangle and one common point, the "tip", make a
// signed tetrahedron, here called a cone, and the cones add up to the solid. Totals are kept in double precision.
#include "geometry/measure.hpp"

#include "base/buffer.hpp"
#include "base/compiler.hpp"
#include "geometry/outline.hpp"
#include "math/kernels.hpp"
#include "math/wide_vec.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace sunder::detail {
namespace {

/// A triangle's corners relative to a nearby point. That avoids cancellation for small shapes far from the origin.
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

/// Single precision is enough for one cone, which is small. Only the sum needs double.
inline float cone_volume_times_six(std::span<const Vec3> points, const IndexTriple& corners, WideVec origin) {
    const WideVec a = wide(points[corners[0]]);
    return dot(a - origin, area_vector(a, wide(points[corners[1]]), wide(points[corners[2]])));
}

/// The common tip of the cones: a corner of the newest cap. Other caps usually share it, and can then be skipped.
Index cone_tip(const Solid& solid) {
    return solid.cap_edges.empty() ? 0 : solid.cap_edges.back().from;
}

/// Like `for_each_cap_fan`, but it skips the caps that have the tip as a corner, since their cones have no volume.
template <class Visit>
void for_each_cap_cone(const Solid& solid, Index tip, Visit visit) {
    for (const Cap& cap : solid.caps) {
        const auto edges = solid.edges_of(cap);
        const bool is_near = std::abs(distance(cap.plane, solid.points[tip])) <= rounding_noise;
        if (is_near && std::any_of(edges.rbegin(), edges.rend(), [tip](Edge edge) { return edge.from == tip; }))
            continue;
        for (const Edge edge : edges.subspan(1)) {
            visit(IndexTriple{edges[0].from, edge.from, edge.to}, cap.shell);
        }
    }
}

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

/// A point relative to the tip, with the products that its second moments need.
struct ConeCorner {
    explicit ConeCorner(WideVec offset)
        : at(offset), squares(scaled(offset, offset)), products(scaled(offset, rotated(offset))) {}

    WideVec at;
    WideVec squares;
    WideVec products;
};

/// Sums the moments of cones. It adds a batch in single precision, and then adds the batch to the double total.
class ConeSums {
public:
    explicit ConeSums(Moments& total) : total_(total) {}

    /// A tetrahedron's second moments are those of its corners and of their sum, each weighted by a twentieth of its
    /// mass.
    void add(const ConeCorner& a, const ConeCorner& b, const ConeCorner& c, float density) {
        const float weight = dot(a.at, area_vector(a.at, b.at, c.at)) * density;
        const ConeCorner sum(a.at + b.at + c.at);
        weight_ += weight;
        first_ += sum.at * weight;
        squares_ += (sum.squares + a.squares + b.squares + c.squares) * weight;
        products_ += (sum.products + a.products + b.products + c.products) * weight;
        if (--room_ == 0) flush();
    }

    /// Adds what it has to the total.
    SUNDER_FORCE_INLINE void flush() {
        add_weighted(total_, weight_, first_, squares_, products_);
        weight_ = 0;
        first_ = squares_ = products_ = WideVec{};
        room_ = batch_size;
    }

private:
    static constexpr int batch_size = 64;

    /// A weight is six times a mass.
    static void add_weighted(Moments& total, float weight, WideVec first, WideVec squares, WideVec products) {
        total.add({weight, widen(plain(first)) / 4, widen(plain(squares)) * 0.05, widen(plain(products)) * 0.05},
                  1.0 / 6);
    }

    Moments& total_;
    int room_ = batch_size;
    float weight_ = 0;
    WideVec first_{};
    WideVec squares_{};
    WideVec products_{};
};

Index first_shell_of(const Solid& solid, const ShellTable& table) {
    if (!solid.caps.empty()) return solid.caps[0].shell;
    if (!solid.triangles.empty()) return table.shell_of(solid.triangles[0].source);
    return solid.polygons.empty() ? 0 : table.shell_of(solid.polygons[0].source);
}

/// The moments of the solid's sheets alone.
Moments moments_of_sheets(const Solid& solid, const ShellTable& table, Vec3d origin) {
    Moments moments;
    for_each_skin_triangle(solid, [&](const IndexTriple& corners, Index source) {
        const Shell& shell = table.of_source(source);
        if (!shell.sheet) return;
        const LocalTriangle triangle(solid.points, corners, origin);
        add_simplex(moments, triangle, triangle.area() * shell.thickness * shell.density, 3);
    });
    return moments;
}

/// Whether the solid is so thin that rounding in single precision, or a cap that is not quite flat, could be much of
/// its volume.
bool is_sliver(const Solid& solid, double volume) {
    constexpr double max_volume = 1e-5;
    constexpr double max_thickness = 5e-5;
    return std::abs(volume) < max_volume &&
           std::abs(volume) < max_thickness * length_squared(bounds(solid.points).size());
}

double precise_volume(const Solid& solid) {
    const Vec3d origin = widen(solid.points[0]);
    double volume = 0;
    const auto add_cone = [&](const IndexTriple& corners, Index /*owner*/) {
        volume += LocalTriangle(solid.points, corners, origin).cone_volume();
    };
    for_each_skin_triangle(solid, add_cone);
    for_each_cap_fan(solid, add_cone);
    return volume;
}

}  // namespace

Bulk measure_bulk(const Solid& solid, const ShellTable& table, Memory* scratch) {
    if (table.shells.size() == 1) return measure_connected(solid, table);

    // Faces come in long runs of one shell.
    const Vec3d origin = widen(solid.points[0]);
    Array<ShellMatter> runs(scratch);
    Index run_shell = no_index;
    double run_matter = 0;
    for_each_signed_triangle(solid, table, [&](const IndexTriple& corners, Index shell) {
        if (shell != run_shell) {
            if (run_shell != no_index) runs.emplace_back(run_shell, run_matter);
            run_shell = shell;
            run_matter = 0;
        }
        const LocalTriangle triangle(solid.points, corners, origin);
        run_matter +=
            table.shells[shell].sheet ? triangle.area() * table.shells[shell].thickness : triangle.cone_volume();
    });
    // A solid whose only faces are degenerate caps may have given no triangle at all.
    if (run_shell == no_index) return {.main_shell = solid.caps.empty() ? 0 : solid.caps[0].shell};
    runs.emplace_back(run_shell, run_matter);
    return sum_by_shell(runs, table);
}

Bulk measure_connected(const Solid& solid, const ShellTable& table) {
    const Index shell = first_shell_of(solid, table);
    if (!table.shells[shell].sheet) {
        const double volume = enclosed_volume(solid);
        return {volume, volume, shell};
    }
    double doubled_area = 0;
    for_each_skin_triangle(solid, [&](const IndexTriple& corners, Index /*source*/) {
        doubled_area += length(area_vector(solid.points, corners));
    });
    return {0, doubled_area / 2 * table.shells[shell].thickness, shell};
}

Bulk sum_by_shell(std::span<ShellMatter> runs, const ShellTable& table) {
    assert(!runs.empty());
    std::sort(runs.begin(), runs.end());
    Bulk bulk{.main_shell = runs[0].first};
    double max_matter = 0;
    for (std::size_t next = 0; next < runs.size();) {
        const Index shell = runs[next].first;
        double matter = 0;
        for (; next < runs.size() && runs[next].first == shell; ++next) {
            matter += runs[next].second;
        }
        bulk.matter += matter;
        if (!table.shells[shell].sheet) bulk.volume += matter;
        if (matter > max_matter) {
            max_matter = matter;
            bulk.main_shell = shell;
        }
    }
    return bulk;
}

double volume_of(const Polytope& polytope) {
    double volume = 0;
    for (const IndexTriple& corners : polytope.triangles) {
        volume += cone_volume_times_six(polytope.points, corners, wide(polytope.points[0]));
    }
    return volume / 6;
}

double enclosed_volume(const Solid& solid) {
    assert(!solid.empty());
    const Index tip = cone_tip(solid);
    const Vec3* points = solid.points.data();
    const WideVec origin = wide(points[tip]);
    // The terms of a few cones at a time are summed side by side, in single precision.
    constexpr int batch_size = 32;
    int room = batch_size;
    WideVec terms{};
    Vec3d total;
    const auto add_cone = [&](const IndexTriple& corners, Index /*owner*/) {
        const WideVec a = wide(points[corners[0]]);
        terms += scaled(a - origin, area_vector(a, wide(points[corners[1]]), wide(points[corners[2]])));
        if (--room > 0) return;
        total += widen(plain(std::exchange(terms, WideVec{})));
        room = batch_size;
    };
    for_each_skin_triangle(solid, add_cone);
    for_each_cap_cone(solid, tip, add_cone);
    total += widen(plain(terms));
    const double volume = (total.x + total.y + total.z) / 6;
    return is_sliver(solid, volume) ? precise_volume(solid) : volume;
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

Moments Moments::scaled(double factor) const {
    const double cube = factor * factor * factor;
    return {mass * cube, first * (cube * factor), squares * (cube * factor * factor),
            products * (cube * factor * factor)};
}

Moments Moments::moved(Vec3d step) const {
    const Vec3d mixed_squares{first.x * step.x, first.y * step.y, first.z * step.z};
    const Vec3d mixed_products{first.x * step.y + first.y * step.x, first.y * step.z + first.z * step.y,
                               first.z * step.x + first.x * step.z};
    return {mass, first + step * mass, squares + mixed_squares * 2 + squares_of(step) * mass,
            products + mixed_products + products_of(step) * mass};
}

Moments moments_of(const Solid& solid, const ShellTable& table, Memory* scratch) {
    assert(!solid.empty());
    const Index tip = cone_tip(solid);
    const WideVec origin = wide(solid.points[tip]);
    Buffer<ConeCorner, 0> room(solid.points.size(), scratch);
    ConeCorner* corners = room.data();
    std::transform(solid.points.begin(), solid.points.end(), corners,
                   [origin](const Vec3& point) { return ConeCorner(wide(point) - origin); });

    Moments moments;
    ConeSums sums(moments);
    bool has_sheets = false;
    const auto add_cone = [&](const IndexTriple& points, Index shell) {
        sums.add(corners[points[0]], corners[points[1]], corners[points[2]], table.shells[shell].density);
    };
    for_each_skin_triangle(solid, [&](const IndexTriple& points, Index source) {
        if (table.of_source(source).sheet) {
            has_sheets = true;
        } else {
            add_cone(points, table.shell_of(source));
        }
    });
    for_each_cap_cone(solid, tip, add_cone);
    sums.flush();
    if (has_sheets) moments.add(moments_of_sheets(solid, table, widen(solid.points[tip])));
    return moments.moved(widen(solid.points[tip]));
}

Moments moments_of(const Polytope& polytope) {
    assert(!polytope.points.empty());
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
