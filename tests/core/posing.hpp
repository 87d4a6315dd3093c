// Seeing a skinned body as a game would draw it.
#pragma once

#include <sunder/sunder.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <vector>

namespace sunder::test {

inline Vec3 sum_of(Vec3 a, Vec3 b, float share = 1) {
    return {a.x + b.x * share, a.y + b.y * share, a.z + b.z * share};
}

inline float apart(Vec3 a, Vec3 b) {
    return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z);
}

inline Vec3 through(const Matrix& m, Vec3 p) {
    const auto row = [&](std::size_t i) { return m[i] * p.x + m[4 + i] * p.y + m[8 + i] * p.z + m[12 + i]; };
    return {row(0), row(1), row(2)};
}

/// A skinned mesh as a vertex shader would move it, about the origin of posed space. A mesh with no joints stays.
inline Mesh drawn(Mesh mesh, std::span<const Matrix> pose = {}) {
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        const Vec3 rest = sum_of(mesh.positions[i], mesh.origin);
        mesh.positions[i] = rest;
        if (pose.empty() || mesh.joints.empty()) continue;
        const std::array weights{mesh.weights[i].x, mesh.weights[i].y, mesh.weights[i].z, mesh.weights[i].w};
        Vec3 moved;
        for (std::size_t k = 0; k < weights.size(); ++k) {
            if (weights[k] > 0) moved = sum_of(moved, through(pose[mesh.joints[i][k]], rest), weights[k]);
        }
        mesh.positions[i] = moved;
    }
    mesh.origin = {};
    return mesh;
}

/// Whether each of the island's fragments is closed in the pose, in both of its forms.
inline bool is_sealed(const Body& body, IslandId island, std::span<const Matrix> pose) {
    std::vector<FragmentId> fragments;
    Mesh mesh;
    const auto is_closed = [&](FragmentId id, Form form) {
        return body.mesh(id, mesh, {form}) && audit(drawn(mesh, pose))->closed;
    };
    return body.fragments(island, fragments) && std::all_of(fragments.begin(), fragments.end(), [&](FragmentId id) {
               return is_closed(id, Form::seated) && is_closed(id, Form::loose);
           });
}

/// How far the farthest vertex of the mesh is outside all of the hulls. They have one origin.
inline float excess_over(const std::vector<Hull>& hulls, const Mesh& mesh) {
    std::vector<float> least(mesh.positions.size(), std::numeric_limits<float>::max());
    for (const Hull& hull : hulls) {
        std::vector<float> heights(least.size(), std::numeric_limits<float>::lowest());
        for (std::size_t first = 0; first < hull.indices.size(); first += 3) {
            const Vec3 a = hull.points[hull.indices[first]];
            const Vec3 u = sum_of(hull.points[hull.indices[first + 1]], a, -1);
            const Vec3 v = sum_of(hull.points[hull.indices[first + 2]], a, -1);
            const Vec3 n{u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
            const float area = apart(n, {});
            if (area < 0.01F * apart(u, {}) * apart(v, {})) continue;
            for (std::size_t i = 0; i < heights.size(); ++i) {
                const Vec3 p = sum_of(mesh.positions[i], a, -1);
                heights[i] = std::max(heights[i], (p.x * n.x + p.y * n.y + p.z * n.z) / area);
            }
        }
        std::transform(least.begin(), least.end(), heights.begin(), least.begin(),
                       [](float a, float b) { return std::min(a, b); });
    }
    return *std::max_element(least.begin(), least.end());
}

}  // namespace sunder::test
