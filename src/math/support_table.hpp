// Support points of many different subsets of the same points.
#pragma once

#include <sunder/vector.hpp>

#include "base/buffer.hpp"

#include <array>
#include <cstdint>
#include <span>

namespace sunder::detail {

/// Holds how far each point reaches in each direction, as a whole number whose low bits name the point. The support
/// points of a subset then take one comparison for each point and direction, and no arithmetic.
class SupportTable {
public:
    static constexpr std::size_t direction_count = 48;
    static constexpr Index max_points = 1024;
    /// Reaches are clamped to this, and told apart to about 1e-5.
    static constexpr float max_length = 8;

    using Row = std::array<std::int32_t, direction_count>;
    using Supports = std::array<Index, direction_count>;

    /// By the coordinate.
    struct Directions {
        std::array<float, direction_count> x{};
        std::array<float, direction_count> y{};
        std::array<float, direction_count> z{};
    };

    SupportTable(const Directions& directions, std::size_t point_count, Memory* scratch)
        : directions_(directions), rows_(point_count, scratch) {}

    /// Sets the points from `first` on.
    void set_points(Index first, std::span<const Vec3> points);

    /// For each direction, the last of the chosen points that reach farthest. There must be one.
    Supports supports_among(std::span<const Index> chosen) const;

private:
    Directions directions_;
    Buffer<Row, 0> rows_;
};

}  // namespace sunder::detail
