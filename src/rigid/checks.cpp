#include "rigid/checks.hpp"

#include "rigid/polyhedron.hpp"

#include <algorithm>
#include <string>

namespace sunder::rigid {
namespace {

bool is_number(float value) {
    return std::isfinite(value);
}

bool is_point(Vec3 v) {
    return is_number(v.x) && is_number(v.y) && is_number(v.z);
}

bool is_rigid(const Matrix& matrix) {
    constexpr double tolerance = 1e-3;
    const Vec3d x = column(matrix, 0);
    const Vec3d y = column(matrix, 1);
    const bool is_affine = matrix[3] == 0 && matrix[7] == 0 && matrix[11] == 0 && matrix[15] == 1;
    const bool has_unit_axes = std::abs(length(x) - 1) < tolerance && std::abs(length(y) - 1) < tolerance;
    const bool is_square = std::abs(dot(x, y)) < tolerance && length(cross(x, y) - column(matrix, 2)) < tolerance;
    return is_affine && has_unit_axes && is_square;
}

Status require(bool holds, const char* message) {
    if (holds) return {};
    return Error{ErrorCode::invalid_input, message};
}

Status check_hull(const Hull& hull) {
    const auto is_corner = [&](std::uint32_t index) { return index < hull.points.size(); };
    const bool has_points = is_point(hull.origin) && std::all_of(hull.points.begin(), hull.points.end(), is_point);
    const bool has_triangles = !hull.indices.empty() && hull.indices.size() % 3 == 0 &&
                               std::all_of(hull.indices.begin(), hull.indices.end(), is_corner);
    return require(has_points && has_triangles && enclosed_volume(hull) > 0,
                   "a hull must be outward triangles over finite points, and must not be flat");
}

}  // namespace

Status check_placement(const Matrix& rest_to_world) {
    return require(std::all_of(rest_to_world.begin(), rest_to_world.end(), is_number) && is_rigid(rest_to_world),
                   "a rest-to-world transform must be a rotation and a translation; scale or mirror the parts of the "
                   "bake instead");
}

Status check_throw(const Throw& thrown) {
    const bool has_numbers = is_number(thrown.radial_speed) && is_number(thrown.spin);
    const bool has_mass = is_number(thrown.reference_mass) && thrown.reference_mass >= 0;
    return require(is_point(thrown.velocity) && is_point(thrown.at) && has_numbers && has_mass,
                   "a throw's numbers must be finite, and its reference mass 0 or more");
}

Status check_throws(std::span<const Throw> throws, std::size_t outcome_count) {
    for (const Throw& thrown : throws) {
        if (Status status = check_throw(thrown); !status) return status;
    }
    return require(throws.empty() || throws.size() == outcome_count, "give one throw for each outcome, or none");
}

Status check_segment(Vec3 from, Vec3 to) {
    return require(is_point(from) && is_point(to), "a ray's ends must be finite");
}

Status check_mass(const MassProperties& mass) {
    const bool is_finite = is_number(mass.mass) && is_point(mass.center) &&
                           std::all_of(mass.inertia.begin(), mass.inertia.end(), is_number);
    return require(is_finite && mass.mass > 0 && mass.inertia[0] + mass.inertia[4] + mass.inertia[8] > 0,
                   "a rigid body's mass and inertia must be finite and above 0");
}

Status check_rigid_hull(const Hull& hull, const MassProperties& mass, const Matrix& rest_to_world) {
    if (Status status = check_hull(hull); !status) return status;
    if (Status status = check_mass(mass); !status) return status;
    return check_placement(rest_to_world);
}

Status check_option(const char* name, float value, int most) {
    if (value >= 0 && value <= static_cast<float>(most)) return {};
    return Error{ErrorCode::invalid_option, std::string(name) + " must be from 0 to " + std::to_string(most)};
}

}  // namespace sunder::rigid
