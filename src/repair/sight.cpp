#include "repair/sight.hpp"

#include "geometry/outline.hpp"
#include "repair/patch.hpp"

#include <algorithm>
#include <cmath>

namespace sunder::detail {
namespace {

constexpr double weight_from_below = 0.1;

Vec3 eye_direction(Vec3 normal, Vec3 random) {
    return unit(normal + random, normal);
}

}  // namespace

float clearance_for(float size) {
    return std::max(1e-4F * size, 4 * rounding_noise);
}

const RayCaster& Sight::caster() {
    if (!caster_) {
        append(positions_, soup_.positions);
        caster_.emplace(positions_, soup_.faces, scratch_);
    }
    return *caster_;
}

Sight::Hit Sight::hit_of(const RayHit& hit) const {
    const bool is_front = hit.entering != (soup_.flipped[hit.triangle] != 0) || soup_.two_sided[hit.triangle] != 0;
    return {hit.distance, hit.triangle, is_front};
}

Array<SurfaceSample> Sight::sample_patch(std::span<const PatchTriangle> patch, Index count) const {
    Array<IndexTriple> triangles(patch.size(), scratch_);
    std::ranges::transform(patch, triangles.begin(), &PatchTriangle::points);
    return sample_surface(soup_.positions, triangles, count, scratch_);
}

Sight::Exposure Sight::exposure_of(std::span<const Index> faces, Index ray_count) {
    if (workers_.is_cancelled()) return {};
    const Array<IndexTriple> triangles = wound_faces(faces, soup_, scratch_);
    Aabb box;
    for (const auto [a, b, c] : triangles) {
        box.add(box_of({soup_.positions[a], soup_.positions[b], soup_.positions[c]}));
    }
    const float clearance = clearance_for(box.diagonal());
    Exposure exposure;
    for (const SurfaceSample& sample : sample_surface(soup_.positions, triangles, ray_count, scratch_)) {
        const auto escapes = [&](Vec3 side) {
            return caster().is_clear({sample.point + side * clearance, eye_direction(side, sample.scatter)}) ? 1 : 0;
        };
        exposure.front += escapes(sample.normal);
        exposure.back += escapes(-sample.normal);
    }
    return exposure;
}

double Sight::visible_area(std::span<const PatchTriangle> patch, double shell_area) {
    if (workers_.is_cancelled()) return 0;
    const double area = measure_patch(soup_.positions, patch).area;
    const auto ray_count = static_cast<Index>(std::clamp(800 * area / shell_area, 8.0, 256.0));
    const float clearance = clearance_for(static_cast<float>(std::sqrt(shell_area)));
    double seen = 0;
    for (const SurfaceSample& sample : sample_patch(patch, ray_count)) {
        const Vec3 start = sample.point + sample.normal * clearance;
        const Vec3 toward_eye = eye_direction(sample.normal, sample.scatter);
        if (!caster().is_clear({start, toward_eye})) continue;
        const std::optional<Hit> behind = cast({start, -toward_eye});
        if (!behind || behind->is_front) seen += toward_eye.y < 0 ? weight_from_below : 1;
    }
    return area * seen / ray_count;
}

float Sight::depth_of_hidden_fronts(std::span<const PatchTriangle> patch, double shell_area) {
    constexpr Index ray_count = 128;
    const float clearance = clearance_for(static_cast<float>(std::sqrt(shell_area)));
    float depth = 0;
    for (const SurfaceSample& sample : sample_patch(patch, ray_count)) {
        const std::optional<Hit> behind = cast({sample.point + sample.normal * clearance, -sample.normal});
        if (behind && behind->is_front) depth = std::max(depth, behind->distance);
    }
    return depth;
}

}  // namespace sunder::detail
