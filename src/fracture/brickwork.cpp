// To divide a solid, it is cut by each plane of the grid that has different labels on its two sides anywhere. The cells
// of each label are then fused. So the one plane cutter makes stepped cracks too.
#include "fracture/brickwork.hpp"

#include "geometry/cut.hpp"
#include "geometry/fuse.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace sunder::detail {
namespace {

/// A joint that would leave less than this fraction of a cell at the end of a solid is left out.
constexpr double min_end_fraction = 0.3;
/// A wall of up to this many bricks' depth is divided into equal leaves, wherever it stands.
constexpr double max_even_leaves = 4.5;
/// Joints run along the faces that earlier cuts left, and must not shave those.
constexpr float joint_tolerance = 4 * rounding_noise;

std::pair<double, double> range_along(std::span<const Vec3> points, Vec3d direction) {
    std::pair<double, double> range{Aabb::far, -Aabb::far};
    for (const Vec3 point : points) {
        const double place = dot(widen(point), direction);
        range = {std::min(range.first, place), std::max(range.second, place)};
    }
    return range;
}

/// Sums the area of upright faces by the way that they face, whichever side that is of a wall.
class FacingHistogram {
public:
    explicit FacingHistogram(Vec3d up)
        : up_(up), east_(unit(reject(widen(axis_apart_from(narrow(up))), up))), north_(cross(up, east_)) {}

    void add(Vec3d area_vector) {
        const Vec3d level = reject(area_vector, up_);
        const double area = length(level);
        if (area == 0 || area < 0.5 * length(area_vector)) return;
        const double east = dot(level, east_);
        const double north = dot(level, north_);
        // This goes once from -1 to 1 in half a turn. The axes fall in the middles of bins.
        const double turn = (north < 0 ? -east : east) / (std::abs(east) + std::abs(north));
        Bin& bin = bins_[static_cast<std::size_t>(std::floor((turn + 1) * (bin_count / 2.0) + 0.5)) % bin_count];
        bin.area += area;
        if (area > bin.largest) std::tie(bin.largest, bin.normal) = std::pair{area, level / area};
    }

    /// Zero if there were no upright faces.
    Vec3d commonest() const { return std::ranges::max_element(bins_, {}, &Bin::area)->normal; }

    /// Whether most faces are that way or at right angles to it, as they are unless a wall is curved.
    bool is_square() const {
        const auto best = static_cast<std::size_t>(std::ranges::max_element(bins_, {}, &Bin::area) - bins_.begin());
        double total = 0;
        for (const Bin& bin : bins_) {
            total += bin.area;
        }
        return bins_[best].area + bins_[(best + bin_count / 2) % bin_count].area > 0.7 * total;
    }

    Vec3d any() const { return north_; }

private:
    static constexpr std::size_t bin_count = 24;

    struct Bin {
        double area = 0;
        double largest = 0;
        Vec3d normal;  ///< Of the largest face.
    };

    Vec3d up_;
    Vec3d east_;
    Vec3d north_;
    std::array<Bin, bin_count> bins_{};
};

/// Given a plane, it goes almost wholly by the faces which that crosses. Caps count for little beside the skin.
FacingHistogram facings_of(const Solid& solid, Vec3d up, const Plane* crossing) {
    FacingHistogram facings(up);
    const auto add = [&](const IndexTriple& corners, double weight) {
        const auto is_in_front = [&](Index point) { return distance(*crossing, solid.points[point]) > 0; };
        const bool is_away = crossing != nullptr && std::ranges::count_if(corners, is_in_front) % 3 == 0;
        const auto at = [&](std::size_t i) { return widen(solid.points[corners[i]]); };
        facings.add(area_vector(at(0), at(1), at(2)) * (is_away ? 1e-3 * weight : weight));
    };
    for_each_skin_triangle(solid, [&](const IndexTriple& corners, Index /*source*/) { add(corners, 1); });
    for_each_cap_fan(solid, [&](const IndexTriple& corners, Index /*shell*/) { add(corners, 0.05); });
    return facings;
}

}  // namespace

bool is_brickwork(const Piece& piece, const Subject& subject) {
    const std::optional<Style>& style = subject.material_of_shell(piece.bulk.main_shell).style;
    if (!style || style->pattern != Pattern::brick || piece.kept || !subject.source.influences.empty()) return false;
    return subject.space.size * subject.space.scale > 2 * length(widen(style->brick_size));
}

bool is_one_brick(const Piece& piece, const Subject& subject) {
    const Index shell = piece.bulk.main_shell;
    const double brick = length(widen(subject.style_of_shell(shell).brick_size));
    return piece.connected && subject.shells[shell].size * subject.space.scale < 1.5 * brick;
}

Courses courses_of(const Piece& piece, const Subject& subject, const Affine& turn) {
    const Style style = subject.style_of_shell(piece.bulk.main_shell);
    const WorkSpace& space = subject.space;
    const Vec3d size = widen(style.brick_size) / space.scale;
    return {(turn.direction(style.brick_origin) - space.center) / space.scale, unit(turn.y), size.x, size.y, size.z};
}

Vec3d find_heading(const Solid& solid, Vec3d up, const Plane* crossing) {
    FacingHistogram facings = facings_of(solid, up, nullptr);
    if (crossing != nullptr && !facings.is_square()) facings = facings_of(solid, up, crossing);
    const Vec3d normal = unit(facings.commonest(), facings.any());
    const Vec3d heading = unit(cross(up, normal));

    constexpr double same_cosine = 0.9999;
    for (const Cap& cap : solid.caps) {
        const Vec3d own = widen(cap.plane.normal);
        if (cap.kind != CapKind::crack || std::abs(dot(own, up)) > 1e-6) continue;
        if (std::abs(dot(own, heading)) > same_cosine) return own;
        if (std::abs(dot(own, normal)) > same_cosine) return cross(up, own);
    }
    return heading;
}

BrickGrid::BrickGrid(const Solid& solid, const Courses& courses, Vec3d heading, std::span<const Vec3> region)
    : solid_(solid),
      axes_{make_axis(heading, courses.length / 2, courses.origin, region),
            make_axis(courses.up, courses.height, courses.origin, region),
            make_axis(cross(heading, courses.up), courses.depth, courses.origin, region)} {
    Axis& through = axes_[2];
    const double thickness = through.high - through.low;
    if (thickness > max_even_leaves * courses.depth) return;
    through.count = std::max(std::floor(thickness / courses.depth + 0.4), 1.0);
    through.pitch = thickness / through.count;
    through.start = through.low;
}

BrickGrid::Axis BrickGrid::make_axis(Vec3d direction, double pitch, Vec3d origin, std::span<const Vec3> region) const {
    const auto [low, high] = range_along(solid_.points, direction);
    const double margin = std::min(min_end_fraction * pitch, (high - low) / 2);
    double from = low + margin;
    double to = high - margin;
    if (!region.empty()) {
        // That leaves a whole brick on each side which the region does not touch.
        const auto [region_low, region_high] = range_along(region, direction);
        from = std::max(from, std::min(region_low - 4 * pitch, to));
        to = std::min(to, std::max(region_high + 4 * pitch, from));
    }
    const double zero = dot(origin, direction);
    const double first = std::floor((from - zero) / pitch);
    const double count = std::max(std::floor((to - zero) / pitch) - first + 1, 1.0);
    return {direction, pitch, zero + first * pitch, count, low, high, 2 * std::floor(first / 2) == first ? 0U : 1U};
}

double BrickGrid::Axis::middle(double first, double cells) const {
    return (std::clamp(start + first * pitch, low, high) + std::clamp(start + (first + cells) * pitch, low, high)) / 2;
}

BrickGrid::Brick BrickGrid::brick_of(Index cell) const {
    const auto& [along, up, through] = axes_;
    const Index place = cell % static_cast<Index>(along.count);
    const Index row = cell / static_cast<Index>(along.count);
    const Index course = row % static_cast<Index>(up.count);
    const Index leaf = row / static_cast<Index>(up.count);
    const Index half = (place + along.parity + course + up.parity) % 2;
    const Vec3d center = along.direction * along.middle(static_cast<double>(place) - half, 2) +
                         up.direction * up.middle(course, 1) + through.direction * through.middle(leaf, 1);
    return {cell - std::min(half, place), narrow(center)};
}

class BrickGrid::Divider {
public:
    Divider(const BrickGrid& grid, std::span<const Index> labels, const ShellTable& table, Memory* scratch)
        : grid_(grid),
          labels_(labels),
          table_(table),
          scratch_(scratch),
          joints_{Array<Joint>(scratch), Array<Joint>(scratch), Array<Joint>(scratch)},
          solids_(scratch),
          order_(scratch) {
        Index stride = 1;
        for (std::size_t axis = 0; axis < joints_.size(); ++axis) {
            find_joints(grid.axes_[axis], stride, joints_[axis]);
            stride *= static_cast<Index>(grid.axes_[axis].count);
        }
    }

    Array<Clump> divide() {
        cut(Solid(grid_.solid_, scratch_), 2, joints_[2], 0, 0);
        std::sort(order_.begin(), order_.end());
        Array<Clump> clumps(scratch_);
        Array<const Solid*> cells(scratch_);
        for (std::size_t i = 0; i < order_.size(); ++i) {
            const auto [label, solid] = order_[i];
            cells.push_back(&solids_[solid]);
            if (i + 1 < order_.size() && order_[i + 1].first == label) continue;
            std::optional<Solid> fused = fuse(cells, scratch_);
            if (!fused) return Array<Clump>(scratch_);
            clumps.push_back({label, *std::move(fused)});
            cells.clear();
        }
        return clumps;
    }

private:
    struct Joint {
        Plane plane;
        Index offset = 0;  ///< What the cells in front of it add to their numbers, along this axis.
    };

    /// The plane of the solid's own cap, if it has one there. The two may differ by rounding.
    Plane plane_at(Vec3d direction, double offset) const {
        const Plane plane{narrow(direction), static_cast<float>(offset)};
        for (const Cap& cap : grid_.solid_.caps) {
            const Plane own = dot(cap.plane.normal, plane.normal) > 0 ? cap.plane : flipped(cap.plane);
            if (length_squared(own.normal - plane.normal) < 1e-10F && std::abs(own.offset - plane.offset) < 1e-4F) {
                return own;
            }
        }
        return plane;
    }

    void find_joints(const Axis& axis, Index stride, Array<Joint>& joints) const {
        const auto count = static_cast<Index>(axis.count);
        Array<std::uint8_t> is_needed(count, 0, scratch_);
        for (Index cell = 0; cell < labels_.size(); ++cell) {
            const Index place = cell / stride % count;
            if (place > 0 && labels_[cell] != labels_[cell - stride]) is_needed[place] = 1;
        }
        for (Index place = 1; place < count; ++place) {
            if (is_needed[place] == 0) continue;
            joints.push_back({plane_at(axis.direction, axis.start + place * axis.pitch), place * stride});
        }
    }

    /// Cuts by the middle joint, and goes on with each half. `base` is the number of the first cell as far as the
    /// earlier axes settle it, and `offset` is what this axis adds.
    void cut(Solid&& solid, std::size_t axis, std::span<const Joint> joints, Index base, Index offset) {
        if (joints.empty() && axis > 0) return cut(std::move(solid), axis - 1, joints_[axis - 1], base + offset, 0);
        if (joints.empty()) {
            order_.emplace_back(labels_[base + offset], count_of(solids_));
            solids_.push_back(std::move(solid));
            return;
        }
        const std::size_t middle = joints.size() / 2;
        const auto go_back = [&](Solid&& half) { cut(std::move(half), axis, joints.first(middle), base, offset); };
        const auto go_front = [&](Solid&& half) {
            cut(std::move(half), axis, joints.subspan(middle + 1), base, joints[middle].offset);
        };
        const PlaneCut across(solid, table_, joints[middle].plane, scratch_, joint_tolerance);
        if (!across.has_front()) return go_back(std::move(solid));
        if (!across.has_back()) return go_front(std::move(solid));
        Halves halves = across.halves(scratch_);
        go_back(std::move(halves.back));
        go_front(std::move(halves.front));
    }

    const BrickGrid& grid_;
    std::span<const Index> labels_;
    const ShellTable& table_;
    Memory* scratch_;
    std::array<Array<Joint>, 3> joints_;
    Array<Solid> solids_;
    Array<std::pair<Index, Index>> order_;  ///< Each of those solids, after its label.
};

Array<BrickGrid::Clump> BrickGrid::divide(std::span<const Index> labels, const ShellTable& table,
                                          Memory* scratch) const {
    return Divider(*this, labels, table, scratch).divide();
}

}  // namespace sunder::detail
