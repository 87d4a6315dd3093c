#include "math/tiling_noise.hpp"

#include "math/hash.hpp"

#include <algorithm>
#include <cmath>

namespace sunder::detail {
namespace {

/// A place along one side of the grid: its cell, and how far into that it is.
struct GridPlace {
    GridPlace(float at, std::uint32_t cells) {
        const float scaled = (at + 1) * static_cast<float>(cells);  // A whole tile on, so that it is not negative.
        cell = static_cast<std::uint32_t>(scaled);
        fraction = scaled - static_cast<float>(cell);
    }

    float eased() const { return fraction * fraction * (3 - 2 * fraction); }

    std::uint32_t cell;
    float fraction;
};

std::uint32_t key_of_noise_cell(std::uint32_t column, std::uint32_t row, NoiseGrid grid, std::uint32_t seed) {
    return hash_bits(seed * golden_step + ((row & (grid.rows - 1)) << 12U) + (column & (grid.columns - 1)));
}

/// From 0 to 1.
float low_half_of(std::uint32_t bits) {
    return static_cast<float>(bits & 0xFFFFU) * (1.0F / 65536);
}

}  // namespace

float value_noise(Vec2 at, NoiseGrid grid, std::uint32_t seed) {
    const GridPlace u(at.x, grid.columns);
    const GridPlace v(at.y, grid.rows);
    const auto along = [&](std::uint32_t row) {
        const float first = low_half_of(key_of_noise_cell(u.cell, row, grid, seed));
        return first + (low_half_of(key_of_noise_cell(u.cell + 1, row, grid, seed)) - first) * u.eased();
    };
    const float upper = along(v.cell);
    return 2 * (upper + (along(v.cell + 1) - upper) * v.eased()) - 1;
}

float fractal_noise(Vec2 at, NoiseGrid grid, std::uint32_t octaves, std::uint32_t seed) {
    float sum = 0;
    float strength = 1;
    for (std::uint32_t octave = 0; octave < octaves; ++octave) {
        // Each is shifted, so that the lines of their grids do not add up.
        const float shift = 0.137F * static_cast<float>(octave);
        const NoiseGrid finer{grid.columns << octave, grid.rows << octave};
        sum += strength * value_noise({at.x + shift, at.y + shift}, finer, seed + 100 * octave);
        strength /= 2;
    }
    return sum;
}

NoiseCell cell_noise(Vec2 at, NoiseGrid grid, std::uint32_t seed) {
    const GridPlace u(at.x, grid.columns);
    const GridPlace v(at.y, grid.rows);
    NoiseCell cell;
    float nearest = 9;  // Both are squared.
    float next = 9;
    for (std::uint32_t row = 0; row < 3; ++row) {
        for (std::uint32_t column = 0; column < 3; ++column) {
            const std::uint32_t key = key_of_noise_cell(u.cell + column - 1, v.cell + row - 1, grid, seed);
            const Vec2 offset{u.fraction + 1 - static_cast<float>(column) - low_half_of(key),
                              v.fraction + 1 - static_cast<float>(row) - low_half_of(key >> 16U)};
            const float squared = offset.x * offset.x + offset.y * offset.y;
            next = std::min(next, std::max(squared, nearest));
            if (squared >= nearest) continue;
            nearest = squared;
            cell.offset = offset;
            cell.key = key;
        }
    }
    cell.distance = std::sqrt(nearest);
    cell.margin = std::sqrt(next) - cell.distance;
    return cell;
}

}  // namespace sunder::detail
