#include "geometry/contact.hpp"

#include "geometry/box_tree.hpp"
#include "geometry/measure.hpp"
#include "geometry/quickhull.hpp"
#include "geometry/ray.hpp"

namespace sunder::detail {
namespace {

using Corners = std::array<Vec3, 3>;

/// The skin triangles of a solid that reach into a region.
struct NearSkin {
    NearSkin(const Solid& solid, const Box& region, Memory* scratch) : triangles(scratch), boxes(scratch) {
        for_each_skin_triangle(solid, [&](const IndexTriple& points, Index /*source*/) {
            const Corners corners{solid.points[points[0]], solid.points[points[1]], solid.points[points[2]]};
            const Box box{min(min(corners[0], corners[1]), corners[2]), max(max(corners[0], corners[1]), corners[2])};
            if (!box.overlaps(region)) return;
            triangles.push_back(corners);
            boxes.push_back(box);
            bounds.add(box);
        });
    }

    Array<Corners> triangles;
    Array<Box> boxes;
    Box bounds;
};

/// The stretch of a segment that lies within `reach` of a triangle's plane and of its three sides.
class NearTriangle {
public:
    NearTriangle(const Corners& corners, float reach) : corners_(corners), reach_(reach) {
        normal_ = unit(area_vector(corners[0], corners[1], corners[2]), Vec3{});
    }

    /// Calls `found(point)` with both ends of each such stretch of `other`'s edges.
    template <class Found>
    void meet_edges(const Corners& other, Found found) const {
        if (normal_ == Vec3{}) return;
        for (std::size_t i = 0; i < 3; ++i) {
            Vec3 from = other[i];
            Vec3 to = other[(i + 1) % 3];
            if (!shorten(from, to, corners_[0], normal_) || !shorten(from, to, corners_[0], -normal_)) continue;
            bool near = true;
            for (std::size_t side = 0; side < 3 && near; ++side) {
                const Vec3 along = unit(corners_[(side + 1) % 3] - corners_[side]);
                const Vec3 before = unit(corners_[side] - corners_[(side + 2) % 3]);
                // The second wall blunts the corner, where the sides of a sliver would otherwise meet far away.
                near = shorten(from, to, corners_[side], cross(along, normal_)) &&
                       shorten(from, to, corners_[side], unit(before - along, Vec3{}));
            }
            if (near) found(from, to);
        }
    }

private:
    /// Keeps what is less than `reach_` past `point` along `outward`. False if nothing is.
    bool shorten(Vec3& from, Vec3& to, Vec3 point, Vec3 outward) const {
        const float from_height = dot(from - point, outward) - reach_;
        const float to_height = dot(to - point, outward) - reach_;
        if (from_height > 0 && to_height > 0) return false;
        if (from_height > 0 || to_height > 0) {
            (from_height > 0 ? from : to) = lerp(from, to, from_height / (from_height - to_height));
        }
        return true;
    }

    const Corners& corners_;
    float reach_;
    Vec3 normal_;
};

/// Gathers points where the skins meet: all of them, or only the first few.
void find_meetings(const BoundedSolid& a, const BoundedSolid& b, float reach, bool wants_all, Array<Vec3>& meetings,
                   Memory* scratch) {
    const NearSkin skin_a(a.solid, b.box.grown(reach), scratch);
    if (skin_a.triangles.empty()) return;
    const NearSkin skin_b(b.solid, skin_a.bounds.grown(reach), scratch);
    const bool a_is_smaller = skin_a.triangles.size() < skin_b.triangles.size();
    const NearSkin& few = a_is_smaller ? skin_a : skin_b;
    const NearSkin& many = a_is_smaller ? skin_b : skin_a;

    const auto found = [&](Vec3 from, Vec3 to) {
        meetings.push_back(from);
        meetings.push_back(to);
    };
    const auto goes_on = [&] { return wants_all || meetings.empty(); };
    const BoxTree tree(few.boxes, scratch);
    for (std::size_t i = 0; i < many.triangles.size() && goes_on(); ++i) {
        const Box query = many.boxes[i].grown(reach);
        tree.search([&](const Box& box) { return box.overlaps(query); },
                    [&](Index j) {
                        NearTriangle(many.triangles[i], reach).meet_edges(few.triangles[j], found);
                        NearTriangle(few.triangles[j], reach).meet_edges(many.triangles[i], found);
                        return goes_on();
                    });
    }
}

/// Where skins do not meet, each stretch of one is wholly in or out of the other solid, so a few samples tell.
bool lies_inside(const BoundedSolid& inner, const BoundedSolid& outer, const ShellTable& table) {
    const Solid& solid = inner.solid;
    const auto is_enclosed = [&](Vec3 point) { return outer.box.holds(point) && encloses(outer.solid, table, point); };
    const std::size_t face_count = solid.triangles.size() + solid.polygons.size();
    if (face_count == 0) return is_enclosed(mean_of(solid.points));

    const std::size_t sample_count = std::min<std::size_t>(face_count, 3);
    for (std::size_t sample = 0; sample < sample_count; ++sample) {
        const std::size_t face = sample * face_count / sample_count;
        IndexTriple corners{};
        if (face < solid.triangles.size()) {
            corners = solid.triangles[face].points;
        } else {
            const auto polygon = solid.corners_of(solid.polygons[face - solid.triangles.size()]);
            corners = {polygon[0].point, polygon[1].point, polygon[2].point};
        }
        const Vec3 middle = (solid.points[corners[0]] + solid.points[corners[1]] + solid.points[corners[2]]) / 3;
        if (is_enclosed(middle)) return true;
    }
    return false;
}

}  // namespace

bool in_contact(const BoundedSolid& a, const BoundedSolid& b, const ShellTable& table, float reach, Memory* scratch) {
    Array<Vec3> meetings(scratch);
    find_meetings(a, b, reach, false, meetings, scratch);
    return !meetings.empty() || lies_inside(a, b, table) || lies_inside(b, a, table);
}

std::optional<Contact> find_contact(const BoundedSolid& a, const BoundedSolid& b, const ShellTable& table, float reach,
                                    Memory* scratch) {
    Array<Vec3> meetings(scratch);
    find_meetings(a, b, reach, true, meetings, scratch);
    if (meetings.empty() && lies_inside(a, b, table)) append(meetings, a.solid.points);
    if (meetings.empty() && lies_inside(b, a, table)) append(meetings, b.solid.points);
    if (meetings.empty()) return std::nullopt;

    // The spread's first axis is a diagonal, so half the product is the area of a square contact.
    const Spread spread = find_spread(meetings);
    return Contact{mean_of(meetings), std::max(spread.extents[0], reach) * std::max(spread.extents[1], reach) / 2};
}

}  // namespace sunder::detail
