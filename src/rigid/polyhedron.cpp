#include "rigid/polyhedron.hpp"

#include <algorithm>
#include <limits>
#include <span>
#include <tuple>

namespace sunder::rigid {
namespace {

/// Points within this share of the hull's outer radius of a face's plane are on it.
constexpr double face_flatness = 5e-5;

struct HullTriangle {
    std::array<std::uint32_t, 3> corners{};
    Vec3d area;  ///< Along the normal.
    bool is_covered = false;
};

struct FlatPoint {
    double u = 0;
    double v = 0;
    std::uint32_t index = 0;
};

/// Large triangles have the truest normals, so they come first.
std::vector<HullTriangle> triangles_by_area(std::span<const std::uint32_t> indices, std::span<const Vec3d> points) {
    std::vector<HullTriangle> triangles;
    for (std::size_t i = 0; i + 2 < indices.size(); i += 3) {
        const Vec3d first = points[indices[i]];
        const Vec3d area = cross(points[indices[i + 1]] - first, points[indices[i + 2]] - first);
        triangles.push_back({{indices[i], indices[i + 1], indices[i + 2]}, area});
    }
    std::stable_sort(triangles.begin(), triangles.end(), [](const HullTriangle& a, const HullTriangle& b) {
        return dot(a.area, a.area) > dot(b.area, b.area);
    });
    return triangles;
}

bool turns_left(const FlatPoint& a, const FlatPoint& b, const FlatPoint& c) {
    return (b.u - a.u) * (c.v - a.v) > (b.v - a.v) * (c.u - a.u);
}

/// Adds the chain that bounds the sorted points on their right, less its last point.
void add_chain(std::span<const FlatPoint> sorted, std::vector<std::uint32_t>& corners) {
    std::vector<FlatPoint> chain;
    for (const FlatPoint& point : sorted) {
        while (chain.size() >= 2 && !turns_left(chain[chain.size() - 2], chain.back(), point)) {
            chain.pop_back();
        }
        chain.push_back(point);
    }
    for (std::size_t i = 0; i + 1 < chain.size(); ++i) {
        corners.push_back(chain[i].index);
    }
}

/// The convex outline of the points that lie furthest along the normal. It may be a mere edge or corner.
Face face_toward(Vec3d normal, std::span<const Vec3d> points, double tolerance) {
    Face face{normal, std::numeric_limits<double>::lowest(), {}};
    for (const Vec3d point : points) {
        face.offset = std::max(face.offset, dot(normal, point));
    }
    const Vec3d u = unit_or_zero(cross(normal, std::abs(normal.x) < 0.9 ? Vec3d{1, 0, 0} : Vec3d{0, 1, 0}));
    const Vec3d v = cross(normal, u);
    std::vector<FlatPoint> flat;
    for (std::uint32_t i = 0; i < points.size(); ++i) {
        if (dot(normal, points[i]) >= face.offset - tolerance)
            flat.push_back({dot(u, points[i]), dot(v, points[i]), i});
    }
    std::sort(flat.begin(), flat.end(), [](const FlatPoint& a, const FlatPoint& b) {
        return std::tie(a.u, a.v, a.index) < std::tie(b.u, b.v, b.index);
    });
    add_chain(flat, face.corners);
    std::reverse(flat.begin(), flat.end());
    add_chain(flat, face.corners);
    return face;
}

std::vector<Face> whole_faces(std::span<const std::uint32_t> indices, std::span<const Vec3d> points, double tolerance) {
    std::vector<Face> faces;
    std::vector<HullTriangle> triangles = triangles_by_area(indices, points);
    for (const HullTriangle& triangle : triangles) {
        if (triangle.is_covered || length(triangle.area) == 0) continue;
        Face face = face_toward(unit_or_zero(triangle.area), points, tolerance);
        if (face.corners.size() < 3) continue;
        const auto is_on = [&](std::uint32_t i) { return dot(face.normal, points[i]) >= face.offset - tolerance; };
        for (HullTriangle& other : triangles) {
            if (other.is_covered || dot(other.area, face.normal) <= 0) continue;
            other.is_covered = std::all_of(other.corners.begin(), other.corners.end(), is_on);
        }
        faces.push_back(std::move(face));
    }
    return faces;
}

}  // namespace

double enclosed_volume(const Hull& hull) {
    double sum = 0;
    const Vec3d apex = widen(hull.points[0]);
    const auto corner = [&](std::size_t i) { return widen(hull.points[hull.indices[i]]) - apex; };
    for (std::size_t i = 0; i < hull.indices.size(); i += 3) {
        sum += dot(corner(i), cross(corner(i + 1), corner(i + 2)));
    }
    return sum / 6;
}

std::vector<Vec3d> points_of(const Hull& hull, const Matrix& frame_to_rest) {
    const Vec3d origin = widen(hull.origin) - column(frame_to_rest, 3);
    std::vector<Vec3d> points;
    points.reserve(hull.points.size());
    for (const Vec3 point : hull.points) {
        points.push_back(turned_back(frame_to_rest, origin + widen(point)));
    }
    return points;
}

Polyhedron polyhedron_of(const Hull& hull, const Matrix& frame_to_rest) {
    Polyhedron solid;
    solid.points = points_of(hull, frame_to_rest);
    for (const Vec3d point : solid.points) {
        solid.middle = solid.middle + point * (1.0 / static_cast<double>(hull.points.size()));
    }
    for (const Vec3d point : solid.points) {
        solid.outer_radius = std::max(solid.outer_radius, length(point - solid.middle));
    }
    solid.faces = whole_faces(hull.indices, solid.points, face_flatness * solid.outer_radius);
    solid.inner_radius = solid.outer_radius;
    for (const Face& face : solid.faces) {
        solid.inner_radius = std::min(solid.inner_radius, face.offset - dot(face.normal, solid.middle));
    }
    return solid;
}

}  // namespace sunder::rigid
