// For each pair of nearby skin triangles, the edges of one are clipped to a thin slab around the other. Whatever
// survives is a contact. If nothing does, winding numbers tell whether one solid lies inside the other.
#include "geometry/contact.hpp"

#include "geometry/bvh.hpp"
#include "geometry/measure.hpp"
#include "geometry/quickhull.hpp"
#include "geometry/ray.hpp"
#include "math/wide_vec.hpp"

#include <algorithm>

namespace sunder::detail {
namespace {

/// A triangle inflated by `tolerance`: the slab that is within that distance of its plane and of its three sides.
class NearTriangle {
public:
    NearTriangle(const Solid& solid, const Triangle& triangle, float tolerance)
        : corners_{wide(solid.points[triangle.points[0]]), wide(solid.points[triangle.points[1]]),
                   wide(solid.points[triangle.points[2]])},
          area_(area_vector(corners_[0], corners_[1], corners_[2])),
          tolerance_(tolerance) {}

    /// Whether `other` is too far to one side of this one's plane for either to be near the other.
    bool is_clear_of(const NearTriangle& other) const {
        const auto height = [&](std::size_t i) { return dot(other.corners_[i] - corners_[0], area_); };
        const std::array heights{height(0), height(1), height(2)};
        const float gap =
            std::max(std::min({heights[0], heights[1], heights[2]}), -std::max({heights[0], heights[1], heights[2]}));
        return gap > 2 * tolerance_ * length(area_);
    }

    /// Clips each edge of `other` to this slab, and appends both ends of what is left.
    void meet_edges(const NearTriangle& other, Array<Vec3>& meetings) {
        const WideVec normal = unit(area_, WideVec{});
        if (length_squared(normal) == 0) return;
        for (std::size_t i = 0; i < 3; ++i) {
            Stretch stretch{other.corners_[i], other.corners_[(i + 1) % 3]};
            bool near = shorten(stretch, corners_[0], normal) && shorten(stretch, corners_[0], normal * -1.0F);
            if (near && !has_walls_) find_walls(normal);
            for (std::size_t wall = 0; near && wall < walls_.size(); ++wall) {
                near = shorten(stretch, corners_[wall % 3], walls_[wall]);
            }
            if (!near) continue;
            meetings.push_back(plain(stretch.from));
            meetings.push_back(plain(stretch.to));
        }
    }

private:
    struct Stretch {
        WideVec from;
        WideVec to;
    };

    /// The first three normals are those of the sides. The last three bevel the corners, where the inflated sides of a
    /// sliver would otherwise meet far away.
    void find_walls(WideVec normal) {
        std::array<WideVec, 3> along;
        for (std::size_t side = 0; side < 3; ++side) {
            along[side] = unit(corners_[(side + 1) % 3] - corners_[side], WideVec{});
        }
        for (std::size_t side = 0; side < 3; ++side) {
            walls_[side] = cross(along[side], normal);
            walls_[3 + side] = unit(along[(side + 2) % 3] - along[side], WideVec{});
        }
        has_walls_ = true;
    }

    /// Keeps the part of the segment that is at most `tolerance_` beyond `point` along `outward`. False if none is.
    bool shorten(Stretch& stretch, WideVec point, WideVec outward) const {
        const float from_height = dot(stretch.from - point, outward) - tolerance_;
        const float to_height = dot(stretch.to - point, outward) - tolerance_;
        if (std::min(from_height, to_height) > 0) return false;
        if (std::max(from_height, to_height) > 0) {
            const WideVec crossing = lerp(stretch.from, stretch.to, from_height / (from_height - to_height));
            (from_height > 0 ? stretch.from : stretch.to) = crossing;
        }
        return true;
    }

    std::array<WideVec, 3> corners_;
    WideVec area_;
    std::array<WideVec, 6> walls_;
    bool has_walls_ = false;
    float tolerance_;
};

/// Gathers the points where the two skins touch. Unless `wants_all`, it stops as soon as it has any.
void find_meetings(ContactShape& a, ContactShape& b, float tolerance, bool wants_all, Array<Vec3>& meetings) {
    const bool a_is_smaller = a.solid().points.size() < b.solid().points.size();
    ContactShape& few = a_is_smaller ? a : b;
    ContactShape& many = a_is_smaller ? b : a;
    few.search_skin(many.box().grown(tolerance), [&](const Triangle& own, const Aabb& box) {
        NearTriangle first(few.solid(), own, tolerance);
        return many.search_skin(box.grown(tolerance), [&](const Triangle& other, const Aabb& /*box*/) {
            NearTriangle second(many.solid(), other, tolerance);
            if (first.is_clear_of(second) || second.is_clear_of(first)) return true;
            first.meet_edges(second, meetings);
            if (wants_all || meetings.empty()) second.meet_edges(first, meetings);
            return wants_all || meetings.empty();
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
        count += polygon.count - 2;
    }
    skin_.resize(count);
    boxes_.resize(skin_.size());
    Triangle* triangle = skin_.data();
    Aabb* box = boxes_.data();
    for_each_skin_triangle(solid, [&, places = solid.points.data()](const IndexTriple& points, Index source) {
        const std::array corners{wide(places[points[0]]), wide(places[points[1]]), wide(places[points[2]])};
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
    Array<Vec3> meetings(scratch);
    find_meetings(a, b, tolerance, false, meetings);
    return !meetings.empty() || lies_inside(a, b, table) || lies_inside(b, a, table);
}

std::optional<Contact> find_contact(ContactShape& a, ContactShape& b, const ShellTable& table, float tolerance,
                                    Memory* scratch) {
    Array<Vec3> meetings(scratch);
    find_meetings(a, b, tolerance, true, meetings);
    if (meetings.empty() && lies_inside(a, b, table)) append(meetings, a.solid().points);
    if (meetings.empty() && lies_inside(b, a, table)) append(meetings, b.solid().points);
    if (meetings.empty()) return std::nullopt;

    // The spread's first axis is a diagonal, so half the product is the area of a square contact.
    const Spread spread = find_spread(meetings);
    return Contact{mean_of(meetings),
                   std::max(spread.extents[0], tolerance) * std::max(spread.extents[1], tolerance) / 2};
}

}  // namespace sunder::detail
