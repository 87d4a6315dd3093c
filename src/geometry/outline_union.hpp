// Measures the union of several overlaps in one plane, which is what shells that cross each other share across a cut.
#pragma once

#include "geometry/overlap.hpp"

namespace sunder::detail {

/// Two outlines as `find_overlap` takes them, with its result and the box that it was given.
struct OutlinePair {
    Outline front;
    Outline back;
    Aabb box;
    Overlap overlap;
};

/// The area and moment of all the pairs' overlaps, with each place counted once. It is their exact sum where no two
/// cover the same place, and otherwise that sum corrected by scan lines, to within a few percent.
Overlap find_union(std::span<const OutlinePair> pairs, Vec3 normal, Memory* scratch);

}  // namespace sunder::detail
