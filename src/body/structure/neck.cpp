// A piece knows the walls of its holes, but not the holes. So lines are tried through pairs of walls, as seen along the
// holes, and a plane is fitted to the walls that lie along the best.
#include "body/structure/neck.hpp"

#include "geometry/cross_section.hpp"

namespace sunder::detail {

namespace {

constexpr std::size_t max_tried_walls = 16;
/// A plane that only cuts off a corner has a small section, which counts as this fraction of the piece's mean one.
constexpr double min_section_fraction = 0.25;

struct HoleWall {
    Vec3d center;
    Vec3d normal;
    double area = 0;
};

/// The unit vector along which a symmetric matrix with no negative eigenvalue is greatest. Squaring it again and again
/// leaves only that direction.
Vec3d greatest_direction(Symmetric power) {
    constexpr int squarings = 12;
    std::array<Vec3d, 3> columns{};
    for (int i = 0; i < squarings && trace(power) > 1e-200; ++i) {
        power = power * (1 / trace(power));
        columns = {power * Vec3d{1, 0, 0}, power * Vec3d{0, 1, 0}, power * Vec3d{0, 0, 1}};
        power = outer(columns[0]) + outer(columns[1]) + outer(columns[2]);
    }
    return unit(std::ranges::max(columns, {}, [](Vec3d column) { return length_squared(column); }));
}

class NeckFinder {
public:
    NeckFinder(const Piece& piece, const ShellTable& table, Memory* scratch)
        : piece_(piece), table_(table), walls_(scratch), scratch_(scratch) {
        double area = 0;
        for (const Cap& cap : piece.solid.caps) {
            if (cap.kind != CapKind::hole) continue;
            const AreaMoments wall = moments_of({piece.solid.points, piece.solid.edges_of(cap)}, cap.plane.normal);
            if (!(wall.area > 0)) continue;
            walls_.push_back({wall.centroid(), widen(cap.plane.normal), wall.area});
            area += wall.area;
        }
        if (area > 0)
            hole_width_ = 4 * piece.lost / std::max(1 - piece.lost, 0.5F) * std::abs(piece.bulk.matter) / area;
    }

    double find() const {
        if (walls_.empty()) return 1;
        Symmetric facing;
        for (const HoleWall& wall : walls_) {
            facing = facing + outer(wall.normal) * wall.area;
        }
        // The walls of a channel face across its axis, and those of a shallow crater along it.
        const Vec3d channel_axis = greatest_direction(identity_times(trace(facing)) - facing);
        return std::min(neck_along(channel_axis), neck_along(greatest_direction(facing)));
    }

private:
    struct Row {
        Vec3d point;
        Vec3d normal;  ///< Of its plane.
    };

    bool is_in(const Row& row, const HoleWall& wall) const {
        return std::abs(dot(wall.center - row.point, row.normal)) <= hole_width_;
    }

    /// The area that the row's holes take from its plane. Each has a wall in front of that and a wall behind.
    double lost_in(const Row& row) const {
        double lost = 0;
        for (const HoleWall& wall : walls_) {
            if (is_in(row, wall)) lost += wall.area * std::abs(dot(wall.normal, row.normal)) / 2;
        }
        return lost;
    }

    Row best_row(Vec3d axis) const {
        const Vec3d any_normal = widen(perpendicular(narrow(axis)));
        const std::size_t step = 1 + (walls_.size() - 1) / max_tried_walls;
        Row best{walls_[0].center, any_normal};
        double most = -1;
        for (std::size_t i = 0; i < walls_.size(); i += step) {
            for (std::size_t j = i + step; j < walls_.size(); j += step) {
                const Row row{walls_[i].center, unit(cross(walls_[j].center - walls_[i].center, axis), any_normal)};
                const double lost = lost_in(row);
                if (lost > most) std::tie(best, most) = std::tie(row, lost);
            }
        }
        return best;
    }

    /// Through the middle of its holes, where the row went through their rims.
    Row centered(const Row& row, Vec3d axis) const {
        AreaMoments centers;
        for (const HoleWall& wall : walls_) {
            if (is_in(row, wall)) centers.add_point(wall.center, wall.area);
        }
        if (!(centers.area > 0)) return row;
        Symmetric spread;
        for (const HoleWall& wall : walls_) {
            if (is_in(row, wall)) spread = spread + outer(reject(wall.center - centers.centroid(), axis)) * wall.area;
        }
        return {centers.centroid(), unit(cross(greatest_direction(spread), axis), row.normal)};
    }

    double neck_along(Vec3d axis) const {
        const Row row = centered(centered(best_row(axis), axis), axis);
        const Plane plane = plane_through(narrow(row.point), narrow(row.normal));
        const double left =
            std::max(moments_of(CrossSection(piece_.solid, table_, plane, scratch_).outline(), plane.normal).area, 0.0);
        const double lost = lost_in(row);

        const auto height_of = [&](Vec3 point) { return distance(plane, point); };
        const auto [low, high] = std::ranges::minmax(piece_.solid.points, {}, height_of);
        const double mean_section =
            std::abs(piece_.bulk.matter) / std::max(height_of(high) - height_of(low), rounding_noise);
        return lost > 0 ? 1 - lost / std::max(left + lost, min_section_fraction * mean_section) : 1;
    }

    const Piece& piece_;
    ShellTable table_;
    Array<HoleWall> walls_;
    double hole_width_ = 0;  ///< Four times their volume over the area of their walls, which for a round one is exact.
    Memory* scratch_;
};

}  // namespace

double neck_of(const Piece& piece, const ShellTable& table, Memory* scratch) {
    return NeckFinder(piece, table, scratch).find();
}

}  // namespace sunder::detail
