// Fast support-point queries on many different subsets of one set of points.
#pragma once

#include <sunder/vector.hpp>

#include "base/buffer.hpp"

#include <array>
#include <cstdint>
#include <span>

namespace sunder::detail {

/// Stores each point's extent along each of a fixed set of directions, as a fixed-point integer whose low bits hold the
/// point's index. Finding a subset's support points then takes one integer max for each point and direction.
class SupportTable {
public:
    static constexpr std::size_t direction_count = 48;
    static constexpr Index max_points = 1024;
    /// Extents are clamped to this, and have a resolution of about 1e-5.
    static constexpr float max_length = 8;

    using Row = std::array<std::int32_t, direction_count>;
    using Supports = std::array<Index, direction_count>;

    /// A structure of arrays.
    struct Directions {
        std::array<float, direction_count> x{};
        std::array<float, direction_count> y{};
        std::array<float, direction_count> z{};
    };

    SupportTable(const Directions& directions, std::size_t point_count, Memory* scratch)
        : directions_(directions), rows_(point_count, scratch) {}

    /// Fills the rows from index `first` on with these points.
    void set_points(Index first, std::span<const Vec3> points);

    /// For each direction, the chosen point that is farthest along it. The highest index wins a tie. `chosen` must not
    /// be empty.
    Supports supports_among(std::span<const Index> chosen) const;

private:
    Directions directions_;
    Buffer<Row, 0> rows_;
};

}  // namespace sunder::detail
