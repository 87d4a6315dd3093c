// Every triangle is rasterised onto a grid of parallel rays. Sorting each ray's crossings by depth then gives the
// winding number along it.
#include "geometry/winding.hpp"

#include "base/buffer.hpp"
#include "math/kernels.hpp"
#include "math/portable.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace sunder::detail {
namespace {

/// The grid's axes, in a space where the solid's AABB is a unit cube. They are oblique, so that no face of a regular
/// model lies along the rays, and no edge along a row of them.
constexpr std::array<Vec3, 3> grid_axes{
    {{0.855337F, 0.330366F, -0.399066F}, {-0.176437F, 0.910006F, 0.375180F}, {0.487099F, -0.250495F, 0.836652F}}};

/// A point in grid space, where the rays run along z through integer x and y.
struct GridPoint {
    Vec3 at;
    int column = 0;  ///< Of the last ray before it.
    int row = 0;
};

struct GridCrossing {
    Index ray = 0;
    float depth = 0;
    int step = 0;  ///< +1 into a shell, -1 out of one.
    Index shell = 0;
};

class RayGrid {
public:
    RayGrid(const Solid& solid, const ShellTable& table, int rays_across, Memory* scratch)
        : scratch_(scratch),
          box_(bounds(solid.points).grown(rounding_noise)),
          scale_(static_cast<float>(rays_across)),
          middle_(0.8F * scale_ + 0.4142F),
          width_(static_cast<Index>(2 * middle_) + 1),
          found_(scratch) {
        const Vec3 center = box_.center();
        const Vec3 size = box_.size();
        const auto axis = [&](std::size_t i) {
            return Vec3{grid_axes[i].x / size.x, grid_axes[i].y / size.y, grid_axes[i].z / size.z} * scale_;
        };
        const std::array axes{axis(0), axis(1), axis(2)};
        Buffer<GridPoint, 0> grid(solid.points.size(), scratch);
        std::transform(solid.points.begin(), solid.points.end(), grid.begin(), [&](Vec3 point) {
            const Vec3 offset = point - center;
            const Vec3 at{dot(offset, axes[0]) + middle_, dot(offset, axes[1]) + middle_, dot(offset, axes[2])};
            return GridPoint{at, static_cast<int>(at.x), static_cast<int>(at.y)};
        });
        for_each_signed_triangle(solid, table, [&](const IndexTriple& corners, Index shell) {
            if (!table.shells[shell].sheet) add(grid[corners[0]], grid[corners[1]], grid[corners[2]], shell);
        });
    }

    /// Calls `visit(crossings)` for each ray that meets the solid, with its crossings in order.
    template <class Visit>
    void for_each_ray(Visit visit) const {
        Array<Index> ends(width_ * width_ + 1, 0, scratch_);
        for (const GridCrossing& crossing : std::span(found_).first(count_)) {
            ++ends[crossing.ray + 1];
        }
        std::partial_sum(ends.begin(), ends.end(), ends.begin());
        PlainArray<GridCrossing> by_ray(count_, scratch_);
        for (const GridCrossing& crossing : std::span(found_).first(count_)) {
            by_ray[ends[crossing.ray]++] = crossing;
        }
        Index first = 0;
        for (const Index end : ends) {
            const std::span<GridCrossing> ray = std::span(by_ray).subspan(first, end - first);
            first = end;
            // A ray that grazes an edge may miss a crossing, and then never leaves.
            const auto add_step = [](int sum, const GridCrossing& crossing) { return sum + crossing.step; };
            if (ray.empty() || std::accumulate(ray.begin(), ray.end(), 0, add_step) != 0) continue;
            std::sort(ray.begin(), ray.end(), [](const GridCrossing& a, const GridCrossing& b) {
                return std::tie(a.depth, a.step, a.shell) < std::tie(b.depth, b.step, b.shell);
            });
            visit(std::span<const GridCrossing>(ray));
        }
    }

    /// The volume that a unit of depth along one ray stands for.
    double unit_volume() const {
        const Vec3d size = widen(box_.size()) / double{scale_};
        return size.x * size.y * size.z;
    }

    Vec3d center() const { return widen(box_.center()); }

    /// Relative to `center`.
    Vec3d place_of(Index ray, float depth) const {
        const Index column = ray / width_;
        const Vec3 unit_cube = (grid_axes[0] * (static_cast<float>(column) - middle_) +
                                grid_axes[1] * (static_cast<float>(ray % width_) - middle_) + grid_axes[2] * depth) /
                               scale_;
        const Vec3 size = box_.size();
        return {unit_cube.x * size.x, unit_cube.y * size.y, unit_cube.z * size.z};
    }

private:
    void add(const GridPoint& a, const GridPoint& b, const GridPoint& c, Index shell) {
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

        const std::size_t room = count_ + std::size_t{width_} * width_;
        if (found_.size() < room) found_.resize(2 * room);
        for (int column = first_column; column <= last_column; ++column) {
            const Vec2 ray{static_cast<float>(column), static_cast<float>(first_row)};
            Vec3d barycentric =
                Vec3d{orient2d(second, third, ray), orient2d(third, first, ray), orient2d(first, second, ray)} * scale;
            // Branchless: every crossing is written, but the count advances only for a hit.
            for (int row = first_row; row <= last_row; ++row, barycentric += per_row) {
                const Index number = static_cast<Index>(column) * width_ + static_cast<Index>(row);
                found_[count_] = {number, saturated(dot(barycentric, depths)), step, shell};
                count_ += std::min({barycentric.x, barycentric.y, barycentric.z}) > 0 ? 1 : 0;
            }
        }
    }

    Memory* scratch_;
    Aabb box_;
    float scale_;
    float middle_;  ///< Where the AABB's centre is in the grid. No corner is as much as 0.8 of a side from it.
    Index width_;
    PlainArray<GridCrossing> found_;
    std::size_t count_ = 0;
};

void add_stretch(Windings& windings, int winding, double volume) {
    if (winding < 0) windings.inverted -= winding * volume;
    if (winding <= 0) return;
    windings.filled += volume;
    windings.summed += winding * volume;
}

/// Those of a thin rod of mass 1.
Moments moments_of_rod(Vec3d from, Vec3d to) {
    const Vec3d along = to - from;
    const Moments central{1,
                          {},
                          Vec3d{along.x * along.x, along.y * along.y, along.z * along.z} / 12,
                          Vec3d{along.x * along.y, along.y * along.z, along.z * along.x} / 12};
    return central.moved((from + to) / 2);
}

/// The shells that a ray is in, each with its winding number.
class ShellsAround {
public:
    ShellsAround(const ShellTable& table, Memory* scratch) : shells_(table.shells), around_(scratch) {}

    void pass(const GridCrossing& crossing) {
        auto own = std::ranges::find(around_, crossing.shell, &std::pair<Index, int>::first);
        if (own == around_.end()) own = around_.emplace(own, crossing.shell, 0);
        own->second += crossing.step;
        if (own->second == 0) around_.erase(own);
    }

    double summed_density() const {
        double sum = 0;
        for (const auto& [shell, winding] : around_) {
            sum += double{shells_[shell].density} * winding;
        }
        return sum;
    }

    /// Null if the ray is in none. With `material`, only the shells of that one count.
    const Shell* owner(Index material = no_index) const {
        const Shell* owner = nullptr;
        for (const auto& [index, winding] : around_) {
            const Shell& shell = shells_[index];
            if (winding <= 0 || (material != no_index && shell.material != material)) continue;
            if (owner == nullptr || comes_first(shell, *owner)) owner = &shell;
        }
        return owner;
    }

    double owner_density() const {
        const Shell* found = owner();
        return found != nullptr ? found->density : 0;
    }

private:
    std::span<const Shell> shells_;
    Array<std::pair<Index, int>> around_;
};

}  // namespace

Windings sample_windings(const Solid& solid, const ShellTable& table, Memory* scratch, int rays_across) {
    const RayGrid grid(solid, table, rays_across, scratch);
    const double unit_volume = grid.unit_volume();
    Windings windings;
    grid.for_each_ray([&](std::span<const GridCrossing> ray) {
        int winding = 0;
        for (std::size_t i = 1; i < ray.size(); ++i) {
            winding += ray[i - 1].step;
            add_stretch(windings, winding, (ray[i].depth - ray[i - 1].depth) * unit_volume);
        }
    });
    return windings;
}

SampledMass sample_mass(const Solid& solid, const ShellTable& table, Memory* scratch, int rays_across) {
    const RayGrid grid(solid, table, rays_across, scratch);
    const double unit_volume = grid.unit_volume();
    SampledMass sampled;
    ShellsAround around(table, scratch);
    grid.for_each_ray([&](std::span<const GridCrossing> ray) {
        int winding = 0;
        for (std::size_t i = 0; i < ray.size(); ++i) {
            around.pass(ray[i]);
            winding += ray[i].step;
            if (winding == 0 || ray[i + 1].depth == ray[i].depth) continue;
            const double volume = (ray[i + 1].depth - ray[i].depth) * unit_volume;
            add_stretch(sampled.windings, winding, volume);
            const Moments rod =
                moments_of_rod(grid.place_of(ray[i].ray, ray[i].depth), grid.place_of(ray[i].ray, ray[i + 1].depth));
            sampled.summed.add(rod, volume * around.summed_density());
            if (winding > 0) sampled.filled.add(rod, volume * around.owner_density());
        }
    });
    sampled.summed = sampled.summed.moved(grid.center());
    sampled.filled = sampled.filled.moved(grid.center());
    return sampled;
}

double sample_lost_fraction(const Solid& solid, Index material, const ShellTable& table, Memory* scratch,
                            int rays_across) {
    double filled = 0;
    double lost = 0;
    ShellsAround around(table, scratch);
    RayGrid(solid, table, rays_across, scratch).for_each_ray([&](std::span<const GridCrossing> ray) {
        for (std::size_t i = 0; i < ray.size(); ++i) {
            around.pass(ray[i]);
            if (i + 1 == ray.size() || around.owner(material) == nullptr) continue;
            filled += ray[i + 1].depth - ray[i].depth;
            if (around.owner()->material != material) lost += ray[i + 1].depth - ray[i].depth;
        }
    });
    return filled > 0 ? lost / filled : 0;
}

}  // namespace sunder::detail
