// Triangulates a triangle of skin that has more corners along its sides.
#pragma once

#include "geometry/solid.hpp"

#include <array>
#include <cassert>

namespace sunder::detail {

/// The corners along one side of a triangle, with both ends.
using TriangleSide = std::span<const Corner>;

/// Calls `add(corners)` for each triangle. It splits recursively from a corner on a side to the opposite one. A fan
/// would leave triangles with no area, which rounding can invert.
template <class Add>
void split_triangle(TriangleSide first, TriangleSide second, TriangleSide third, const Add& add) {
    assert(first.size() >= 2 && second.size() >= 2 && third.size() >= 2);
    if (first.size() > 2) {
        const std::size_t middle = first.size() / 2;
        split_triangle(first.first(middle + 1), std::array{first[middle], third[0]}, third, add);
        split_triangle(first.subspan(middle), second, std::array{third[0], first[middle]}, add);
    } else if (second.size() > 2 || third.size() > 2) {
        split_triangle(second, third, first, add);
    } else {
        add(std::array{first[0], second[0], third[0]});
    }
}

}  // namespace sunder::detail
