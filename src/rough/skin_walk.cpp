#include "rough/skin_walk.hpp"

#include <algorithm>
#include <tuple>

namespace sunder::detail {
namespace {

/// A place this near to an edge or a vertex is put on it, so that a rim which slides along a crease stays there.
constexpr double snap_distance = 4 * rounding_noise;

/// The place that is this far from the half-edge's lower vertex to its higher one. Both half-edges then agree.
SkinPlace place_from_lower(const SkinMesh& mesh, Index half, double fraction) {
    const auto higher = static_cast<float>(fraction);
    return mesh.start_of(half) < mesh.end_of(half) ? place_on_edge(half, 1 - higher, higher)
                                                   : place_on_edge(half, higher, 1 - higher);
}

std::array<Vec3d, 2> ends_from_lower(const SkinMesh& mesh, Index half) {
    const Index from = mesh.start_of(half);
    const Index to = mesh.end_of(half);
    return {widen(mesh.point(std::min(from, to))), widen(mesh.point(std::max(from, to)))};
}

double fraction_nearest(Vec3d point, Vec3d from, Vec3d to) {
    const double square = length_squared(to - from);
    return square > 0 ? std::clamp(dot(point - from, to - from) / square, 0.0, 1.0) : 0;
}

struct PlaceAndGap {
    SkinPlace place;
    double square = 0;  ///< Of its distance from the target.
};

PlaceAndGap nearest_on_edge(const SkinMesh& mesh, Index half, Vec3d target) {
    const auto [low, high] = ends_from_lower(mesh, half);
    double fraction = fraction_nearest(target, low, high);
    const double snap = snap_distance * snap_distance / std::max(length_squared(high - low), 1e-30);
    if (fraction * fraction < snap) fraction = 0;
    if ((1 - fraction) * (1 - fraction) < snap) fraction = 1;
    return {place_from_lower(mesh, half, fraction), length_squared(lerp(low, high, fraction) - target)};
}

PlaceAndGap nearest_in_triangle(const SkinMesh& mesh, Index source, Vec3d target) {
    const std::array<Vec3, 3> corners = mesh.corners_of(source);
    const std::array at{widen(corners[0]) - target, widen(corners[1]) - target, widen(corners[2]) - target};
    const Vec3d normal = area_vector(at[0], at[1], at[2]);
    const double square = length_squared(normal);

    std::array<double, 3> weights{};
    PlaceAndGap nearest{{}, Aabb::far};
    for (Index side = 0; side < 3; ++side) {
        const Index next = (side + 1) % 3;
        const double area = weights[(side + 2) % 3] = dot(cross(at[side], at[next]), normal);
        const double min_square = snap_distance * snap_distance * length_squared(at[next] - at[side]) * square;
        if (area > 0 && area * area > min_square) continue;
        const PlaceAndGap on_edge = nearest_on_edge(mesh, 3 * source + side, target);
        if (on_edge.square < nearest.square) nearest = on_edge;
    }
    if (nearest.place.source != no_index) return nearest;
    const double height = dot(at[0], normal);
    return {{source, narrow(Vec3d{weights[0], weights[1], weights[2]} / square)}, height * height / square};
}

/// How far along an edge it passes nearest to a line's stretch, and the square of the gap there.
std::pair<double, double> nearest_approach(const std::array<Vec3d, 2>& edge, Vec3d from, Vec3d to) {
    const Vec3d along = to - from;
    const Vec3d normal = cross(edge[1] - edge[0], along);
    const double square = length_squared(normal);
    const double crossing =
        square > 1e-40 ? std::clamp(dot(cross(from - edge[0], along), normal) / square, 0.0, 1.0) : 0;
    const Vec3d on_line = lerp(from, to, fraction_nearest(lerp(edge[0], edge[1], crossing), from, to));
    const double fraction = fraction_nearest(on_line, edge[0], edge[1]);
    return {fraction, length_squared(lerp(edge[0], edge[1], fraction) - on_line)};
}

}  // namespace

SkinPlace nearest_place(const SkinMesh& mesh, const SkinPlace& start, Vec3 target) {
    constexpr int max_steps = 1000;
    PlaceAndGap best{start, Aabb::far};
    Index searched = no_index;
    for (int step = 0; step < max_steps && best.place.source != searched; ++step) {
        const SkinPlace here = best.place;
        mesh.for_each_name(here, [&](const SkinPlace& name) {
            if (name.source == here.source && step > 0) return;
            const PlaceAndGap found = nearest_in_triangle(mesh, name.source, widen(target));
            if (found.square < best.square) best = found;
        });
        searched = step > 0 ? here.source : no_index;
    }
    return best.place;
}

std::span<const SkinStep> SkinPathFinder::find(const SkinPlace& from, const SkinPlace& to) {
    steps_.assign(1, {from, to});
    if (from.source == to.source) return steps_;
    steps_.clear();
    const Vec3 start = mesh_.position_of(from);
    const Vec3 end = mesh_.position_of(to);
    // A search lists its steps from the goal backward.
    if (std::tie(start.x, start.y, start.z) > std::tie(end.x, end.y, end.z)) {
        if (!search(to, from)) return {};
        for (SkinStep& step : steps_) {
            std::swap(step.from, step.to);
        }
    } else if (search(from, to)) {
        std::reverse(steps_.begin(), steps_.end());
    }
    return steps_;
}

bool SkinPathFinder::search(const SkinPlace& from, const SkinPlace& to) {
    constexpr std::size_t max_visits = 2000;
    goals_.clear();
    visits_.clear();
    mesh_.for_each_name(to, [&](const SkinPlace& name) { goals_.push_back(name); });
    mesh_.for_each_name(from, [&](const SkinPlace& name) { visits_.push_back({name, name}); });
    const Vec3 start = mesh_.position_of(from);
    const Vec3 end = mesh_.position_of(to);
    for (Index next = cheapest_visit(); next != no_index && visits_.size() < max_visits; next = cheapest_visit()) {
        const auto goal = std::ranges::find(goals_, visits_[next].entry.source, &SkinPlace::source);
        if (goal != goals_.end()) {
            trace_back(next, *goal);
            return true;
        }
        cross_sides(next, start, end);
    }
    return false;
}

Index SkinPathFinder::cheapest_visit() const {
    const auto rank = [&](Index i) { return std::tie(visits_[i].cost, visits_[i].entry.source); };
    Index best = no_index;
    for (Index i = 0; i < visits_.size(); ++i) {
        if (!visits_[i].is_done && (best == no_index || rank(i) < rank(best))) best = i;
    }
    return best;
}

void SkinPathFinder::cross_sides(Index visit, Vec3 from, Vec3 to) {
    // A way passes vertices by, and of two that are as straight it is the one that crosses fewer edges.
    constexpr double min_fraction = 1e-4;
    constexpr double cost_of_edge = snap_distance * snap_distance;
    visits_[visit].is_done = true;
    const Index source = visits_[visit].entry.source;
    for (Index half = 3 * source; half < 3 * source + 3; ++half) {
        const Index twin = mesh_.twin_of(half);
        if (twin == no_index) continue;
        const auto is_there = [&](const Visit& other) { return other.entry.source == twin / 3; };
        const auto known = std::ranges::find_if(visits_, is_there);
        if (known != visits_.end() && known->is_done) continue;

        const auto [nearest, square] = nearest_approach(ends_from_lower(mesh_, half), widen(from), widen(to));
        const double fraction = std::clamp(nearest, min_fraction, 1 - min_fraction);
        const Visit next{place_from_lower(mesh_, twin, fraction), place_from_lower(mesh_, half, fraction), visit,
                         visits_[visit].cost + square + cost_of_edge};
        if (known == visits_.end()) {
            visits_.push_back(next);
        } else if (next.cost < known->cost) {
            *known = next;
        }
    }
}

void SkinPathFinder::trace_back(Index last, const SkinPlace& goal) {
    SkinPlace end = goal;
    for (Index i = last; i != no_index; i = visits_[i].before) {
        steps_.push_back({visits_[i].entry, end});
        end = visits_[i].exit;
    }
}

}  // namespace sunder::detail
