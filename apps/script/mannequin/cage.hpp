// A closed mesh of quads, which is rounded by subdivision.
#pragma once

#include "script/shapes.hpp"

#include <array>
#include <map>

namespace sunder::script::mannequin {

/// For each joint that moves a point, its weight.
using Weights = std::map<std::uint16_t, float>;

class Cage {
public:
    /// Points in order. Quads are laid between a loop and the next, which it circles counter-clockwise.
    using Loop = std::vector<std::uint32_t>;

    std::uint32_t add_point(Vec3 position, Weights weights);
    /// Counter-clockwise from outside.
    void add_quad(const std::array<std::uint32_t, 4>& corners, Vec4 color);
    /// The quad that follows point `step` of two loops.
    void bridge_step(const Loop& from, const Loop& to, std::size_t step, Vec4 color);
    void bridge(const Loop& from, const Loop& to, Vec4 color);
    /// Closes the last loop of a tube, which has an even number of points.
    void close(const Loop& loop, Vec4 color);

    /// One round of Catmull and Clark's subdivision.
    Cage subdivided() const;

    /// Triangles with smooth normals. Colours change sharply from quad to quad.
    Shape shape() const;

private:
    struct Point {
        void add(const Point& other, float share);

        Vec3 position;
        Weights weights;
    };

    struct Quad {
        std::array<std::uint32_t, 4> corners;
        Vec4 color;
    };

    std::vector<Vec3> normals() const;

    std::vector<Point> points_;
    std::vector<Quad> quads_;
};

}  // namespace sunder::script::mannequin
