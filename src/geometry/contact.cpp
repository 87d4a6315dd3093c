// For each pair of nearby skin triangles, the edges of one are clipped to a thin slab around the other. Whatever
// survives is a contact. If nothing does, winding numbers tell whether one solid lies inside the other.
#include "geometry/contact.hpp"

#include "geometry/bvh.hpp"
#include "geometry/measure.hpp"
#include "geometry/quickhull.hpp"
#include "geometry/ray.hpp"
#include "math/wide_vec.hpp"

#include <algorithm>
#include <cassert>

namespace sunder::detail {
namespace {

/// A triangle inflated by `tolerance`: the slab that is within that distance of its plane and of its three sides.
class InflatedTriangle {
public:
    InflatedTriangle(const Solid& solid, const Triangle& triangle, float tolerance)
        : corners_{wide(solid.points[triangle.points[0]]), wide(solid.points[triangle.points[1]]),
                   wide(solid.points[triangle.points[2]])},
          area_(area_vector(corners_[0], corners_[1], corners_[2])),
          tolerance_(tolerance) {}

    /// Whether `other` is too far to one side of this one's plane for either to be near the other.
    bool is_clear_of(const InflatedTriangle& other) const {
        const auto height = [&](std::size_t i) { return dot(other.corners_[i] - corners_[0], area_); };
        const std::array heights{height(0), height(1), height(2)};
        const float gap =
            std::max(std::min({heights[0], heights[1], heights[2]}), -std::max({heights[0], heights[1], heights[2]}));
        return gap > 2 * tolerance_ * length(area_);
    }

    /// Clips each edge of `other` to this slab, and appends both ends of what is left.
    void clip_edges(const InflatedTriangle& other, Array<Vec3>& contacts) {
        const WideVec normal = unit(area_, WideVec{});
        if (length_squared(normal) == 0) return;
        for (std::size_t i = 0; i < 3; ++i) {
            Segment segment{other.corners_[i], other.corners_[(i + 1) % 3]};
            bool near =
                clip_segment(segment, corners_[0], normal) && clip_segment(segment, corners_[0], normal * -1.0F);
            if (near && !has_side_normals_) find_side_normals(normal);
            for (std::size_t wall = 0; near && wall < side_normals_.size(); ++wall) {
                near = clip_segment(segment, corners_[wall % 3], side_normals_[wall]);
            }
            if (!near) continue;
            contacts.push_back(plain(segment.from));
            contacts.push_back(plain(segment.to));
        }
    }

private:
    struct Segment {
        WideVec from;
        WideVec to;
    };

    /// The first three normals are those of the sides. The last three bevel the corners, where the inflated sides of a
    /// sliver would otherwise meet far away.
    void find_side_normals(WideVec normal) {
        std::array<WideVec, 3> along;
        for (std::size_t side = 0; side < 3; ++side) {
            along[side] = unit(corners_[(side + 1) % 3] - corners_[side], WideVec{});
        }
        for (std::size_t side = 0; side < 3; ++side) {
            side_normals_[side] = cross(along[side], normal);
            side_normals_[3 + side] = unit(along[(side + 2) % 3] - along[side], WideVec{});
        }
        has_side_normals_ = true;
    }

    /// Keeps the part of the segment that is at most `tolerance_` beyond `point` along `outward`. False if none is.
    bool clip_segment(Segment& segment, WideVec point, WideVec outward) const {
        const float from_height = dot(segment.from - point, outward) - tolerance_;
        const float to_height = dot(segment.to - point, outward) - tolerance_;
        if (std::min(from_height, to_height) > 0) return false;
        if (std::max(from_height, to_height) > 0) {
            const WideVec crossing = lerp(segment.from, segment.to, from_height / (from_height - to_height));
            (from_height > 0 ? segment.from : segment.to) = crossing;
        }
        return true;
    }

    std::array<WideVec, 3> corners_;
    WideVec area_;
    std::array<WideVec, 6> side_normals_;
    bool has_side_normals_ = false;
    float tolerance_;
};

/// Gathers the points where the two skins touch. Unless `wants_all`, it stops as soon as it has any.
void find_contact_points(ContactShape& a, ContactShape& b, float tolerance, bool wants_all, Array<Vec3>& contacts) {
    const bool a_is_smaller = a.solid().points.size() < b.solid().points.size();
    ContactShape& smaller = a_is_smaller ? a : b;
    ContactShape& larger = a_is_smaller ? b : a;
    smaller.search_skin(larger.box().grown(tolerance), [&](const Triangle& own, const Aabb& box) {
        InflatedTriangle first(smaller.solid(), own, tolerance);
        return larger.search_skin(box.grown(tolerance), [&](const Triangle& other, const Aabb& /*box*/) {
            InflatedTriangle second(larger.solid(), other, tolerance);
            if (first.is_clear_of(second) || second.is_clear_of(first)) return true;
            first.clip_edges(second, contacts);
            if (wants_all || contacts.empty()) second.clip_edges(first, contacts);
            return wants_all || contacts.empty();
        });
    });
}

bool encloses(ContactShape& shape, const ShellTable& table, Vec3 point) {
    if (!shape.box().contains(point)) return false;
    int winding = 0;
    const auto count = [&](const IndexTriple& corners, Index shell) {
        if (!table.shells[shell].sheet) winding += crossing_above(shape.solid().points, corners, point);
    };
    shape.search_skin({point, {point.x, point.y, Aabb::far}}, [&](const Triangle& triangle, const Aabb& /*box*/) {
        count(triangle.points, table.shell_of(triangle.source));
        return true;
    });
    for_each_cap_fan(shape.solid(), count);
    return winding != 0;
}

/// If the skins do not touch, a connected skin is wholly inside or wholly outside the other solid, so a few samples
/// decide.
bool lies_inside(ContactShape& inner, ContactShape& outer, const ShellTable& table) {
    const Solid& solid = inner.solid();
    const auto is_enclosed = [&](Vec3 point) { return encloses(outer, table, point); };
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

ContactShape::ContactShape(const Solid& solid, const Aabb& box, Memory* scratch)
    : solid_(&solid), box_(box), scratch_(scratch), skin_(scratch), boxes_(scratch) {}

void ContactShape::prepare_index() {
    // An `AabbList` is slow if the faces are in no spatial order. Sorting them costs about this many node visits for
    // each face, so it is done only once searches have cost that much.
    constexpr std::size_t effort_of_sorting = 16;
    if (!index_) {
        list_skin();
    } else if (!is_sorted_ && index_->effort() > effort_of_sorting * skin_.size()) {
        sort_skin();
    } else {
        return;
    }
    index_.emplace(boxes_, scratch_);
}

void ContactShape::list_skin() {
    const Solid& solid = *solid_;
    std::size_t count = solid.triangles.size();
    for (const Polygon& polygon : solid.polygons) {
        assert(polygon.count >= 3);
        count += polygon.count - 2;
    }
    skin_.resize(count);
    boxes_.resize(skin_.size());
    Triangle* triangle = skin_.data();
    Aabb* box = boxes_.data();
    for_each_skin_triangle(solid, [&, positions = solid.points.data()](const IndexTriple& points, Index source) {
        const std::array corners{wide(positions[points[0]]), wide(positions[points[1]]), wide(positions[points[2]])};
        *triangle++ = {points, source};
        store(box->low, min(min(corners[0], corners[1]), corners[2]));
        store(box->high, max(max(corners[0], corners[1]), corners[2]));
        ++box;
    });
}

/// Puts the triangles in the order of a BVH's leaves, in which neighbours are near each other.
void ContactShape::sort_skin() {
    const PlainArray<Triangle> skin = copy_of(skin_, scratch_);
    const PlainArray<Aabb> boxes = copy_of(boxes_, scratch_);
    std::size_t place = 0;
    is_sorted_ = true;
    Bvh(boxes, scratch_)
        .search([](const Aabb& /*box*/) { return true; },
                [&](Index triangle) {
                    skin_[place] = skin[triangle];
                    boxes_[place++] = boxes[triangle];
                    return true;
                });
}

bool in_contact(ContactShape& a, ContactShape& b, const ShellTable& table, float tolerance, Memory* scratch) {
    Array<Vec3> contacts(scratch);
    find_contact_points(a, b, tolerance, false, contacts);
    return !contacts.empty() || lies_inside(a, b, table) || lies_inside(b, a, table);
}

Array<Vec3> find_touching_points(ContactShape& a, ContactShape& b, float tolerance, Memory* scratch) {
    Array<Vec3> contacts(scratch);
    find_contact_points(a, b, tolerance, true, contacts);
    return contacts;
}

std::optional<FaceContact> find_contact(ContactShape& a, ContactShape& b, const ShellTable& table, float tolerance,
                                        Memory* scratch) {
    Array<Vec3> contacts = find_touching_points(a, b, tolerance, scratch);
    if (contacts.empty() && lies_inside(a, b, table)) append(contacts, a.solid().points);
    if (contacts.empty() && lies_inside(b, a, table)) append(contacts, b.solid().points);
    if (contacts.empty()) return std::nullopt;

    // The spread's first axis is a diagonal, so half the product is the area of a square contact.
    const Spread spread = find_spread(contacts);
    return FaceContact{mean_of(contacts),
                       std::max(spread.extents[0], tolerance) * std::max(spread.extents[1], tolerance) / 2};
}

}  // namespace sunder::detail
