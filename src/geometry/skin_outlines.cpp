#include "geometry/skin_outlines.hpp"

#include "geometry/outline.hpp"

namespace sunder::detail {

SkinOutlines::SkinOutlines(const Solid& whole, const ShellTable& table, std::span<const std::uint32_t> outcodes,
                           Memory* scratch)
    : scratch_(scratch),
      solid_(whole, scratch),
      first_outline_(count_of(whole.caps)),
      faces_(scratch),
      face_of_source_(16, scratch) {
    const auto is_near = [&](const Triangle& triangle) {
        const auto [a, b, c] = triangle.points;
        return (outcodes[a] & outcodes[b] & outcodes[c]) == 0;
    };
    for (const Triangle& triangle : whole.triangles) {
        if (!is_near(triangle)) continue;
        add_to_face(with_barycentrics(triangle), triangle.source);
    }
    std::erase_if(solid_.triangles, is_near);

    solid_.polygons.clear();
    for (const Polygon& polygon : whole.polygons) {
        std::uint32_t common = ~std::uint32_t{0};
        for (const Corner& corner : whole.corners_of(polygon)) {
            common &= outcodes[corner.point];
        }
        common == 0 ? add_to_face(whole.corners_of(polygon), polygon.source) : solid_.polygons.push_back(polygon);
    }

    for (Face& face : faces_) {
        if (face.edges.size() > 3) cancel_opposed(face.edges);
        const Plane plane = plane_through(whole.points[face.corners[0].point], narrow(unit(face.normal)));
        solid_.caps.push_back({plane, table.shell_of(face.source), count_of(solid_.cap_edges), count_of(face.edges)});
        append(solid_.cap_edges, face.edges);
    }
}

void SkinOutlines::add_to_face(std::span<const Corner> corners, Index source) {
    Index& place = face_of_source_.at(source, 0);
    if (place == no_index) {
        place = count_of(faces_);
        faces_.push_back({source, PlainArray<Corner>(scratch_), Array<Edge>(scratch_), {}});
    }
    Face& face = faces_[place];
    const Vec3d first = widen(solid_.points[corners[0].point]);
    Index from = corners.back().point;
    for (const Corner& corner : corners) {
        face.corners.push_back(corner);
        face.edges.push_back({from, corner.point});
        face.normal += area_vector(first, widen(solid_.points[from]), widen(solid_.points[corner.point]));
        from = corner.point;
    }
}

}  // namespace sunder::detail
