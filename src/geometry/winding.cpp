#include "geometry/winding.hpp"

#include "math/kernels.hpp"

#include <algorithm>

namespace sunder::detail {
namespace {

constexpr int rays_across = 16;

struct ColumnCrossing {
    int ray = 0;
    float depth = 0;
    int step = 0;  ///< +1 into a shell, -1 out of one.

    friend auto operator<=>(const ColumnCrossing&, const ColumnCrossing&) = default;
};

/// The points are in grid units, and the rays run along z through whole x and y.
void add_crossings(Vec3 a, Vec3 b, Vec3 c, Array<ColumnCrossing>& crossings) {
    const auto [low, high] = box_of({a, b, c});
    for (int x = static_cast<int>(low.x) + 1; x <= static_cast<int>(high.x); ++x) {
        for (int y = static_cast<int>(low.y) + 1; y <= static_cast<int>(high.y); ++y) {
            const Vec2 ray{static_cast<float>(x), static_cast<float>(y)};
            const double u = turn({b.x, b.y}, {c.x, c.y}, ray);
            const double v = turn({c.x, c.y}, {a.x, a.y}, ray);
            const double w = turn({a.x, a.y}, {b.x, b.y}, ray);
            if (u * v <= 0 || u * w <= 0) continue;
            const auto depth = static_cast<float>((u * a.z + v * b.z + w * c.z) / (u + v + w));
            crossings.push_back({x * (rays_across + 2) + y, depth, u > 0 ? -1 : 1});
        }
    }
}

}  // namespace

Windings sample_windings(const Solid& solid, const ShellTable& table, Memory* scratch) {
    // The rays cross the box the short way. Their odd offsets keep them off a regular model's edges.
    const Box box = bounds(solid.points).grown(rounding_noise);
    const Vec3 size = box.size();
    const int along = major_axis({size.y * size.z, size.z * size.x, size.x * size.y});
    const auto place = [&](Vec3 point, int step) {
        return component(point - box.low, (along + step) % 3) / component(size, (along + step) % 3) * rays_across;
    };
    Array<Vec3> grid(scratch);
    grid.reserve(solid.points.size());
    for (const Vec3 point : solid.points) {
        grid.push_back({place(point, 1) + 0.4142F, place(point, 2) + 0.5772F, place(point, 0)});
    }

    Array<ColumnCrossing> crossings(scratch);
    for_each_signed_triangle(solid, table, [&](const IndexTriple& corners, Index shell) {
        if (!table.shells[shell].sheet) add_crossings(grid[corners[0]], grid[corners[1]], grid[corners[2]], crossings);
    });
    std::sort(crossings.begin(), crossings.end());

    Windings windings;
    int shells_around = 0;
    for (std::size_t i = 1; i < crossings.size(); ++i) {
        shells_around = crossings[i].ray == crossings[i - 1].ray ? shells_around + crossings[i - 1].step : 0;
        const double stretch = crossings[i].depth - crossings[i - 1].depth;
        if (shells_around < 0) windings.inverted += stretch;
        if (shells_around <= 0) continue;
        windings.filled += stretch;
        windings.summed += shells_around * stretch;
    }
    return windings;
}

}  // namespace sunder::detail
