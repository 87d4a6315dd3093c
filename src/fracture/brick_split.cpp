// A plane is chosen as for any other piece, and each brick goes to the side that its centre is on. The plane is first
// turned to go straight through the wall, and to be either level or at least as steep as a stair of bricks.
#include "fracture/brick_split.hpp"

#include "fracture/brickwork.hpp"
#include "fracture/cut_policy.hpp"
#include "geometry/cut.hpp"
#include "math/hash.hpp"
#include "piece/separate.hpp"

#include <algorithm>
#include <cmath>

namespace sunder::detail {
namespace {

/// A crack through more courses or cells than this would be slow, and its steps too small to see. It takes larger ones.
constexpr double max_crack_courses = 100;
constexpr double max_crack_cells = 200'000;

constexpr Index max_ranked_attempts = 2;
constexpr Index max_joint_attempts = 12;

double width_along(const Solid& solid, Vec3d direction) {
    const auto place_of = [&](Vec3 point) { return dot(widen(point), direction); };
    const auto [low, high] = std::ranges::minmax(solid.points, {}, place_of);
    return place_of(high) - place_of(low);
}

struct BrickCrack {
    Vec3d heading;
    Vec3d normal;
    Vec3d point;
};

double section_at(const Piece& piece, const Plane& plane, const ShellTable& table, Memory* scratch) {
    const Solid behind = clip_behind(piece.solid, table, {&plane, 1}, scratch);
    double area = 0;
    for (const Cap& cap : behind.caps) {
        if (cap.plane == plane) area += area_of(behind, cap);
    }
    return area;
}

/// A crack at the inside of a corner would shave the other wall with its teeth, so it moves half a brick away.
Vec3d clear_of_corner(const Piece& piece, const BrickCrack& crack, const Courses& courses, const ShellTable& table,
                      Memory* scratch) {
    const Vec3d step = crack.heading * (0.55 * courses.length);
    const auto section = [&](Vec3d point) {
        return section_at(piece, plane_through(narrow(point), narrow(crack.normal)), table, scratch);
    };
    const double ahead = section(crack.point + step);
    const double behind = section(crack.point - step);
    if (std::min(ahead, behind) == 0 || std::max(ahead, behind) < 2 * std::min(ahead, behind)) return crack.point;
    return ahead < behind ? crack.point + step : crack.point - step;
}

BrickCrack crack_near(const Plane& plane, const Piece& piece, const Courses& courses, const ShellTable& table,
                      Memory* scratch) {
    const Vec3d normal = widen(plane.normal);
    const Vec3 center = piece.cell.center();
    BrickCrack crack{find_heading(piece.solid, courses.up, &plane), courses.up,
                     widen(center) - normal * precise_distance(plane, center)};
    const Vec3d through = cross(crack.heading, courses.up);
    const double thickness = width_along(piece.solid, through);
    const bool is_massive = thickness > 2 * courses.length;
    const double rise = dot(normal, courses.up);
    if (std::abs(dot(normal, through)) >
        std::max(std::abs(dot(normal, crack.heading)), is_massive ? 0 : std::abs(rise))) {
        const double face = std::max(width_along(piece.solid, crack.heading), width_along(piece.solid, courses.up));
        if (is_massive) {
            crack.heading = through;
        } else if (thickness > 0.7 * face) {
            return {crack.heading, through, crack.point};
        }
    }

    const double run = dot(normal, crack.heading);
    const double stair = 2 * courses.height / courses.length;
    if (std::abs(run) < 0.75 * stair * std::abs(rise)) return crack;
    crack.normal =
        unit(crack.heading * std::copysign(std::max(std::abs(run), stair * std::abs(rise)), run) + courses.up * rise);
    if (is_massive) crack.point = clear_of_corner(piece, crack, courses, table, scratch);
    return crack;
}

/// Empty unless there are two.
Array<BrickGrid::Clump> halves_along(const BrickCrack& crack, const Piece& piece, Courses courses,
                                     const ShellTable& table, Memory* scratch) {
    const bool is_stepped = crack.normal != courses.up;
    if (std::abs(dot(crack.normal, cross(crack.heading, courses.up))) < 0.5) courses.depth = Aabb::far;
    for (;;) {
        const BrickGrid grid(piece.solid, courses, crack.heading);
        if (grid.cell_count() > max_crack_cells || (is_stepped && grid.course_count() > max_crack_courses)) {
            courses = {courses.origin, courses.up, 3 * courses.length, 3 * courses.height, 3 * courses.depth};
            continue;
        }
        Array<Index> labels(static_cast<Index>(grid.cell_count()), scratch);
        for (Index cell = 0; cell < labels.size(); ++cell) {
            labels[cell] = dot(widen(grid.brick_of(cell).center) - crack.point, crack.normal) > 0 ? 0 : 1;
        }
        Array<BrickGrid::Clump> halves = grid.divide(labels, table, scratch);
        if (halves.size() < 2) halves.clear();
        return halves;
    }
}

struct BrickDivision {
    Array<Component> components;
    Index penalty = no_index;
};

BrickDivision separate_halves(Array<BrickGrid::Clump> halves, const Piece& piece, Index max_children,
                              const CutContext& context, Memory* scratch) {
    constexpr Index held_cost = 100;
    const double crumb = std::min(0.2 * context.typical_matter, 0.15 * piece.bulk.matter);
    BrickDivision made{Array<Component>(scratch), halves.empty() ? no_index : 0};
    for (BrickGrid::Clump& half : halves) {
        const Index room = max_children - std::max(count_of(made.components), Index{1});
        Separation own = separate(std::move(half.solid), room, context, scratch);
        if (own.components.empty()) return {Array<Component>(scratch)};
        made.penalty += std::min(own.held_count, held_cost) * held_cost + count_of(own.components) - 1;
        for (Component& component : own.components) {
            made.penalty += component.bulk.matter < crumb ? 1 : 0;
            made.penalty += component.bulk.volume < 0 ? held_cost * held_cost : 0;
            made.components.push_back(std::move(component));
        }
    }
    return made;
}

/// About how much more than its matter a hull holds, only because it has teeth.
double room_between_teeth(const Piece& piece, const Courses& courses) {
    double area = 0;
    for (const Cap& cap : piece.solid.caps) {
        if (std::abs(dot(widen(cap.plane.normal), courses.up)) < 0.5) area += area_of(piece.solid, cap);
    }
    return 0.5 * courses.length * area;
}

}  // namespace

Array<Piece> split_at_joints(const Piece& piece, const SplitRequest& request, const CutContext& context,
                             Memory* scratch) {
    Array<Piece> children(context.memory);
    if (is_one_brick(piece, context.subject)) return children;
    const ShellTable table = context.subject.table();
    const Courses courses = courses_of(piece, context.subject);
    const bool is_concave = request.decomposer != nullptr && piece.waste > 0.02 * piece.bulk.matter;
    const Array<Plane> ranked =
        is_concave ? request.decomposer->rank_planes(piece, context, scratch) : Array<Plane>(scratch);

    BrickDivision best{Array<Component>(scratch)};
    // A large piece is slow to cut, so it gets few tries to avoid crumbs.
    const double cell_count = std::abs(piece.bulk.matter) / (courses.length * courses.height * courses.depth / 2);
    const double usual_attempts = std::max(1000 / (cell_count + count_of(piece.solid.points)), 3.0);
    for (Index attempt = 0; attempt < max_joint_attempts && best.penalty > 0; ++attempt) {
        if (attempt >= usual_attempts && !best.components.empty()) break;
        const bool takes_ranked = attempt < ranked.size() && attempt < max_ranked_attempts;
        const Plane plane =
            takes_ranked ? ranked[attempt] : choose_plane(piece, derive_seed(piece.seed, 500 + attempt), context);
        const BrickCrack crack = crack_near(plane, piece, courses, table, scratch);
        BrickDivision made = separate_halves(halves_along(crack, piece, courses, table, scratch), piece,
                                             request.max_children, context, scratch);
        if (made.penalty < best.penalty) best = std::move(made);
    }
    for (const Component& component : best.components) {
        Piece& child = children.emplace_back(make_piece(component, nullptr, false, context, scratch));
        // Steps cannot follow a moulding closely, so cuts are spent only on openings and corners.
        const double allowed = room_between_teeth(child, courses) + 0.2 * child.bulk.matter;
        child.waste = std::max(child.waste - allowed, 0.0);
    }
    return children;
}

}  // namespace sunder::detail
