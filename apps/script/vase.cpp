// A profile turned about the y axis, with two openings in its outer wall that a tube joins into a handle.
#include "script/shapes.hpp"

#include <array>
#include <cmath>
#include <cstddef>

namespace sunder::script {
namespace {

using Curve = std::vector<Vec2>;
using Loop = std::vector<std::uint32_t>;

constexpr int segments = 48;
constexpr double segment_cosine = 0.99144486137381041;
constexpr double segment_sine = 0.13052619222005159;

/// The rings on which the handle's two openings are centred. Each opening is 4 segments wide and 2 rings high.
constexpr int lower_ring = 26;
constexpr int upper_ring = 37;

/// An opening's rim in segments and rings from its centre, counter-clockwise from outside.
constexpr std::array<std::array<int, 2>, 12> rim_steps = {
    {{-2, -1}, {-1, -1}, {0, -1}, {1, -1}, {2, -1}, {2, 0}, {2, 1}, {1, 1}, {0, 1}, {-1, 1}, {-2, 1}, {-2, 0}}};

constexpr Vec4 blue = {0.02F, 0.09F, 0.32F, 1};
constexpr Vec4 cream = {0.85F, 0.78F, 0.62F, 1};

/// Cuts every corner twice, which keeps both ends and leaves four points for each one given.
Curve smoothed(Curve curve) {
    for (int round = 0; round < 2; ++round) {
        Curve finer = {curve.front()};
        for (std::size_t i = 0; i + 1 < curve.size(); ++i) {
            const Vec2 a = curve[i];
            const Vec2 b = curve[i + 1];
            finer.push_back({(3 * a.x + b.x) / 4, (3 * a.y + b.y) / 4});
            finer.push_back({(a.x + 3 * b.x) / 4, (a.y + 3 * b.y) / 4});
        }
        finer.push_back(curve.back());
        curve = finer;
    }
    return curve;
}

/// Radius and height: from the axis under the foot, up the outside, over the lip and down the inside.
Curve profile() {
    return smoothed({{0, 0},           {0.070F, 0},      {0.078F, 0.010F}, {0.056F, 0.028F}, {0.092F, 0.080F},
                     {0.128F, 0.150F}, {0.136F, 0.205F}, {0.108F, 0.255F}, {0.056F, 0.290F}, {0.046F, 0.335F},
                     {0.054F, 0.375F}, {0.082F, 0.400F}, {0.072F, 0.410F}, {0.043F, 0.381F}, {0.034F, 0.335F},
                     {0.046F, 0.282F}, {0.099F, 0.247F}, {0.124F, 0.203F}, {0.116F, 0.153F}, {0.082F, 0.086F},
                     {0.042F, 0.032F}, {0, 0.028F}});
}

/// The handle's centre line in the plane z = 0, from the neck down to the shoulder.
Curve handle_path() {
    return smoothed({{0.058F, 0.338F}, {0.110F, 0.360F}, {0.172F, 0.340F}, {0.182F, 0.270F}, {0.138F, 0.224F}});
}

Vec4 glaze(int ring) {
    const bool band = ring <= 11 || (ring >= 19 && ring <= 21) || (ring >= 31 && ring <= 33);
    const bool lip_or_inside = ring >= 43;
    return band || lip_or_inside ? cream : blue;
}

std::uint32_t add_vertex(Shape& shape, Vec3 position, Vec4 color) {
    shape.positions.push_back(position);
    shape.colors.push_back(color);
    return static_cast<std::uint32_t>(shape.positions.size() - 1);
}

/// A ring on the axis is one vertex, repeated.
Loop add_ring(Shape& shape, Vec2 point, Vec4 color) {
    if (point.x == 0) return Loop(segments, add_vertex(shape, {0, point.y, 0}, color));
    Loop ring;
    double x = point.x;
    double z = 0;
    for (int segment = 0; segment < segments; ++segment) {
        ring.push_back(add_vertex(shape, {static_cast<float>(x), point.y, static_cast<float>(z)}, color));
        const double turned_x = x * segment_cosine + z * segment_sine;
        z = z * segment_cosine - x * segment_sine;
        x = turned_x;
    }
    return ring;
}

/// Joins step `i` of two loops with a quad, or with a triangle where one of them is a point.
void add_quad(Shape& shape, const Loop& from, const Loop& to, std::size_t i) {
    const std::size_t next = (i + 1) % from.size();
    if (from[i] != from[next]) shape.indices.insert(shape.indices.end(), {from[i], from[next], to[next]});
    if (to[i] != to[next]) shape.indices.insert(shape.indices.end(), {from[i], to[next], to[i]});
}

bool in_opening(int ring, int segment) {
    const bool at_height = ring == lower_ring - 1 || ring == lower_ring || ring == upper_ring - 1 || ring == upper_ring;
    return at_height && (segment < 2 || segment >= segments - 2);
}

std::vector<Loop> add_wall(Shape& shape) {
    std::vector<Loop> rings;
    for (const Vec2 point : profile()) {
        rings.push_back(add_ring(shape, point, glaze(static_cast<int>(rings.size()))));
    }
    for (int ring = 0; ring + 1 < std::ssize(rings); ++ring) {
        for (int segment = 0; segment < segments; ++segment) {
            if (!in_opening(ring, segment)) add_quad(shape, rings[ring], rings[ring + 1], segment);
        }
    }
    return rings;
}

/// `up` is -1 for the lower opening, which the handle enters upside down.
Loop opening_rim(const std::vector<Loop>& rings, int ring, int up) {
    Loop rim;
    for (const auto [across, along] : rim_steps) {
        rim.push_back(rings[ring + up * along][(segments + across) % segments]);
    }
    return rim;
}

/// An oval about `at`, square to `heading`, with a vertex for each step of a rim.
Loop add_handle_section(Shape& shape, Vec2 at, Vec2 heading) {
    constexpr float half_width = 0.014F;
    constexpr float half_thickness = 0.009F;
    const float length = std::sqrt(heading.x * heading.x + heading.y * heading.y);
    const Vec2 up = {-heading.y / length, heading.x / length};

    Loop section;
    for (const auto [across, along] : rim_steps) {
        const Vec2 step = {static_cast<float>(across) / 2, static_cast<float>(along)};
        const float reach = std::sqrt(step.x * step.x + step.y * step.y);
        const float rise = half_thickness * step.y / reach;
        const Vec3 position = {at.x + rise * up.x, at.y + rise * up.y, -half_width * step.x / reach};
        section.push_back(add_vertex(shape, position, blue));
    }
    return section;
}

void add_handle(Shape& shape, const std::vector<Loop>& rings) {
    const Curve path = handle_path();
    std::vector<Loop> sections = {opening_rim(rings, upper_ring, 1)};
    for (std::size_t i = 1; i + 1 < path.size(); ++i) {
        const Vec2 heading = {path[i + 1].x - path[i - 1].x, path[i + 1].y - path[i - 1].y};
        sections.push_back(add_handle_section(shape, path[i], heading));
    }
    sections.push_back(opening_rim(rings, lower_ring, -1));

    for (std::size_t i = 0; i + 1 < sections.size(); ++i) {
        for (std::size_t step = 0; step < rim_steps.size(); ++step) {
            add_quad(shape, sections[i], sections[i + 1], step);
        }
    }
}

/// Each vertex gets the mean normal of its triangles, weighted by area.
void add_smooth_normals(Shape& shape) {
    shape.normals.assign(shape.positions.size(), Vec3{});
    for (std::size_t first = 0; first < shape.indices.size(); first += 3) {
        const Vec3 a = shape.positions[shape.indices[first]];
        const Vec3 b = shape.positions[shape.indices[first + 1]];
        const Vec3 c = shape.positions[shape.indices[first + 2]];
        const Vec3 u = {b.x - a.x, b.y - a.y, b.z - a.z};
        const Vec3 v = {c.x - a.x, c.y - a.y, c.z - a.z};
        for (std::size_t corner = first; corner < first + 3; ++corner) {
            Vec3& normal = shape.normals[shape.indices[corner]];
            normal.x += u.y * v.z - u.z * v.y;
            normal.y += u.z * v.x - u.x * v.z;
            normal.z += u.x * v.y - u.y * v.x;
        }
    }
    for (Vec3& normal : shape.normals) {
        // The few vertices within the openings belong to no triangle.
        const float length = std::sqrt(normal.x * normal.x + normal.y * normal.y + normal.z * normal.z);
        normal = length > 0 ? Vec3{normal.x / length, normal.y / length, normal.z / length} : Vec3{1, 0, 0};
    }
}

}  // namespace

Shape vase_shape() {
    Shape shape;
    const std::vector<Loop> rings = add_wall(shape);
    add_handle(shape, rings);
    add_smooth_normals(shape);
    return shape;
}

}  // namespace sunder::script
