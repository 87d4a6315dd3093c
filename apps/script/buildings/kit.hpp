// What the built-in buildings are made with: convex shapes, and modules of them.
#pragma once

#include "script/buildings.hpp"
#include "script/shapes.hpp"

#include <array>
#include <cstdint>
#include <deque>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace sunder::script::buildings {

/// With one joint. The viewer draws courses from a building's origin, so a wall must stand at a whole number of these.
inline constexpr float brick_length = 2.0F / 9;

/// The width of the mortar between two blocks. Blocks that touched would be one solid.
inline constexpr float joint = 0.004F;

/// The corners of a flat, convex polygon, in order and either way round.
using Ring = std::vector<Vec3>;

/// The cosine and sine of so many degrees.
Vec2 heading_at(float degrees);

/// Adds a flat, convex face that looks toward the side of it that `outward` points to.
void add_face(Shape& shape, Ring corners, Vec3 outward);

/// The closed, convex solid between two ends, which have equally many corners.
Shape solid_between(const Ring& from, const Ring& to);

/// The same, with the edges of its ends shaded as if they were bevelled. True bevels would make its collider costly.
Shape block_between(const Ring& from, const Ring& to);

Shape box_between(Vec3 min, Vec3 max);

/// A convex polygon, drawn out between two values of x. Its points are (z, y).
Shape prism_along_x(std::span<const Vec2> outline, float from, float to);

/// A ring with each edge moved that far inward.
Ring shrunk(Ring ring, float distance);

/// A colour that is a little lighter or darker, and warmer or cooler, for each `index`.
Vec3 weathered(Vec3 color, std::uint32_t index);

class ModuleBuilder {
public:
    ModuleBuilder();

    /// `skin` is the slot that it is drawn with, and `color` is linear.
    Part& add(std::string_view name, Shape shape, Fabric fabric, Vec3 color, Fabric skin);
    Part& add(std::string_view name, Shape shape, Fabric fabric, Vec3 color) {
        return add(name, std::move(shape), fabric, color, fabric);
    }

    /// Otherwise a fabric has one fragment for each of its parts.
    void break_into(Fabric fabric, std::uint32_t pieces) { pieces_.at(static_cast<std::size_t>(fabric)) = pieces; }

    Subject finish();

private:
    // A deque leaves earlier shapes, which parts view, where they are.
    std::shared_ptr<std::deque<Shape>> shapes_ = std::make_shared<std::deque<Shape>>();
    Subject subject_;
    std::array<std::uint32_t, fabric_count> pieces_{};
};

/// Adds a module, and returns its index.
std::size_t add_module(Building& building, Subject module);

/// Holds whatever stands on y = 0 within that distance of the origin along x and z.
Anchor ground_within(float reach);

}  // namespace sunder::script::buildings
