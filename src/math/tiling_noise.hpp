// Noise on the unit square that repeats along both of its sides, for textures that tile.
#pragma once

#include <sunder/vector.hpp>

#include <cstdint>

namespace sunder::detail {

/// How many cells of noise there are along u and along v. Each is a power of two.
struct NoiseGrid {
    std::uint32_t columns = 1;
    std::uint32_t rows = 1;
};

/// Value noise, from -1 to 1. Each coordinate of `at` must be from -1 to 2.
float value_noise(Vec2 at, NoiseGrid grid, std::uint32_t seed);

/// The sum of so many octaves of it, each twice as fine as the last and half as strong.
float fractal_noise(Vec2 at, NoiseGrid grid, std::uint32_t octaves, std::uint32_t seed);

/// The Voronoi cell that a point is in. Lengths are in cells of the grid.
struct NoiseCell {
    Vec2 offset{};          ///< From its site to the point.
    float distance = 0;     ///< The length of that.
    float margin = 0;       ///< How much farther the next site is: 0 on the border.
    std::uint32_t key = 0;  ///< A seed for what the cell has of its own.
};

/// Worley's noise, with one site in each cell of the grid.
NoiseCell cell_noise(Vec2 at, NoiseGrid grid, std::uint32_t seed);

}  // namespace sunder::detail
