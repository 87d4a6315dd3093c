// Meshes made in code.
#pragma once

#include <sunder/part.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace sunder::test {

struct Shape {
    std::vector<Vec3> positions;
    std::vector<std::uint32_t> indices;

    /// Views this shape.
    Part part() const;

    void add(const Shape& other);
    void add_quad(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d);

    Shape moved(Vec3 step) const;
    Shape scaled(Vec3 factors) const;
    /// Turned to a seeded orientation.
    Shape turned(std::uint32_t seed) const;
    Shape reversed() const;
    /// With three vertices of its own for each triangle.
    Shape unjoined() const;

    double volume() const;
    double area() const;
};

/// Its last two triangles are its bottom.
Shape box(Vec3 center = {}, Vec3 half = {0.5F, 0.5F, 0.5F});
/// With walls of this thickness. It stands on y = 0.
Shape hollow_box(Vec3 half, float wall);

/// Of radius 1, with dents and bumps of the given height.
Shape ball(std::uint32_t rings = 12, float bumps = 0, std::uint32_t seed = 0);

Shape torus(float tube_radius, std::uint32_t steps = 20);

/// An open tube along y, from -1 to 1.
Shape pipe(float radius, std::uint32_t steps = 12);

/// A unit square in the plane z = 0, of two triangles.
Shape square();

/// Unit cubes where there is a #: layers along z, of rows along y, of characters along x.
Shape blocks(const std::vector<std::vector<std::string>>& layers);

Shape convex_hull_of(const std::vector<Vec3>& points);
Shape octahedron();
Shape dodecahedron();

/// One closed shell that does not cross itself, and is often concave.
Shape random_clean_shape(std::uint32_t seed);

/// Several shapes that overlap, with triangles missing, doubled and turned over.
Shape random_broken_shape(std::uint32_t seed);

}  // namespace sunder::test
