#include "mesh/clearance.hpp"
#include "math/hash.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <optional>
#include <vector>

namespace sunder::detail {
namespace {

/// The depth of a triangle at a place, if it covers that.
std::optional<double> depth_at(Vec2 place, const CapSpaceTriangle& triangle) {
    const auto corner = [&](std::size_t i) { return Vec2{triangle[i % 3].x, triangle[i % 3].y}; };
    const double whole = orient2d(corner(0), corner(1), corner(2));
    double depth = 0;
    for (std::size_t i = 0; i < 3; ++i) {
        const double weight = orient2d(corner(i + 1), corner(i + 2), place) / whole;
        if (!(weight >= 0)) return std::nullopt;
        depth += weight * triangle[i].z;
    }
    return depth;
}

/// A square with one dent in it.
struct DentedSquare {
    void keep_above(std::span<const CapSpaceTriangle> faces) {
        Clearance clearance(points, triangles, depths, std::pmr::get_default_resource());
        for (const CapSpaceTriangle& face : faces) {
            clearance.keep_above(face);
        }
    }

    double depth_of(Vec2 place) const {
        const auto sunk = [&](Index point) { return Vec3{points[point].x, points[point].y, depths[point]}; };
        double depth = 0;
        for (const auto& [a, b, c] : triangles) {
            depth = std::max(depth, depth_at(place, {sunk(a), sunk(b), sunk(c)}).value_or(0));
        }
        return depth;
    }

    std::vector<Vec3> points{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0.4F, 0.55F, 0}};
    std::vector<IndexTriple> triangles{{0, 1, 4}, {1, 2, 4}, {2, 3, 4}, {3, 0, 4}};
    std::vector<float> depths{0, 0, 0, 0, 0.2F};
};

TEST(Clearance, LeavesADentThatHasRoomAndLiftsOneThatHasNot) {
    const auto depth_over_floor = [](float z) {
        DentedSquare square;
        const CapSpaceTriangle floor{{{-1, -1, z}, {-1, 4, z}, {4, -1, z}}};
        square.keep_above({&floor, 1});
        return square.depths.back();
    };
    EXPECT_EQ(depth_over_floor(0.48F), 0.2F);
    EXPECT_NEAR(depth_over_floor(0.25F), 0.42 * 0.25, 1e-5);
}

RC_GTEST_PROP(Clearance, KeepsADentInTheNearerHalfOfTheWayToEveryFace, (std::uint32_t seed)) {
    Index drawn = 0;
    const auto draw = [&] { return random_unit(seed, drawn++); };
    std::vector<CapSpaceTriangle> faces(1 + seed % 6);
    for (CapSpaceTriangle& face : faces) {
        for (Vec3& corner : face) {
            corner = {2 * draw() - 0.5F, 2 * draw() - 0.5F, draw()};
        }
        if (area_vector(face[0], face[1], face[2]).z > 0) std::swap(face[1], face[2]);
    }
    DentedSquare square;
    square.keep_above(faces);
    for (int sample = 0; sample < 200; ++sample) {
        const Vec2 place{draw(), draw()};
        for (const CapSpaceTriangle& face : faces) {
            RC_ASSERT(square.depth_of(place) <= 0.42 * depth_at(place, face).value_or(1) + 1e-5);
        }
    }
}

}  // namespace
}  // namespace sunder::detail
