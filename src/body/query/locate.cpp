#include "body/query/locate.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace sunder::detail {
namespace {

Vec3d middle_of(const Aabb& box) {
    return (widen(box.low) + widen(box.high)) / 2;
}

}  // namespace

Array<Index> fragments_around(const BodyData& body, Index island, Vec3 point, double radius, Memory* scratch) {
    Array<Index> found(scratch);
    const auto enters = [&](const Aabb& box) { return gap_between(box, {point, point}) <= radius; };
    for_each_near(body, island, enters, [&](Index id) {
        // The tree's AABBs depend on the body's history, so the fragment's own is tested again.
        if (enters(body.batches.box_of(id))) found.push_back(id);
    });
    std::sort(found.begin(), found.end());
    return found;
}

Index nearest_fragment(const BodyData& body, Index island, Vec3 point) {
    std::pair best{std::numeric_limits<double>::max(), no_index};
    const auto consider = [&](Index id) {
        best = std::min(best, {length(widen(body.fragments.cell_center(id)) - widen(point)), id});
    };
    // The radius grows until something is found within it. Within one search, the best distance so far prunes the tree.
    const Aabb spot{point, point};
    double radius = body.tree.longest_bond() + body.space().scale / 1024;
    for (;; radius *= 4) {
        const auto enters = [&](const Aabb& box) {
            return gap_between(box, spot) * 0.999 <= std::min(radius, best.first);
        };
        for_each_near(body, island, enters, consider);
        if (best.first <= radius || is_small_island(body, island)) return best.second;
    }
}

bool is_near_segment(const Aabb& box, Vec3 from, Vec3 to, double radius) {
    const Aabb span{min(from, to), max(from, to)};
    if (gap_between(box, span) * 0.999 > radius) return false;
    return distance_to_segment(middle_of(box), widen(from), widen(to)) <= radius + 0.501 * box.diagonal();
}

bool is_near_plane(const Aabb& box, Vec3 point, Vec3d normal, double margin) {
    const Vec3d lean{std::abs(normal.x), std::abs(normal.y), std::abs(normal.z)};
    return std::abs(dot(middle_of(box) - widen(point), normal)) <= margin + 0.501 * dot(widen(box.size()), lean);
}

}  // namespace sunder::detail
