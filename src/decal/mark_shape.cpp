#include "decal/mark_shape.hpp"

#include "math/portable.hpp"

#include <algorithm>
#include <array>
#include <optional>

namespace sunder::detail {
namespace {

constexpr double hexagon_area = 3 * hexagon_apothem;

using MarkTriangle = std::array<Vec3d, 3>;

/// The points p with dot(p, outward) <= limit.
struct HalfSpace {
    Vec3d outward;
    double limit = 0;
};

/// A convex polygon: a triangle that planes have trimmed.
class ClipPolygon {
public:
    explicit ClipPolygon(const MarkTriangle& triangle) : points_{triangle[0], triangle[1], triangle[2]} {}

    /// One step of Sutherland-Hodgman clipping.
    void clip(const HalfSpace& kept) {
        const auto over = [&](Vec3d point) { return dot(point, kept.outward) - kept.limit; };
        if (std::ranges::all_of(points(), [&](Vec3d point) { return over(point) <= 0; })) return;
        const ClipPolygon before = *this;
        count_ = 0;
        for (std::size_t i = 0; i < before.count_ && count_ + 2 <= points_.size(); ++i) {
            const Vec3d from = before.points_[i];
            const Vec3d to = before.points_[(i + 1) % before.count_];
            if (over(from) <= 0) points_[count_++] = from;
            if (over(from) * over(to) < 0) points_[count_++] = lerp(from, to, over(from) / (over(from) - over(to)));
        }
    }

    std::span<const Vec3d> points() const { return std::span(points_).first(count_); }

    double area() const {
        double area = 0;
        for (std::size_t i = 2; i < count_; ++i) {
            area += projected_area(points_[0], points_[i - 1], points_[i]);
        }
        return area;
    }

    void add_to(MarkMesh& mesh, std::size_t sector) const {
        for (std::size_t i = 2; i < count_; ++i) {
            mesh.add(sector, points_[0], points_[i - 1], points_[i]);
        }
    }

private:
    std::array<Vec3d, 32> points_;  ///< Each of a bore's 26 planes may add one.
    std::size_t count_ = 3;
};

MarkShape empty_shape(const MarkPlace& place) {
    const Vec3d z = widen(place.normal);
    const Vec3d side = widen(perpendicular(place.normal));
    const Vec3d x = side * cos_turns(place.turns) + cross(z, side) * sin_turns(place.turns);
    MarkShape shape{.lift = double{place.lift} / place.radius};
    shape.frame.x = x * place.radius;
    shape.frame.y = cross(z, x) * place.radius;
    shape.frame.z = z * place.radius;
    shape.frame.translation = widen(place.at);
    return shape;
}

/// How far a mark's triangles may stray from the surface, in its own space. Its lift keeps it clear of that.
double max_stray(const MarkShape& shape) {
    return 1e-3 + shape.lift / 2;
}

/// Clips the receiver's triangles to each of the fan's six sectors.
class MarkClipper {
public:
    MarkClipper(const Affine& frame, MarkMesh& mesh) : frame_(frame), mesh_(mesh) { mesh.clear(); }

    /// With `from_behind`, it takes the triangles that face away, as those of a sheet may.
    void add_all(const Receiver& receiver, bool from_behind) {
        const std::size_t corners = receiver.indices.empty() ? receiver.positions.size() : receiver.indices.size();
        for (std::size_t first = 0; first + 3 <= corners; first += 3) {
            std::optional<MarkTriangle> triangle = triangle_at(receiver, first);
            if (!triangle) continue;
            if (from_behind) std::swap((*triangle)[0], (*triangle)[1]);
            if (is_under_mark(*triangle)) add(ClipPolygon(*triangle));
        }
    }

    /// The fraction of the hexagon that the triangles cover.
    double coverage() const { return area_ / hexagon_area; }
    /// Whether a plain fan would do: the triangles cover all of it, and stay within `flatness` radii of its plane.
    bool is_plain(double flatness) const { return std::abs(coverage() - 1) < 1e-5 && roughness_ < flatness; }

private:
    std::optional<MarkTriangle> triangle_at(const Receiver& receiver, std::size_t first) const {
        MarkTriangle triangle;
        for (std::size_t i = 0; i < 3; ++i) {
            const std::size_t index = receiver.indices.empty() ? first + i : receiver.indices[first + i];
            if (index >= receiver.positions.size() || !is_finite(receiver.positions[index])) return std::nullopt;
            const Vec3d point = widen(receiver.positions[index]) + widen(receiver.origin);
            const Vec3d offset = (point - frame_.translation) / length_squared(frame_.z);
            triangle[i] = {dot(offset, frame_.x), dot(offset, frame_.y), dot(offset, frame_.z)};
        }
        return triangle;
    }

    static bool is_under_mark(const MarkTriangle& triangle) {
        const auto [a, b, c] = triangle;
        for (double Vec3d::*axis : {&Vec3d::x, &Vec3d::y, &Vec3d::z}) {
            if (std::min({a.*axis, b.*axis, c.*axis}) > 1 || std::max({a.*axis, b.*axis, c.*axis}) < -1) return false;
        }
        // A mark would smear down a face that is nearly edge on.
        return unit(area_vector(a, b, c), {}).z > 0.2;
    }

    void add(ClipPolygon triangle) {
        triangle.clip({{0, 0, 1}, 1});
        triangle.clip({{0, 0, -1}, 1});
        for (std::size_t sector = 0; sector < fan_triangles; ++sector) {
            const Vec3d from = rim_corners[sector];
            const Vec3d to = rim_corners[sector + 1];
            ClipPolygon polygon = triangle;
            polygon.clip({{from.y, -from.x}, 0});
            polygon.clip({{-to.y, to.x}, 0});
            polygon.clip({from + to, 1.5});
            if (polygon.area() < 1e-9) continue;
            area_ += polygon.area();
            for (const Vec3d point : polygon.points()) {
                roughness_ = std::max(roughness_, std::abs(point.z));
            }
            polygon.add_to(mesh_, sector);
        }
    }

    Affine frame_;
    MarkMesh& mesh_;
    double area_ = 0;
    double roughness_ = 0;
};

MarkShape shape_fan(const MarkPlace& place, MarkMesh& mesh, std::span<MarkCorner> corners) {
    mesh.clear();
    for (std::size_t sector = 0; sector < fan_triangles; ++sector) {
        mesh.add(sector, {}, rim_corners[sector], rim_corners[sector + 1]);
    }
    MarkShape shape = empty_shape(place);
    shape.corner_count = mesh.write(corners);
    return shape;
}

/// What is behind the plane, in the mark's own space. A cavity's plane may be that of the surface, so each point is
/// judged by the matter just under it.
HalfSpace behind(const CavityPlane& plane, const Affine& frame) {
    constexpr double depth = 1e-3;
    const Vec3d normal = widen(plane.normal);
    const Vec3d outward{dot(normal, frame.x), dot(normal, frame.y), dot(normal, frame.z)};
    return {outward, dot(normal, widen(plane.point) - frame.translation) + depth * outward.z};
}

bool overlaps_cavity(const MarkTriangle& triangle, std::span<const CavityPlane> cavity, const Affine& frame) {
    ClipPolygon inside(triangle);
    for (const CavityPlane& plane : cavity) {
        inside.clip(behind(plane, frame));
    }
    return inside.area() > 1e-6;
}

}  // namespace

MarkShape shape_mark(MarkPlace place, const Receiver& receiver, MarkMesh& mesh, std::span<MarkCorner> corners) {
    if (receiver.positions.empty()) return shape_fan(place, mesh, corners);
    if (!is_finite(receiver.origin)) return {};

    // A mark that loses much in being simplified is tried again, smaller, unless it would then be shrinking into a
    // hole.
    constexpr int max_tries = 24;
    constexpr double min_kept = 0.9;
    MarkShape best;
    double min_coverage = 0;
    for (int tries = 0; tries < max_tries && place.radius > 0; ++tries, place.radius *= 0.75F) {
        const MarkShape shape = empty_shape(place);
        MarkClipper clipper(shape.frame, mesh);
        clipper.add_all(receiver, false);
        if (clipper.coverage() == 0) clipper.add_all(receiver, true);
        if (clipper.is_plain(1e-3 + shape.lift / 4)) return shape_fan(place, mesh, corners);
        if (clipper.coverage() <= min_coverage) break;
        if (mesh.has_overflowed()) continue;

        mesh.fit(max_stray(shape));
        best = shape;
        best.corner_count = mesh.write(corners);
        if (mesh.area() >= min_kept * clipper.coverage() * hexagon_area) break;
        if (min_coverage == 0) min_coverage = min_kept * std::min(clipper.coverage(), 1.0);
    }
    return best;
}

void subtract_cavity(std::span<const CavityPlane> cavity, MarkMesh& mesh, MarkShape& shape,
                     std::span<MarkCorner> corners) {
    // No corner is farther from the centre than the square root of 2.
    const auto misses = [&](const CavityPlane& plane) {
        const HalfSpace half = behind(plane, shape.frame);
        return half.limit < 0 && half.limit * half.limit > 2 * length_squared(half.outward);
    };
    if (std::ranges::any_of(cavity, misses)) return;

    mesh.clear();
    bool is_changed = false;
    for (std::size_t i = 0; i < shape.corner_count; i += 3) {
        const MarkTriangle triangle{widen(corners[i].position), widen(corners[i + 1].position),
                                    widen(corners[i + 2].position)};
        const std::size_t sector = sector_of(triangle[0] + triangle[1] + triangle[2]);
        ClipPolygon inside(triangle);
        if (!overlaps_cavity(triangle, cavity, shape.frame)) {
            inside.add_to(mesh, sector);
            continue;
        }
        is_changed = true;
        for (const CavityPlane& plane : cavity) {
            const HalfSpace half = behind(plane, shape.frame);
            ClipPolygon outside = inside;
            outside.clip({-half.outward, -half.limit});
            outside.add_to(mesh, sector);
            inside.clip(half);
        }
    }
    if (!is_changed) return;
    mesh.fit(max_stray(shape));
    shape.corner_count = mesh.write(corners);
}

void refit_mark(std::span<const MarkCorner> stored, MarkMesh& mesh, MarkShape& shape, std::span<MarkCorner> corners) {
    mesh.clear();
    for (std::size_t i = 0; i < stored.size(); i += 3) {
        const auto [a, b, c] =
            MarkTriangle{widen(stored[i].position), widen(stored[i + 1].position), widen(stored[i + 2].position)};
        mesh.add(sector_of(a + b + c), a, b, c);
    }
    mesh.fit(max_stray(shape));
    shape.corner_count = mesh.write(corners);
}

}  // namespace sunder::detail
