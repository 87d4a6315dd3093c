// The points that a growing hull has yet to take in.
#pragma once

#include "base/buffer.hpp"
#include "math/plane.hpp"

#include <array>
#include <cstdint>

namespace sunder::detail {

/// Each point knows one face and its height over that. Every change passes over all the points: for a hull of few
/// corners that is quicker than keeping a list at each face, as it takes no branches and suits vector lanes.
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

    /// Points by the coordinate. The last block is filled up with copies of the last point.
    struct Block {
        static constexpr std::size_t size = 8;

        std::array<float, size> x;
        std::array<float, size> y;
        std::array<float, size> z;
        std::array<float, size> heights;
        std::array<std::int32_t, size> faces;
    };

    /// There must be a point. None has a face yet.
    OutsidePoints(std::span<const Vec3> points, Memory* scratch);

    /// Points forget the faces that are `gone`, and each takes an `added` one if it is higher over that.
    /// Returns the first of the highest points.
    Highest update(std::span<const std::int32_t> gone, std::span<const Face> added);

    /// Leaves out for good the points below this height. One must be left.
    void drop_below(float height);

    std::size_t count() const { return count_; }

private:
    std::span<Block> blocks() { return blocks_.first((count_ + Block::size - 1) / Block::size); }

    Memory* scratch_;
    std::size_t count_;
    Buffer<Block, 0> blocks_;
    Buffer<Index> points_;  ///< Which point is in each place.
};

}  // namespace sunder::detail
