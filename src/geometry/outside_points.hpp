// Quickhull's outside set: the points that a growing hull has yet to enclose.
#pragma once

#include "base/buffer.hpp"
#include "math/plane.hpp"

#include <array>
#include <cstdint>

namespace sunder::detail {

/// Each point stores one face and its height above it. Every update passes over all the points. For a hull with few
/// corners that is quicker than the usual list of points at each face, since it is branchless and suits SIMD.
class OutsidePoints {
public:
    struct Face {
        Plane plane;
        std::int32_t id = 0;
    };

    struct Highest {
        Index point = 0;
        std::int32_t face = 0;
        float height = 0;
    };

    /// Eight points as a structure of arrays. The last block is padded with copies of the last point.
    struct Block {
        static constexpr std::size_t size = 8;

        std::array<float, size> x;
        std::array<float, size> y;
        std::array<float, size> z;
        std::array<float, size> heights;
        std::array<std::int32_t, size> faces;
    };

    /// `points` must not be empty. None has a face yet.
    OutsidePoints(std::span<const Vec3> points, Memory* scratch);

    /// Points drop their face if it is among those `gone`, and take an `added` face if they are higher above that one.
    /// Returns the highest point. The first wins a tie.
    Highest update(std::span<const std::int32_t> gone, std::span<const Face> added);

    /// Permanently removes the points that are below this height. At least one must remain.
    void drop_below(float height);

    std::size_t count() const { return count_; }

private:
    std::span<Block> blocks() { return blocks_.first((count_ + Block::size - 1) / Block::size); }

    Memory* scratch_;
    std::size_t count_;
    Buffer<Block, 0> blocks_;
    Buffer<Index> points_;  ///< The input index of the point in each slot.
};

}  // namespace sunder::detail
