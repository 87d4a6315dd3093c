#include "geometry/flat_mesh.hpp"

#include "math/pair_map.hpp"

#include <cassert>
#include <utility>

namespace sunder::detail {
namespace {

constexpr std::array<Index, 3> next_corner{1, 2, 0};
constexpr std::array<Index, 3> previous_corner{2, 0, 1};

Index next_of(Index half) {
    return half - half % 3 + next_corner[half % 3];
}

Index previous_of(Index half) {
    return half - half % 3 + previous_corner[half % 3];
}

/// The Delaunay test for the edge from `a` to `b`: whether the opposite angles, at `c` and `d`, sum to clearly more
/// than 180 degrees. The margin keeps four points on a circle from flipping back and forth.
bool violates_delaunay(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    const auto cosine = [&](Vec2 at) {
        return (double{a.x} - at.x) * (b.x - at.x) + (double{a.y} - at.y) * (b.y - at.y);
    };
    const double first = orient2d(a, b, c) * cosine(d);
    const double second = cosine(c) * orient2d(b, a, d);
    return first + second < -1e-4 * (std::abs(first) + std::abs(second));
}

}  // namespace

FlatMesh::FlatMesh(std::span<const Vec2> points, std::span<const IndexTriple> triangles, Memory* scratch)
    : points_(points.begin(), points.end(), scratch),
      triangles_(triangles.begin(), triangles.end(), scratch),
      origins_(scratch),
      twins_(3 * triangles.size(), no_index, scratch),
      edges_to_check_(scratch) {
    edges_to_check_.reserve(4 * triangles.size());
    PairMap unpaired(2 * triangles.size(), scratch);
    for (Index half = 0; half < twins_.size(); ++half) {
        const Index twin = std::exchange(unpaired.at(start_of(next_of(half)), start_of(half)), no_index);
        if (twin == no_index) {
            unpaired.at(start_of(half), start_of(next_of(half))) = half;
        } else {
            link_twins(half, twin);
            edges_to_check_.push_back(half);
        }
    }
    restore_delaunay();
}

void FlatMesh::refine(double max_area) {
    constexpr int max_rounds = 8;
    constexpr std::size_t usual_added = 32;
    points_.reserve(points_.size() + usual_added);
    origins_.reserve(usual_added);
    triangles_.reserve(triangles_.size() + 2 * usual_added);
    twins_.reserve(3 * triangles_.capacity());
    for (int round = 0; round < max_rounds; ++round) {
        const Index count = count_of(triangles_);
        for (Index triangle = 0; triangle < count; ++triangle) {
            const auto [a, b, c] = triangles_[triangle];
            if (orient2d(points_[a], points_[b], points_[c]) > 2 * max_area) split(triangle);
        }
        if (triangles_.size() == count) return;
    }
}

void FlatMesh::link_twins(Index half, Index twin) {
    assert(half < twins_.size() && (twin == no_index || twin < twins_.size()));
    twins_[half] = twin;
    if (twin != no_index) twins_[twin] = half;
}

void FlatMesh::flip_if_better(Index half) {
    const Index twin = twins_[half];
    if (twin == no_index) return;
    const Index a = start_of(half);
    const Index b = start_of(twin);
    const Index c = triangles_[half / 3][previous_corner[half % 3]];
    const Index d = triangles_[twin / 3][previous_corner[twin % 3]];
    if (!violates_delaunay(points_[a], points_[b], points_[c], points_[d])) return;
    if (orient2d(points_[c], points_[a], points_[d]) <= 0 || orient2d(points_[d], points_[b], points_[c]) <= 0) return;

    // The triangles (a, b, c) and (b, a, d) become (c, a, d) and (d, b, c).
    const std::array<Index, 4> outer{twins_[previous_of(half)], twins_[next_of(twin)], twins_[previous_of(twin)],
                                     twins_[next_of(half)]};
    const Index first = half - half % 3;
    const Index second = twin - twin % 3;
    triangles_[first / 3] = {c, a, d};
    triangles_[second / 3] = {d, b, c};
    const std::array<Index, 4> sides{first, first + 1, second, second + 1};
    for (std::size_t i = 0; i < 4; ++i) {
        link_twins(sides[i], outer[i]);
        edges_to_check_.push_back(sides[i]);
    }
    link_twins(first + 2, second + 2);
}

void FlatMesh::restore_delaunay() {
    // The budget ends the loop on a triangulation that folds over itself, which could otherwise flip for ever.
    for (std::size_t budget = 200 * triangles_.size(); !edges_to_check_.empty() && budget > 0; --budget) {
        const Index half = edges_to_check_.back();
        edges_to_check_.pop_back();
        flip_if_better(half);
    }
    edges_to_check_.clear();
}

void FlatMesh::split(Index triangle) {
    const IndexTriple corners = triangles_[triangle];
    const IndexTriple outer{twins_[3 * std::size_t{triangle}], twins_[3 * triangle + 1], twins_[3 * triangle + 2]};
    const Index middle = count_of(points_);
    const auto [a, b, c] = corners;
    points_.push_back(
        {(points_[a].x + points_[b].x + points_[c].x) / 3, (points_[a].y + points_[b].y + points_[c].y) / 3});
    origins_.push_back(corners);

    const IndexTriple thirds{triangle, count_of(triangles_), count_of(triangles_) + 1};
    triangles_.resize(triangles_.size() + 2);
    twins_.resize(3 * triangles_.size());
    for (std::size_t i = 0; i < 3; ++i) {
        triangles_[thirds[i]] = {corners[i], corners[(i + 1) % 3], middle};
        link_twins(3 * thirds[i], outer[i]);
        link_twins(3 * thirds[i] + 1, 3 * thirds[(i + 1) % 3] + 2);
        edges_to_check_.push_back(3 * thirds[i]);
    }
    restore_delaunay();
}

}  // namespace sunder::detail
