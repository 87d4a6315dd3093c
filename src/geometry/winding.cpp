// Every triangle is rasterised onto a coarse grid of parallel rays. Sorting each ray's crossings by depth then gives
// the winding number along it.
#include "geometry/winding.hpp"

#include "base/buffer.hpp"
#include "math/kernels.hpp"
#include "math/portable.hpp"

#include <algorithm>
#include <numeric>

namespace sunder::detail {
namespace {

constexpr int rays_across = 16;
constexpr Index grid_ray_count = (rays_across + 2) * (rays_across + 2);

/// A point in grid space, where the rays run along z through integer x and y.
struct GridPoint {
    Vec3 at;
    int column = 0;  ///< Of the last ray before it.
    int row = 0;
};

struct ColumnCrossing {
    Index ray = 0;
    float depth = 0;
    int step = 0;  ///< +1 into a shell, -1 out of one.
};

class Crossings {
public:
    explicit Crossings(Memory* scratch) : scratch_(scratch), found_(4 * grid_ray_count, scratch) {}

    void add(const GridPoint& a, const GridPoint& b, const GridPoint& c) {
        const int first_column = std::min({a.column, b.column, c.column}) + 1;
        const int last_column = std::max({a.column, b.column, c.column});
        const int first_row = std::min({a.row, b.row, c.row}) + 1;
        const int last_row = std::max({a.row, b.row, c.row});
        if (std::min(last_column - first_column, last_row - first_row) < 0) return;

        // A ray's barycentric coordinates change linearly from one row to the next.
        const Vec2 first{a.at.x, a.at.y};
        const Vec2 second{b.at.x, b.at.y};
        const Vec2 third{c.at.x, c.at.y};
        const double area = orient2d(first, second, third);
        if (area == 0) return;
        const double scale = 1 / area;
        const Vec3d per_row =
            Vec3d{double{third.x} - second.x, double{first.x} - third.x, double{second.x} - first.x} * scale;
        const Vec3d depths{a.at.z, b.at.z, c.at.z};
        const int step = area > 0 ? -1 : 1;

        if (found_.size() < count_ + grid_ray_count) found_.resize(2 * found_.size());
        for (int column = first_column; column <= last_column; ++column) {
            const Vec2 ray{static_cast<float>(column), static_cast<float>(first_row)};
            Vec3d barycentric =
                Vec3d{orient2d(second, third, ray), orient2d(third, first, ray), orient2d(first, second, ray)} * scale;
            // Branchless: every crossing is written, but the count advances only for a hit.
            for (int row = first_row; row <= last_row; ++row, barycentric += per_row) {
                const auto number = static_cast<Index>(column * (rays_across + 2) + row);
                found_[count_] = {number, saturated(dot(barycentric, depths)), step};
                count_ += std::min({barycentric.x, barycentric.y, barycentric.z}) > 0 ? 1 : 0;
            }
        }
    }

    /// By ray, and then by depth.
    PlainArray<ColumnCrossing> sorted() const {
        const auto found = std::span(found_).first(count_);
        std::array<Index, grid_ray_count + 1> ends{};
        for (const ColumnCrossing& crossing : found) {
            ++ends[crossing.ray + 1];
        }
        std::partial_sum(ends.begin(), ends.end(), ends.begin());
        PlainArray<ColumnCrossing> by_ray(count_, scratch_);
        for (const ColumnCrossing& crossing : found) {
            by_ray[ends[crossing.ray]++] = crossing;
        }
        ColumnCrossing* first = by_ray.data();
        for (const Index end : ends) {
            ColumnCrossing* last = by_ray.data() + end;
            if (last - first > 1) std::sort(first, last, is_shallower);
            first = last;
        }
        return by_ray;
    }

private:
    static constexpr auto is_shallower = [](const ColumnCrossing& a, const ColumnCrossing& b) {
        return a.depth != b.depth ? a.depth < b.depth : a.step < b.step;
    };

    Memory* scratch_;
    PlainArray<ColumnCrossing> found_;
    std::size_t count_ = 0;
};

}  // namespace

Windings sample_windings(const Solid& solid, const ShellTable& table, Memory* scratch) {
    // The rays run along the AABB's shortest axis. Their odd offsets keep them off the edges of a regular model.
    const Aabb box = bounds(solid.points).grown(rounding_noise);
    const Vec3 size = box.size();
    const int along = major_axis({size.y * size.z, size.z * size.x, size.x * size.y});
    const auto permuted = [along](Vec3 v) {
        return Vec3{component(v, (along + 1) % 3), component(v, (along + 2) % 3), component(v, along)};
    };
    const Vec3 steps = permuted({rays_across / size.x, rays_across / size.y, rays_across / size.z});
    Buffer<GridPoint, 0> grid(solid.points.size(), scratch);
    std::transform(solid.points.begin(), solid.points.end(), grid.begin(), [&](Vec3 point) {
        const Vec3 offset = permuted(point - box.low);
        const Vec3 at{offset.x * steps.x + 0.4142F, offset.y * steps.y + 0.5772F, offset.z * steps.z};
        return GridPoint{at, static_cast<int>(at.x), static_cast<int>(at.y)};
    });

    Crossings found(scratch);
    for_each_signed_triangle(solid, table, [&](const IndexTriple& corners, Index shell) {
        if (!table.shells[shell].sheet) found.add(grid[corners[0]], grid[corners[1]], grid[corners[2]]);
    });
    const PlainArray<ColumnCrossing> crossings = found.sorted();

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
