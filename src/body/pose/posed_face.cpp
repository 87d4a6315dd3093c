#include "body/pose/posed_face.hpp"

#include <algorithm>
#include <array>

namespace sunder::detail {

std::array<double, 3> PosedFace::barycentrics_of(Vec3d point) const {
    const Vec3d normal = scaled_normal();
    if (length_squared(normal) == 0) return {1.0 / 3, 1.0 / 3, 1.0 / 3};
    const auto coordinate = [&](Vec3d a, Vec3d b) {
        return dot(area_vector(point, a, b), normal) / dot(normal, normal);
    };
    return {coordinate(corners[1], corners[2]), coordinate(corners[2], corners[0]), coordinate(corners[0], corners[1])};
}

Vec3d PosedFace::closest_to(Vec3d point) const {
    const auto [u, v, w] = barycentrics_of(point);
    const auto& [a, b, c] = corners;
    if (std::min({u, v, w}) >= 0) return a * u + b * v + c * w;
    const std::array on_edges{closest_on_segment(point, a, b), closest_on_segment(point, b, c),
                              closest_on_segment(point, c, a)};
    const auto is_nearer = [&](Vec3d p, Vec3d q) { return length_squared(p - point) < length_squared(q - point); };
    return *std::min_element(on_edges.begin(), on_edges.end(), is_nearer);
}

std::optional<double> PosedFace::intersect_segment(Vec3d from, Vec3d to) const {
    const Vec3d normal = scaled_normal();
    const double approach = dot(normal, to - from);
    if (approach == 0) return std::nullopt;
    const double along = dot(normal, corners[0] - from) / approach;
    if (along < 0 || along > 1) return std::nullopt;
    const auto [u, v, w] = barycentrics_of(lerp(from, to, along));
    return std::min({u, v, w}) >= -1e-5 ? std::optional(along) : std::nullopt;
}

std::optional<std::array<Vec3d, 2>> PosedFace::section(Vec3d point, Vec3d normal) const {
    const auto height_of = [&](std::size_t i) { return dot(corners[i] - point, normal); };
    const std::array heights{height_of(0), height_of(1), height_of(2)};
    if ((heights[0] > 0) == (heights[1] > 0) && (heights[1] > 0) == (heights[2] > 0)) return std::nullopt;
    std::array<Vec3d, 2> ends{};
    for (std::size_t i = 0; i < 3; ++i) {
        const std::size_t next = (i + 1) % 3;
        if ((heights[i] > 0) == (heights[next] > 0)) continue;
        ends[heights[i] > 0 ? 0 : 1] = lerp(corners[i], corners[next], heights[i] / (heights[i] - heights[next]));
    }
    return ends;
}

Vec3d closest_on_segment(Vec3d point, Vec3d from, Vec3d to) {
    const double span = length_squared(to - from);
    return span > 0 ? lerp(from, to, std::clamp(dot(point - from, to - from) / span, 0.0, 1.0)) : from;
}

}  // namespace sunder::detail
