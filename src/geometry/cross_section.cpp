#include "geometry/cross_section.hpp"

#include "geometry/contact.hpp"
#include "geometry/cut.hpp"
#include "geometry/quickhull.hpp"
#include "math/kernels.hpp"

#include <optional>
#include "geometry/clipped_triangle.hpp"

namespace sunder::detail {

namespace {

/// Measures what a solid has against each of another's triangles.
class SkinProbe {
public:
    SkinProbe(const ShelledSolid& other, float gap, float noise, Memory* scratch)
        : other_(other),
          shape_(other.solid, bounds(other.solid.points), scratch),
          gap_(gap),
          noise_(noise),
          scratch_(scratch) {}

    /// The part of a triangle that is inside the solid, or that faces its skin across the gap.
    AreaMoments part_against(const std::array<Vec3, 3>& corners, Vec3 normal) {
        AreaMoments part = part_inside(corners, normal);
        add_facing_part(corners, normal, part);
        // Where shells overlap, a place counts twice.
        const double whole = length(area_vector(widen(corners[0]), widen(corners[1]), widen(corners[2]))) / 2;
        AreaMoments once;
        if (part.area > 0) once.add(part, std::min(whole / part.area, 1.0));
        return once;
    }

private:
    /// It takes the solid's section just in front of the triangle, which consecutive triangles often share.
    AreaMoments part_inside(const std::array<Vec3, 3>& corners, Vec3 normal) {
        constexpr std::array<Edge, 3> clockwise{{{0, 2}, {2, 1}, {1, 0}}};
        const auto is_in_plane = [&](Vec3 corner) { return std::abs(distance(plane_, corner)) <= rounding_noise; };
        if (!section_ || dot(normal, plane_.normal) < 0.9999F || !std::ranges::all_of(corners, is_in_plane)) {
            plane_ = plane_through(corners[0], normal);
            section_.emplace(other_.solid, other_.table, Plane{normal, plane_.offset + noise_}, scratch_);
        }
        if (section_->outline().edges.empty()) return {};
        const Vec3 step = normal * noise_;
        const std::array lifted{corners[0] + step, corners[1] + step, corners[2] + step};
        return find_overlap_moments(section_->outline(), {lifted, clockwise}, normal, box_of(lifted), scratch_);
    }

    void add_facing_part(const std::array<Vec3, 3>& corners, Vec3 normal, AreaMoments& part) {
        const Plane floor = plane_through(corners[0], normal);
        const auto flattened = [&](Vec3 point) { return widen(point - normal * distance(floor, point)); };
        shape_.search_skin(box_of(corners).grown(gap_ + noise_), [&](const Triangle& triangle, const Aabb& /*box*/) {
            const auto [a, b, c] = triangle.points;
            const std::span<const Vec3> points = other_.solid.points;
            if (other_.table.of_source(triangle.source).sheet) return true;
            if (dot(area_vector(points[a], points[b], points[c]), normal) >= 0) return true;
            ClippedTriangle seen({points[a], points[b], points[c]});
            if (!seen.clip_to_prism(corners, normal, noise_, noise_ + gap_)) return true;

            const std::span<const Vec3> fan = seen.corners();
            for (std::size_t i = 2; i < fan.size(); ++i) {
                const double area = -dot(area_vector(fan[0], fan[i - 1], fan[i]), normal) / 2;
                part.add_triangle(flattened(fan[0]), flattened(fan[i - 1]), flattened(fan[i]), area);
            }
            return true;
        });
    }

    ShelledSolid other_;
    ContactShape shape_;
    float gap_;
    float noise_;
    Memory* scratch_;
    Plane plane_;
    std::optional<CrossSection> section_;
};

HoldingFace find_edge_against(const ShelledSolid& own, const Solid& other, float tolerance, Memory* scratch) {
    float thickness = 0;
    for_each_skin_triangle(own.solid, [&](const IndexTriple& /*points*/, Index source) {
        if (own.table.of_source(source).sheet) thickness = std::max(thickness, own.table.of_source(source).thickness);
    });
    if (thickness == 0) return {};
    ContactShape first(own.solid, bounds(own.solid.points), scratch);
    ContactShape second(other, bounds(other.points), scratch);
    const Array<Vec3> points = find_touching_points(first, second, tolerance, scratch);
    if (points.empty()) return {};

    const Spread spread = find_spread(points);
    const Vec3 middle = bounds(points).center();
    const Vec3 half = spread.axes[0] * (std::max(spread.extents[0], thickness) / 2);
    const Vec3 outward = unit(reject(middle - first.box().center(), spread.axes[0]), spread.axes[1]);
    AreaMoments strip;
    strip.add_strip(widen(middle - half), widen(middle + half), widen(cross(spread.axes[0], outward) * thickness));
    HoldingFace edge;
    edge.add(strip, outward);
    return edge;
}

/// Adds the solid's caps and seams that lie in each of the planes, times a sign, to that plane's moments.
void add_faces_in(const Solid& solid, const ShellTable& table, const std::array<Plane, 6>& planes, double sign,
                  std::array<AreaMoments, 6>& sums) {
    for (std::size_t i = 0; i < planes.size(); ++i) {
        const Vec3 normal = planes[i].normal;
        AreaMoments own;
        for (const Cap& cap : solid.caps) {
            if (cap.plane == planes[i]) own.add(moments_of({solid.points, solid.edges_of(cap)}, normal));
        }
        for (const Seam& seam : solid.seams) {
            if (seam.plane != planes[i]) continue;
            const Vec3 from = solid.points[seam.edge.from];
            const Vec3 to = solid.points[seam.edge.to];
            own.add_strip(widen(from), widen(to),
                          widen(unit(cross(to - from, normal)) * table.of_source(seam.source).thickness));
        }
        sums[i].add(own, sign);
    }
}

}  // namespace

CrossSection::CrossSection(const Solid& solid, const ShellTable& table, const Plane& plane, Memory* scratch)
    : points_(scratch), edges_(scratch) {
    Array<double> heights(scratch);
    heights.reserve(solid.points.size());
    for (const Vec3 point : solid.points) {
        heights.push_back(precise_distance(plane, point));
    }
    const auto crossing = [&](Index below, Index above) {
        const double fraction = heights[below] / (heights[below] - heights[above]);
        return narrow(lerp(widen(solid.points[below]), widen(solid.points[above]), fraction));
    };

    // Each triangle that the plane crosses gives an edge, from where its own outline goes down to where it comes up.
    for_each_signed_triangle(solid, table, [&](const IndexTriple& corners, Index shell) {
        const auto above_count = std::ranges::count_if(corners, [&](Index point) { return heights[point] > 0; });
        if (above_count == 0 || above_count == 3 || table.shells[shell].sheet) return;
        const Index first = count_of(points_);
        points_.resize(first + 2);
        edges_.push_back({first, first + 1});
        for (std::size_t i = 0; i < 3; ++i) {
            const Index from = corners[i];
            const Index to = corners[(i + 1) % 3];
            if (heights[from] > 0 && heights[to] <= 0) points_[first] = crossing(to, from);
            if (heights[from] <= 0 && heights[to] > 0) points_[first + 1] = crossing(from, to);
        }
    });
}

void HoldingFace::add(const AreaMoments& face, Vec3 normal) {
    if (!(face.area > 0)) return;
    moments.add(face);
    normal_sum += widen(normal) * face.area;
    if (face.area <= main_area) return;
    main_area = face.area;
    main_normal = widen(normal);
}

HoldingFace find_section_by_boxes(const Solid& solid, const ShellTable& table, std::span<const Aabb> boxes,
                                  Memory* scratch) {
    constexpr float margin = 8 * rounding_noise;
    HoldingFace face;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        const std::array sides = planes_of(boxes[i]);
        const Solid inside = clip_behind(solid, table, sides, scratch);
        std::array<AreaMoments, 6> sections;
        add_faces_in(inside, table, sides, 1, sections);

        // What lies in another box is no surface. Of two sides in one plane, the first counts.
        for (std::size_t other = 0; other < boxes.size() && !inside.empty(); ++other) {
            if (other == i) continue;
            const std::array other_sides = planes_of(boxes[other].grown(other < i ? margin : -margin));
            add_faces_in(clip_behind(inside, table, other_sides, scratch), table, sides, -1, sections);
        }
        for (std::size_t side = 0; side < sides.size(); ++side) {
            face.add(sections[side], -sides[side].normal);
        }
    }
    return face;
}

HoldingFace find_skin_against(const ShelledSolid& own, const ShelledSolid& other, float gap, float noise,
                              Memory* scratch) {
    // Each section looks at every face, so a detailed solid is first clipped to what is near.
    constexpr std::size_t many_points = 256;
    const Aabb shared = intersection(bounds(own.solid.points).grown(gap + 4 * noise),
                                     bounds(other.solid.points).grown(gap + 4 * noise));
    const Solid clipped = other.solid.points.size() > many_points
                              ? clip_behind(other.solid, other.table, planes_of(shared), scratch)
                              : Solid(other.solid, scratch);
    if (clipped.empty()) return {};

    HoldingFace skin;
    SkinProbe probe({clipped, other.table}, gap, noise, scratch);
    for_each_skin_triangle(own.solid, [&](const IndexTriple& points, Index source) {
        const std::array corners{own.solid.points[points[0]], own.solid.points[points[1]], own.solid.points[points[2]]};
        const Shell& shell = own.table.of_source(source);
        if (!box_of(corners).overlaps(shared) || (shell.sheet && shell.thickness == 0)) return;
        const Vec3 normal = narrow(unit(area_vector(widen(corners[0]), widen(corners[1]), widen(corners[2])), Vec3d{}));
        if (normal != Vec3{}) skin.add(probe.part_against(corners, normal), normal);
    });

    // Faces that only meet along a line still overlap by a sliver as wide as the rounding.
    if (skin.moments.area > noise * shared.diagonal()) return skin;
    return find_edge_against(own, other.solid, gap + noise, scratch);
}

}  // namespace sunder::detail
