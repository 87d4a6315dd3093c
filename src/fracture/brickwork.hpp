// The joints of brickwork in running bond, and dividing a solid along them.
#pragma once

#include "piece/piece.hpp"

#include <array>
#include <optional>

namespace sunder::detail {

/// The courses of one material, in work space. Which way they run is up to each piece.
struct Courses {
    Vec3d origin;
    Vec3d up;
    double length = 0;  ///< With `height` and `depth`, of a brick.
    double height = 0;
    double depth = 0;
};

/// Whether it breaks along the joints of `Pattern::brick`. A skinned subject does not, nor one that is too small to
/// have any bricks in it.
bool is_brickwork(const Piece& piece, const Subject& subject);

/// Whether brickwork is one brick that the artist modelled.
bool is_one_brick(const Piece& piece, const Subject& subject);

/// `turn` is the rotation that the subject has had since it was baked.
Courses courses_of(const Piece& piece, const Subject& subject, const Affine& turn = Affine(identity_matrix));

/// The level direction in which a wall runs: that of most of its upright faces or, if it is curved, of those that a
/// given plane crosses. It agrees exactly with the joints that the solid has been cut along.
Vec3d find_heading(const Solid& solid, Vec3d up, const Plane* crossing);

/// The cells that a solid's joints bound, each half a brick long. They are numbered along the wall, then up, then
/// through it. Those at the ends take in all that is beyond them.
class BrickGrid {
public:
    /// It has cells only around `region`, or all through the solid if that is empty.
    BrickGrid(const Solid& solid, const Courses& courses, Vec3d heading, std::span<const Vec3> region = {});

    /// It may be huge. Nothing else can be called unless an `Index` holds it.
    double cell_count() const { return axes_[0].count * axes_[1].count * axes_[2].count; }
    double course_count() const { return axes_[1].count; }

    struct Brick {
        Index first_cell = 0;
        Vec3 center;
    };

    Brick brick_of(Index cell) const;

    struct Clump {
        Index label = 0;
        Solid solid;
    };

    /// Takes a label for each cell, and returns the matter that has each, by ascending label. It returns nothing if the
    /// solid crosses itself so badly that the cells cannot be put together.
    Array<Clump> divide(std::span<const Index> labels, const ShellTable& table, Memory* scratch) const;

private:
    struct Axis {
        Vec3d direction;
        double pitch = 0;
        double start = 0;  ///< Where the first cell would begin if it were like the others.
        double count = 0;
        double low = 0;  ///< With `high`, how far the solid goes.
        double high = 0;
        Index parity = 0;  ///< Of the first cell's number, counted from the origin of the courses.

        /// The middle of what the solid has of some cells.
        double middle(double first, double cells) const;
    };

    class Divider;

    Axis make_axis(Vec3d direction, double pitch, Vec3d origin, std::span<const Vec3> region) const;

    const Solid& solid_;
    std::array<Axis, 3> axes_;
};

}  // namespace sunder::detail
