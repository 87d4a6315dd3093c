#include "geometry/contact.hpp"

#include "geometry/measure.hpp"
#include "geometry/quickhull.hpp"
#include "geometry/ray.hpp"

namespace sunder::detail {
namespace {

using Corners = std::array<Vec3, 3>;

Corners corners_of(const Solid& solid, const IndexTriple& points) {
    return {solid.points[points[0]], solid.points[points[1]], solid.points[points[2]]};
}

/// The skin triangles of a solid that reach into a region.
struct NearSkin {
    NearSkin(ContactShape& shape, const Box& region, Memory* scratch) : triangles(scratch), boxes(scratch) {
        Array<Triangle> found(scratch);
        shape.find_skin(region, found);
        for (const Triangle& triangle : found) {
            triangles.push_back(corners_of(shape.solid(), triangle.points));
            boxes.push_back(box_of(triangles.back()));
            bounds.add(boxes.back());
        }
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
void find_meetings(ContactShape& a, ContactShape& b, float reach, bool wants_all, Array<Vec3>& meetings,
                   Memory* scratch) {
    const NearSkin skin_a(a, b.box().grown(reach), scratch);
    if (skin_a.triangles.empty()) return;
    const NearSkin skin_b(b, skin_a.bounds.grown(reach), scratch);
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

bool encloses(ContactShape& shape, const ShellTable& table, Vec3 point, Memory* scratch) {
    if (!shape.box().holds(point)) return false;
    Array<Triangle> above(scratch);
    shape.find_skin({point, {point.x, point.y, Box::far}}, above);
    int winding = 0;
    const auto count = [&](const IndexTriple& corners, Index shell) {
        if (!table.shells[shell].sheet) winding += crossing_above(shape.solid().points, corners, point);
    };
    for (const Triangle& triangle : above) {
        count(triangle.points, table.shell_of_source[triangle.source]);
    }
    for_each_cap_fan(shape.solid(), count);
    return winding != 0;
}

/// Where skins do not meet, each stretch of one is wholly in or out of the other solid, so a few samples tell.
bool lies_inside(ContactShape& inner, ContactShape& outer, const ShellTable& table, Memory* scratch) {
    const Solid& solid = inner.solid();
    const auto is_enclosed = [&](Vec3 point) { return encloses(outer, table, point, scratch); };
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

ContactShape::ContactShape(const Solid& solid, const Box& box, Memory* scratch)
    : solid_(&solid), box_(box), scratch_(scratch), skin_(scratch) {}

void ContactShape::find_skin(const Box& region, Array<Triangle>& found) {
    constexpr Index searches_worth_an_index = 24;
    if (++search_count_ == searches_worth_an_index) {
        Array<Box> boxes(scratch_);
        for_each_skin_triangle(*solid_, [&](const IndexTriple& points, Index source) {
            skin_.push_back({points, source});
            boxes.push_back(box_of(corners_of(*solid_, points)));
        });
        tree_.emplace(boxes, scratch_);
    }
    if (tree_) return tree_->for_each_overlap(region, [&](Index triangle) { found.push_back(skin_[triangle]); });
    for_each_skin_triangle(*solid_, [&](const IndexTriple& points, Index source) {
        if (box_of(corners_of(*solid_, points)).overlaps(region)) found.push_back({points, source});
    });
}

bool in_contact(ContactShape& a, ContactShape& b, const ShellTable& table, float reach, Memory* scratch) {
    Array<Vec3> meetings(scratch);
    find_meetings(a, b, reach, false, meetings, scratch);
    return !meetings.empty() || lies_inside(a, b, table, scratch) || lies_inside(b, a, table, scratch);
}

std::optional<Contact> find_contact(ContactShape& a, ContactShape& b, const ShellTable& table, float reach,
                                    Memory* scratch) {
    Array<Vec3> meetings(scratch);
    find_meetings(a, b, reach, true, meetings, scratch);
    if (meetings.empty() && lies_inside(a, b, table, scratch)) append(meetings, a.solid().points);
    if (meetings.empty() && lies_inside(b, a, table, scratch)) append(meetings, b.solid().points);
    if (meetings.empty()) return std::nullopt;

    // The spread's first axis is a diagonal, so half the product is the area of a square contact.
    const Spread spread = find_spread(meetings);
    return Contact{mean_of(meetings), std::max(spread.extents[0], reach) * std::max(spread.extents[1], reach) / 2};
}

}  // namespace sunder::detail
