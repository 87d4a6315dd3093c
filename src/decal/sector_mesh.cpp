#include "decal/sector_mesh.hpp"

#include <algorithm>
#include <cmath>

namespace sunder::detail {
namespace {

constexpr double weld_distance = 2e-5;

bool is_mark_sliver(Vec3d a, Vec3d b, Vec3d c) {
    const double longest = std::max({length_squared(b - a), length_squared(c - b), length_squared(a - c)});
    return 2 * projected_area(a, b, c) <= weld_distance * std::sqrt(longest);
}

bool is_inside_edge(Vec3d point, Vec3d from, Vec3d to) {
    const double along = dot(point - from, to - from);
    const double whole = length_squared(to - from);
    if (along <= 0 || along >= whole) return false;
    return length_squared(cross(point - from, to - from)) <= 4 * weld_distance * weld_distance * whole;
}

}  // namespace

SectorMesh::SectorMesh(std::size_t max_triangles, Memory* memory)
    : max_triangles_(max_triangles), vertices_(memory), triangles_(memory), ring_(memory) {
    vertices_.reserve(max_triangles + 3);
    triangles_.reserve(max_triangles);
    ring_.reserve(max_triangles);
}

void SectorMesh::clear() {
    vertices_.clear();
    triangles_.clear();
    has_overflowed_ = false;
}

void SectorMesh::add(Vec3d a, Vec3d b, Vec3d c) {
    if (is_mark_sliver(a, b, c)) return;
    has_overflowed_ = has_overflowed_ || triangles_.size() == max_triangles_ || vertices_.size() > max_triangles_;
    if (has_overflowed_) return;
    const Triangle triangle{weld(a), weld(b), weld(c)};
    if (triangle[0] != triangle[1] && triangle[1] != triangle[2] && triangle[2] != triangle[0]) {
        triangles_.push_back(triangle);
    }
}

Index SectorMesh::weld(Vec3d point) {
    for (Index i = count_of(vertices_); i-- > 0;) {
        if (length_squared(vertices_[i].position - point) <= weld_distance * weld_distance) return i;
    }
    vertices_.push_back({point});
    return count_of(vertices_) - 1;
}

void SectorMesh::fix_t_junctions() {
    for (Index vertex = 0; vertex < vertices_.size(); ++vertex) {
        for (std::size_t i = triangles_.size(); i-- > 0 && triangles_.size() < max_triangles_;) {
            const Triangle whole = triangles_[i];
            if (std::ranges::count(whole, vertex) > 0) continue;
            for (std::size_t from = 0; from < 3; ++from) {
                const std::size_t to = (from + 1) % 3;
                const Vec3d point = vertices_[vertex].position;
                if (!is_inside_edge(point, vertices_[whole[from]].position, vertices_[whole[to]].position)) continue;
                triangles_[i][to] = vertex;
                triangles_.emplace_back(whole)[from] = vertex;
                break;
            }
        }
    }
}

void SectorMesh::find_ring(Index vertex) {
    ring_.clear();
    for (const Triangle& triangle : triangles_) {
        for (std::size_t i = 0; i < 3; ++i) {
            if (triangle[i] == vertex) ring_.push_back({triangle[(i + 1) % 3], triangle[(i + 2) % 3]});
        }
    }
}

std::ptrdiff_t SectorMesh::outline_balance(Index neighbor) const {
    return std::ranges::count(ring_, neighbor, &RingEdge::from) - std::ranges::count(ring_, neighbor, &RingEdge::to);
}

std::optional<SectorMesh::CollapseError> SectorMesh::collapse_error(Index from, Index to,
                                                                    const CollapseLimits& limits) const {
    constexpr double min_area = 1e-7;
    const Vec3d old = vertices_[from].position;
    const Vec3d target = vertices_[to].position;
    double ring_area = 0;
    double swept_volume = 0;
    double lost = 0;
    double gained = 0;
    for (const RingEdge& edge : ring_) {
        const Vec3d a = vertices_[edge.from].position;
        const Vec3d b = vertices_[edge.to].position;
        const double before = projected_area(old, a, b);
        const bool survives = edge.from != to && edge.to != to;
        if (survives && projected_area(target, a, b) < std::min(before, min_area)) return std::nullopt;
        ring_area += std::abs(before);
        swept_volume += std::abs(dot(area_vector(old, a, b), target - old)) / 2;

        const bool leaves = outline_balance(edge.from) > 0;
        const bool arrives = outline_balance(edge.to) < 0;
        for (const double swept :
             {leaves ? projected_area(old, a, target) : 0, arrives ? projected_area(b, old, target) : 0}) {
            (swept > 0 ? lost : gained) += std::abs(swept);
        }
    }
    const double height = vertices_[from].height_error + swept_volume / std::max(ring_area, min_area);
    if (lost + gained > limits.area || gained > limits.overhang || height > limits.height) return std::nullopt;
    return CollapseError{lost + gained, height};
}

void SectorMesh::merge(Index from, Index to) {
    for (Triangle& triangle : triangles_) {
        std::ranges::replace(triangle, from, to);
    }
    std::erase_if(triangles_, [&](const Triangle& triangle) { return std::ranges::count(triangle, to) > 1; });
}

std::size_t SectorMesh::collapse(const CollapseLimits& limits, std::size_t wanted) {
    const std::size_t before = size();
    for (Index from = 0; from < vertices_.size() && before - size() < wanted; ++from) {
        find_ring(from);
        Index target = no_index;
        CollapseError best;
        const auto consider = [&](Index to) {
            const std::optional<CollapseError> error = collapse_error(from, to, limits);
            if (!error || (target != no_index && error->area + error->height >= best.area + best.height)) return;
            target = to;
            best = *error;
        };
        for (const RingEdge& edge : ring_) {
            consider(edge.from);
            if (outline_balance(edge.to) < 0) consider(edge.to);
        }
        if (target == no_index) continue;
        vertices_[target].height_error = std::max(vertices_[target].height_error, best.height);
        merge(from, target);
    }
    return before - size();
}

void SectorMesh::remove(std::size_t triangle) {
    triangles_[triangle] = triangles_.back();
    triangles_.pop_back();
}

std::array<Vec3d, 3> SectorMesh::corners(std::size_t triangle) const {
    const auto [a, b, c] = triangles_[triangle];
    return {vertices_[a].position, vertices_[b].position, vertices_[c].position};
}

}  // namespace sunder::detail
