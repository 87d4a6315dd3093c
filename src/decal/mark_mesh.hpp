// A mark's triangles while it is being shaped, and how they are brought within the count that a slot holds.
//
// All is in the mark's own space. Its rim is the hexagon with corners 1 from the origin in x and y, and z is along its
// normal. Darkness is linear within each of the hexagon's six sectors, so no triangle may lie in two.
#pragma once

#include "decal/sector_mesh.hpp"

#include <array>
#include <numbers>

namespace sunder::detail {

inline constexpr std::uint32_t fan_triangles = 6;
inline constexpr double hexagon_apothem = std::numbers::sqrt3 / 2;
inline constexpr std::array<Vec3d, fan_triangles + 1> rim_corners{{{1, 0},
                                                                   {0.5, hexagon_apothem},
                                                                   {-0.5, hexagon_apothem},
                                                                   {-1, 0},
                                                                   {-0.5, -hexagon_apothem},
                                                                   {0.5, -hexagon_apothem},
                                                                   {1, 0}}};

struct MarkCorner {
    Vec3 position;
    float darkness = 0;  ///< 1 at the mark's centre, and 0 at its rim.
};

/// The sector that a point is in.
std::size_t sector_of(Vec3d point);

/// It takes its memory once.
class MarkMesh {
public:
    /// `max_triangles` is what a slot holds. Until it is written, the mesh may have many more.
    MarkMesh(std::size_t max_triangles, Memory* memory);

    void clear();
    void add(std::size_t sector, Vec3d a, Vec3d b, Vec3d c) { sectors_[sector].add(a, b, c); }
    /// Whether a triangle was left out for lack of room.
    bool has_overflowed() const;

    /// Simplifies it if it has too many triangles: first with no change of shape, then by ever larger changes to its
    /// outline, and last by dropping the faintest triangles. Its surface moves by about `max_height` at most.
    void fit(double max_height);
    /// As seen along z.
    double area() const;
    /// Writes three corners for each triangle, and returns the count of corners. It must have been fitted.
    std::size_t write(std::span<MarkCorner> out) const;

private:
    std::size_t excess() const;
    void drop_faintest();

    std::size_t max_triangles_;
    Array<SectorMesh> sectors_;
};

}  // namespace sunder::detail
