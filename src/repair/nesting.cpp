#include "repair/nesting.hpp"

#include "geometry/ray.hpp"
#include "math/kernels.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace sunder::detail {
namespace {

/// An approximate containment test. It tries the six extreme points of `inner`, and then ten from all over it.
bool lies_within(const Solid& inner, const Solid& outer, const ShellTable& table) {
    constexpr std::array<Vec3, 6> axes{{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};
    std::array<Index, 16> samples{};
    support_points(inner.points, axes, samples);
    for (std::size_t i = axes.size(); i < samples.size(); ++i) {
        samples[i] = static_cast<Index>((i - axes.size()) * inner.points.size() / (samples.size() - axes.size()));
    }
    return std::all_of(samples.begin(), samples.end(),
                       [&](Index i) { return encloses(outer, table, inner.points[i]); });
}

/// Calls `visit(ray)` for rays that point inward from the shell's skin, distributed evenly by area.
template <class Visit>
void for_each_inward_ray(const Solid& shell, Index first_patch, int ray_count, Visit visit) {
    const auto area_of = [&](const Triangle& triangle) {
        const auto [a, b, c] = triangle.points;
        return triangle.source < first_patch ? area_vector(shell.points[a], shell.points[b], shell.points[c]) : Vec3{};
    };
    double total = 0;
    for (const Triangle& triangle : shell.triangles) {
        total += length(area_of(triangle));
    }
    double passed = 0;
    int cast = 0;
    for (const Triangle& triangle : shell.triangles) {
        const auto [a, b, c] = triangle.points;
        passed += length(area_of(triangle));
        for (; cast < ray_count && (cast + 0.5) * total < passed * ray_count; ++cast) {
            const Vec3 inward = -unit(area_of(triangle));
            const Vec3 middle = (shell.points[a] + shell.points[b] + shell.points[c]) / 3;
            visit(Ray{middle + inward * (8 * rounding_noise), inward});
        }
    }
}

}  // namespace

Array<Index> find_cavities(std::span<const Solid> shells, std::span<const double> volumes,
                           std::span<const Index> families, const ShellTable& table, Memory* scratch) {
    assert(volumes.size() == shells.size() && families.size() == shells.size());
    Array<Aabb> boxes(scratch);
    Array<std::pair<double, Index>> largest_first(scratch);
    for (Index shell = 0; shell < shells.size(); ++shell) {
        boxes.push_back(bounds(shells[shell].points));
        if (volumes[shell] != 0) largest_first.emplace_back(-std::abs(volumes[shell]), shell);
    }
    std::sort(largest_first.begin(), largest_first.end());

    const Bvh tree(boxes, scratch);
    Array<Index> cavity_of(shells.size(), no_index, scratch);
    for (const auto& entry : largest_first) {
        const Index inner = entry.second;
        Index container = no_index;
        tree.for_each_overlap(boxes[inner], [&](Index outer) {
            const double size = std::abs(volumes[outer]);
            if (size <= std::abs(volumes[inner]) || families[outer] != families[inner]) return;
            if ((volumes[inner] > 0 && volumes[outer] > 0) || !boxes[outer].contains(boxes[inner])) return;
            if (container != no_index && size >= std::abs(volumes[container])) return;
            if (lies_within(shells[inner], shells[outer], table)) container = outer;
        });
        // A shell inside a cavity is a solid again.
        if (container != no_index && cavity_of[container] == no_index) cavity_of[inner] = container;
    }
    return cavity_of;
}

Array<Index> find_sleeves(std::span<const Solid> shells, std::span<const Index> candidates, Index first_patch,
                          const ShellTable& table, Memory* scratch) {
    Solid all(scratch);
    for (const Solid& shell : shells) {
        merge_into(all, shell);
    }
    Array<IndexTriple> triangles(scratch);
    for (const Triangle& triangle : all.triangles) {
        triangles.push_back(triangle.points);
    }
    const RayCaster caster(all.points, triangles, scratch);

    constexpr int ray_count = 24;
    Array<Index> sleeves(scratch);
    for (const Index candidate : candidates) {
        const auto is_own = [&](const RayHit& hit) {
            return table.shell_of(all.triangles[hit.triangle].source) == candidate;
        };
        const auto stops_ray = [&](const RayHit& hit) {
            const Index source = all.triangles[hit.triangle].source;
            return is_own(hit) || (hit.entering && source < first_patch && !table.of_source(source).sheet);
        };
        int wrapping = 0;
        for_each_inward_ray(shells[candidate], first_patch, ray_count, [&](const Ray& ray) {
            const std::optional<RayHit> hit = caster.cast(ray, stops_ray);
            if (hit && !is_own(*hit)) ++wrapping;
        });
        if (2 * wrapping > ray_count) sleeves.push_back(candidate);
    }
    return sleeves;
}

}  // namespace sunder::detail
