#include "script/targets.hpp"

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

namespace sunder::script {
namespace {

double squared_distance(Vec3 a, Vec3 b) {
    const double x = double{a.x} - b.x;
    const double y = double{a.y} - b.y;
    const double z = double{a.z} - b.z;
    return x * x + y * y + z * z;
}

}  // namespace

Result<IslandId> nearest_island(const Body& body, const std::set<IslandId>& islands, Vec3 point) {
    IslandId nearest = *islands.begin();
    if (islands.size() == 1) return nearest;

    double least = std::numeric_limits<double>::infinity();
    std::vector<FragmentId> fragments;
    for (const IslandId island : islands) {
        if (const Status listed = body.fragments(island, fragments); !listed) return listed.error();
        for (const FragmentId id : fragments) {
            const double distance = squared_distance(body.fragment(id)->cell_center, point);
            if (distance >= least) continue;
            least = distance;
            nearest = island;
        }
    }
    return nearest;
}

Result<std::set<IslandId>> islands_to_strike(const Body& body, const std::set<IslandId>& standing, const Blow& blow,
                                             Scope scope) {
    if (standing.empty()) return standing;
    if (scope == Scope::graph) return std::set{*standing.begin()};

    std::optional<Vec3> point;
    if (const auto* projectile = std::get_if<Projectile>(&blow)) point = projectile->at;
    if (const auto* impact = std::get_if<Impact>(&blow)) point = impact->at;
    if (!point) return standing;
    const Result<IslandId> nearest = nearest_island(body, standing, *point);
    if (!nearest) return nearest.error();
    return std::set{*nearest};
}

Result<std::vector<IslandId>> islands_in_the_way(const Body& body, const std::set<IslandId>& islands,
                                                 const Bullet& bullet) {
    if (islands.size() == 1) return std::vector{*islands.begin()};

    std::vector<std::pair<double, IslandId>> entries;
    std::vector<Passage> passages;
    for (const IslandId island : islands) {
        if (const Status traced = body.trace(island, bullet, passages); !traced) return traced.error();
        if (passages.empty()) continue;
        entries.emplace_back(squared_distance(bullet.from, passages.front().entry.point), island);
    }
    std::sort(entries.begin(), entries.end());
    std::vector<IslandId> met(entries.size());
    std::transform(entries.begin(), entries.end(), met.begin(), [](const auto& entry) { return entry.second; });
    return met;
}

}  // namespace sunder::script
