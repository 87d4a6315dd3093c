#include "fracture/supplied_cells.hpp"

#include "geometry/convex_cell.hpp"
#include "math/kernels.hpp"
#include "subject/validate.hpp"

#include <algorithm>
#include <utility>

namespace sunder::detail {
namespace {

/// Whether the middle of some triangle lies well under the hull's surface.
bool is_concave(std::span<const Vec3> points, std::span<const Index> indices, const Solid& cell, Memory* scratch) {
    const Array<Plane> planes = planes_of_cell(cell, scratch);
    const float tolerance = 0.002F * bounds(cell.points).diagonal();
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const Vec3 middle = (points[indices[i]] + points[indices[i + 1]] + points[indices[i + 2]]) / 3;
        if (max_signed_distance({&middle, 1}, planes, scratch) < -tolerance) return true;
    }
    return false;
}

Result<Solid> make_supplied_cell(const Cell& cell, const WorkSpace& space, Memory* scratch) {
    const auto refuse = [](const char* cause) { return Error{ErrorCode::invalid_input, cause}; };
    const auto names_a_point = [&](Index index) { return index < cell.points.size(); };
    if (cell.indices.size() % 3 != 0 || !std::all_of(cell.indices.begin(), cell.indices.end(), names_a_point)) {
        return refuse("has indices that are out of range or do not make whole triangles");
    }
    Array<Vec3> points(scratch);
    for (const Vec3 point : cell.points) {
        if (!is_finite(point)) return refuse("has a point that is not finite");
        if (length(widen(point) - space.center) > 1000 * space.scale)
            return refuse("lies far outside the subject; check its scale");
        points.push_back(space.to_work(widen(point)));
    }
    Solid made = points.empty() ? Solid(scratch) : make_cell(points, space.flatness() / 2, scratch);
    if (made.empty()) return refuse("is flat; a cell must enclose a volume");
    if (is_concave(points, cell.indices, made, scratch)) return refuse("is concave; split it into convex parts");
    return made;
}

}  // namespace

Result<Array<Solid>> make_supplied_cells(std::span<const Cell> cells, const WorkSpace& space, Memory* scratch) {
    Array<Solid> made(scratch);
    for (const Cell& cell : cells) {
        Result<Solid> one = make_supplied_cell(cell, space, scratch);
        if (!one) return Error{one.error().code, describe("cell", made.size(), cell.name) + " " + one.error().message};
        made.push_back(std::move(*one));
    }
    return made;
}

}  // namespace sunder::detail
