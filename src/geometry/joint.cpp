// For each pair of opposed triangles, one is clipped to the prism that stands on the other.
#include "geometry/joint.hpp"

#include "geometry/clipped_triangle.hpp"

namespace sunder::detail {
namespace {

constexpr float min_opposition = 0.95F;  ///< The cosine of 18 degrees.

std::array<Vec3, 3> corners_of(const Solid& solid, const Triangle& triangle) {
    return {solid.points[triangle.points[0]], solid.points[triangle.points[1]], solid.points[triangle.points[2]]};
}

}  // namespace

std::optional<Joint> find_joint(ContactShape& a, ContactShape& b, const ShellTable& table, float max_gap,
                                float max_sinking) {
    double area = 0;
    Vec3d moment;
    Vec3d normal_sum;
    AreaMoments face;
    a.search_skin(b.box().grown(max_gap), [&](const Triangle& own, const Aabb& box) {
        const Index shell = table.shell_of(own.source);
        const std::array<Vec3, 3> base = corners_of(a.solid(), own);
        const Vec3 normal = unit(area_vector(base[0], base[1], base[2]), Vec3{});
        if (table.shells[shell].sheet || normal == Vec3{}) return true;
        const Plane floor = plane_through(base[0], normal);

        Aabb prism = box;
        prism.add(Aabb{box.low + normal * max_gap, box.high + normal * max_gap});
        return b.search_skin(prism.grown(max_sinking), [&](const Triangle& other, const Aabb& /*box*/) {
            const std::array<Vec3, 3> corners = corners_of(b.solid(), other);
            const Vec3 facing = area_vector(corners[0], corners[1], corners[2]);
            if (dot(facing, normal) >= -min_opposition * length(facing)) return true;
            if (table.shell_of(other.source) == shell || table.of_source(other.source).sheet) return true;
            ClippedTriangle seen(corners);
            if (!seen.clip_to_prism(base, normal, -max_sinking, max_gap)) return true;
            const std::span<const Vec3> fan = seen.corners();
            for (std::size_t i = 2; i < fan.size(); ++i) {
                const double part = -dot(area_vector(fan[0], fan[i - 1], fan[i]), normal) / 2;
                const Vec3 middle = (fan[0] + fan[i - 1] + fan[i]) / 3;
                area += part;
                moment += widen(middle - normal * (distance(floor, middle) / 2)) * part;
                normal_sum += widen(normal) * part;
                face.add_triangle(widen(fan[0]), widen(fan[i - 1]), widen(fan[i]), part);
            }
            return true;
        });
    });
    // Faces that are only corner to corner, or edge to edge, make no joint.
    if (area <= double{max_gap} * max_gap / 4 || area == 0) return std::nullopt;
    return Joint{area, narrow(moment / area), narrow(unit(normal_sum)), face.spread()};
}

}  // namespace sunder::detail
