#include "body/query/hit_source.hpp"

#include "math/portable.hpp"

#include <algorithm>
#include <array>

namespace sunder::detail {
namespace {

/// A point's barycentric coordinates in a source triangle, from what the solid has left of that. They are interpolated
/// in whichever of those faces the point is deepest in.
Vec3 find_barycentric(const Solid& solid, Index source, Vec3 point) {
    Vec3 found{1, 0, 0};
    double deepest = -Aabb::far;
    const auto offer = [&](const Corner& first, const Corner& second, const Corner& third) {
        const Vec3d a = widen(solid.points[first.point]);
        const Vec3d b = widen(solid.points[second.point]);
        const Vec3d c = widen(solid.points[third.point]);
        const Vec3d normal = area_vector(a, b, c);
        if (length_squared(normal) == 0) return;
        const double u = dot(area_vector(widen(point), b, c), normal) / length_squared(normal);
        const double v = dot(area_vector(widen(point), c, a), normal) / length_squared(normal);
        const double depth = std::min({u, v, 1 - u - v});
        if (depth <= deepest) return;
        deepest = depth;
        const Vec3d mixed =
            widen(first.barycentric) * u + widen(second.barycentric) * v + widen(third.barycentric) * (1 - u - v);
        found = min(max(saturated(mixed), Vec3{}), Vec3{1, 1, 1});
    };
    for (const Triangle& triangle : solid.triangles) {
        if (triangle.source != source) continue;
        const std::array corners = with_barycentrics(triangle);
        offer(corners[0], corners[1], corners[2]);
    }
    for (const Polygon& polygon : solid.polygons) {
        const std::span<const Corner> corners = solid.corners_of(polygon);
        for (Index i = 2; i < polygon.count && polygon.source == source; ++i) {
            offer(corners[0], corners[i - 1], corners[i]);
        }
    }
    return found;
}

}  // namespace

void describe_source(const BodyData& body, Index fragment, Index shell, Index source, Hit& hit) {
    const Subject& subject = body.subject_of(fragment);
    hit.material = subject.material_of_shell(shell);
    hit.source = {.part = subject.shells[shell].part, .tag = subject.part_of_shell(shell).tag};
    if (source == no_index || subject.is_patch(source)) return;

    const SourceTriangle& triangle = subject.source.triangles[source];
    const SourcePart& part = subject.source.parts[triangle.part];
    const Solid& solid = body.fragments.piece(fragment).solid;
    const auto [first, second, third] = find_barycentric(solid, source, subject.space.to_work(widen(hit.point)));
    const Vec3 weights = triangle.reversed ? Vec3{first, third, second} : Vec3{first, second, third};
    hit.source = {triangle.part, source - part.first_triangle, weights, part.tag};
    if (part.uv_set_count == 0) return;
    const auto uv_of = [&](std::size_t corner) {
        return subject.source.uvs[std::size_t{triangle.vertices[corner]} * subject.source.uv_set_count];
    };
    hit.uv = {uv_of(0).x * first + uv_of(1).x * second + uv_of(2).x * third,
              uv_of(0).y * first + uv_of(1).y * second + uv_of(2).y * third};
}

}  // namespace sunder::detail
