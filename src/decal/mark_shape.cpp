#include "decal/mark_shape.hpp"

#include "math/portable.hpp"

#include <array>
#include <cassert>
#include <numbers>

namespace sunder::detail {
namespace {

/// A mark's own space. Its rim is the hexagon with corners 1 from the origin in x and y, and z is along its normal.
class MarkSpace {
public:
    explicit MarkSpace(const MarkPlace& place) : place_(place), z_(widen(place.normal)) {
        const Vec3d side = widen(perpendicular(place.normal));
        x_ = side * cos_turns(place.turns) + cross(z_, side) * sin_turns(place.turns);
        y_ = cross(z_, x_);
    }

    Vec3d from_outside(Vec3d point) const {
        const Vec3d offset = (point - widen(place_.at)) / place_.radius;
        return {dot(offset, x_), dot(offset, y_), dot(offset, z_)};
    }

    /// Lifted off the surface.
    Vec3 to_outside(Vec3d point) const {
        const Vec3d offset = (x_ * point.x + y_ * point.y + z_ * point.z) * place_.radius;
        return saturated(widen(place_.at) + offset + z_ * place_.lift);
    }

private:
    MarkPlace place_;
    Vec3d x_;
    Vec3d y_;
    Vec3d z_;
};

constexpr double hexagon_apothem = std::numbers::sqrt3 / 2;
constexpr double hexagon_area = 3 * hexagon_apothem;
constexpr std::array<Vec3d, fan_triangles + 1> rim_corners{{{1, 0},
                                                            {0.5, hexagon_apothem},
                                                            {-0.5, hexagon_apothem},
                                                            {-1, 0},
                                                            {-0.5, -hexagon_apothem},
                                                            {0.5, -hexagon_apothem},
                                                            {1, 0}}};

/// A convex polygon: a triangle that up to five planes have trimmed.
struct ClipPolygon {
    /// One step of Sutherland-Hodgman clipping: keeps the points p with dot(p, outward) <= limit.
    void clip(Vec3d outward, double limit) {
        const ClipPolygon before = *this;
        count = 0;
        for (std::size_t i = 0; i < before.count && count + 2 <= points.size(); ++i) {
            const Vec3d from = before.points[i];
            const Vec3d to = before.points[(i + 1) % before.count];
            const double from_over = dot(from, outward) - limit;
            const double to_over = dot(to, outward) - limit;
            if (from_over <= 0) points[count++] = from;
            if (from_over * to_over < 0) points[count++] = lerp(from, to, from_over / (from_over - to_over));
        }
    }

    std::array<Vec3d, 10> points;
    std::size_t count = 0;
};

/// Clips the receiver's triangles to each of the fan's six sectors.
class MarkClipper {
public:
    MarkClipper(const MarkPlace& place, std::span<MarkCorner> out) : space_(place), out_(out) {}

    /// With `from_behind`, it takes the triangles that face away, as those of a sheet may.
    void add_all(const Receiver& receiver, bool from_behind) {
        const std::size_t corners = receiver.indices.empty() ? receiver.positions.size() : receiver.indices.size();
        for (std::size_t first = 0; first + 3 <= corners; first += 3) {
            ClipPolygon triangle;
            for (std::size_t i = first; i < first + 3; ++i) {
                const std::size_t index = receiver.indices.empty() ? i : receiver.indices[i];
                if (index >= receiver.positions.size() || !is_finite(receiver.positions[index])) break;
                const Vec3d point = widen(receiver.positions[index]) + widen(receiver.origin);
                triangle.points[triangle.count++] = space_.from_outside(point);
            }
            if (from_behind) std::swap(triangle.points[0], triangle.points[1]);
            if (triangle.count == 3 && is_under_mark(triangle)) add(triangle);
        }
    }

    void add_fan() {
        for (std::size_t sector = 0; sector < fan_triangles; ++sector) {
            write({}, rim_corners[sector], rim_corners[sector + 1], sector);
        }
    }

    /// The count that was needed, which may be more than there was room for.
    std::size_t corner_count() const { return count_; }
    /// Whether a plain fan would do: the triangles cover all of it, and stay within `flatness` radii of its plane.
    bool is_plain(double flatness) const { return std::abs(area_ / hexagon_area - 1) < 1e-5 && roughness_ < flatness; }

private:
    static bool is_under_mark(const ClipPolygon& triangle) {
        const Vec3d a = triangle.points[0];
        const Vec3d b = triangle.points[1];
        const Vec3d c = triangle.points[2];
        for (double Vec3d::*axis : {&Vec3d::x, &Vec3d::y, &Vec3d::z}) {
            if (std::min({a.*axis, b.*axis, c.*axis}) > 1 || std::max({a.*axis, b.*axis, c.*axis}) < -1) return false;
        }
        // A mark would smear down a face that is nearly edge on.
        return unit(area_vector(a, b, c), {}).z > 0.2;
    }

    void add(ClipPolygon triangle) {
        triangle.clip({0, 0, 1}, 1);
        triangle.clip({0, 0, -1}, 1);
        for (std::size_t sector = 0; sector < fan_triangles; ++sector) {
            const Vec3d from = rim_corners[sector];
            const Vec3d to = rim_corners[sector + 1];
            ClipPolygon polygon = triangle;
            polygon.clip({from.y, -from.x}, 0);
            polygon.clip({-to.y, to.x}, 0);
            polygon.clip(from + to, 1.5);
            for (std::size_t i = 2; i < polygon.count; ++i) {
                write(polygon.points[0], polygon.points[i - 1], polygon.points[i], sector);
            }
        }
    }

    void write(Vec3d a, Vec3d b, Vec3d c, std::size_t sector) {
        const double area = area_vector(a, b, c).z / 2;
        if (area < 1e-9) return;
        area_ += area;
        const Vec3d outward = (rim_corners[sector] + rim_corners[sector + 1]) / 1.5;
        for (const Vec3d point : {a, b, c}) {
            roughness_ = std::max(roughness_, std::abs(point.z));
            const double darkness = 1 - dot(point, outward);
            if (count_ < out_.size()) {
                out_[count_] = {space_.to_outside(point), darkness < 1e-9 ? 0 : std::min(saturated(darkness), 1.0F)};
            }
            ++count_;
        }
    }

    MarkSpace space_;
    std::span<MarkCorner> out_;
    std::size_t count_ = 0;
    double area_ = 0;
    double roughness_ = 0;
};

std::size_t shape_fan(const MarkPlace& place, std::span<MarkCorner> out) {
    MarkClipper fan(place, out);
    fan.add_fan();
    return fan.corner_count();
}

}  // namespace

std::size_t shape_mark(MarkPlace place, const Receiver& receiver, std::span<MarkCorner> out) {
    assert(out.size() >= 3 * fan_triangles);
    if (receiver.positions.empty()) return shape_fan(place, out);
    if (!is_finite(receiver.origin)) return 0;

    constexpr int max_tries = 24;
    for (int tries = 0; tries < max_tries && place.radius > 0; ++tries) {
        MarkClipper clipper(place, out);
        clipper.add_all(receiver, false);
        if (clipper.corner_count() == 0) clipper.add_all(receiver, true);
        if (clipper.is_plain(1e-3 + 0.25 * place.lift / place.radius)) return shape_fan(place, out);
        if (clipper.corner_count() <= out.size()) return clipper.corner_count();
        place.radius *= 0.75F;
    }
    return 0;
}

}  // namespace sunder::detail
