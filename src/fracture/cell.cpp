// The factory functions of the public `Cell` type.
#include <sunder/cell.hpp>

#include "math/aabb.hpp"
#include "math/affine.hpp"

namespace sunder {

Cell Cell::from_box(Vec3 center, Vec3 half_extents) {
    using detail::operator+;
    using detail::operator-;
    const auto corners = detail::corners_of({center - half_extents, center + half_extents});
    return from_points(corners);
}

Cell Cell::from_points(View<Vec3> points) {
    Cell cell;
    for (std::size_t i = 0; i < points.size(); ++i) {
        cell.points.push_back(points[i]);
    }
    return cell;
}

Cell Cell::from_mesh(View<Vec3> positions, IndexView indices, const Matrix& transform) {
    Cell cell = from_points(positions);
    const detail::Affine affine(transform);
    for (Vec3& point : cell.points) {
        point = detail::narrow(affine.point(point));
    }
    const std::size_t count = indices.empty() ? positions.size() : indices.size();
    for (std::size_t i = 0; i < count; ++i) {
        cell.indices.push_back(indices.empty() ? static_cast<std::uint32_t>(i) : indices[i]);
    }
    return cell;
}

}  // namespace sunder
