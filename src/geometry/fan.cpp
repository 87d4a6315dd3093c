#include "geometry/fan.hpp"

namespace sunder::detail {
namespace {

/// The minimum height of a triangle in a fan. It is far more than rounding could give to a degenerate one.
constexpr float min_fan_height = 4 * rounding_noise;

/// The signed triangles from any point to an outline's edges add up to its region, so if all are positive they tile it.
/// This writes the positive ones and returns their count. Being branchless, it may write one more after them.
std::size_t write_fan(Index apex, std::span<const Vec3> points, std::span<const Edge> outline, PlaneProjection flat,
                      double min_turn, IndexTriple* triangles) {
    const Vec2 origin = flat(points[apex]);
    IndexTriple* next = triangles;
    for (const Edge& edge : outline) {
        *next = {apex, edge.from, edge.to};
        next += orient2d(origin, flat(points[edge.from]), flat(points[edge.to])) > min_turn ? 1 : 0;
    }
    return static_cast<std::size_t>(next - triangles);
}

}  // namespace

std::span<const IndexTriple> find_fan(std::span<const Vec3> points, std::span<const Edge> outline, Vec3 normal,
                                      FanRoom& room) {
    if (outline.size() < 3 || outline.size() > max_fan_edges) return {};
    // The last edge is the side that the latest cut made. Its ends are the corners most likely to see all the others.
    const Edge last = outline.back();
    if (last.from == last.to) return {};
    const PlaneProjection flat(normal);
    const Vec2 from = flat(points[last.from]);
    const Vec2 to = flat(points[last.to]);
    const double min_turn = min_fan_height * (std::abs(to.x - from.x) + std::abs(to.y - from.y));

    // Only the two edges at the apex may give no triangle.
    const std::size_t count = outline.size() - 2;
    if (write_fan(last.from, points, outline, flat, min_turn, room.data()) == count) return {room.data(), count};
    if (write_fan(last.to, points, outline, flat, min_turn, room.data()) == count) return {room.data(), count};
    return {};
}

}  // namespace sunder::detail
