#include "script/mannequin/cage.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace sunder::script::mannequin {
namespace {

Vec3 plus(Vec3 a, Vec3 b, float share = 1) {
    return {a.x + b.x * share, a.y + b.y * share, a.z + b.z * share};
}

void add_strongest(const Weights& weights, Shape& shape) {
    std::vector<std::pair<float, std::uint16_t>> ranked;
    for (const auto& [joint, weight] : weights) {
        ranked.emplace_back(weight, joint);
    }
    std::sort(ranked.rbegin(), ranked.rend());
    ranked.resize(4);
    const float total = ranked[0].first + ranked[1].first + ranked[2].first + ranked[3].first;
    shape.joints.push_back({ranked[0].second, ranked[1].second, ranked[2].second, ranked[3].second});
    shape.weights.push_back(
        {ranked[0].first / total, ranked[1].first / total, ranked[2].first / total, ranked[3].first / total});
}

}  // namespace

void Cage::Point::add(const Point& other, float share) {
    position = plus(position, other.position, share);
    for (const auto& [joint, weight] : other.weights) {
        weights[joint] += weight * share;
    }
}

std::uint32_t Cage::add_point(Vec3 position, Weights weights) {
    points_.push_back({position, std::move(weights)});
    return static_cast<std::uint32_t>(points_.size() - 1);
}

void Cage::add_quad(const std::array<std::uint32_t, 4>& corners, Vec4 color) {
    quads_.push_back({corners, color});
}

void Cage::bridge_step(const Loop& from, const Loop& to, std::size_t step, Vec4 color) {
    const std::size_t next = (step + 1) % from.size();
    add_quad({from[step], from[next], to[next], to[step]}, color);
}

void Cage::bridge(const Loop& from, const Loop& to, Vec4 color) {
    for (std::size_t step = 0; step < from.size(); ++step) {
        bridge_step(from, to, step, color);
    }
}

void Cage::close(const Loop& loop, Vec4 color) {
    const std::size_t last = loop.size() - 1;
    for (std::size_t i = 0; 2 * i + 2 < loop.size(); ++i) {
        add_quad({loop[i], loop[i + 1], loop[last - i - 1], loop[last - i]}, color);
    }
}

/// The old points keep their numbers. Each quad gives its share to the new points at its corners and on its edges.
Cage Cage::subdivided() const {
    std::vector<float> valences(points_.size());
    for (const Quad& quad : quads_) {
        for (const std::uint32_t corner : quad.corners) {
            ++valences[corner];
        }
    }
    Cage finer;
    finer.points_.resize(points_.size());
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> edge_points;
    const auto edge_point = [&](std::uint32_t a, std::uint32_t b) {
        const auto [entry, is_new] = edge_points.try_emplace(std::minmax(a, b));
        if (is_new) entry->second = finer.add_point({}, {});
        return entry->second;
    };

    for (const Quad& quad : quads_) {
        Point middle;
        for (const std::uint32_t corner : quad.corners) {
            middle.add(points_[corner], 0.25F);
        }
        const std::uint32_t center = finer.add_point(middle.position, middle.weights);
        for (std::size_t i = 0; i < 4; ++i) {
            const std::uint32_t own = quad.corners[i];
            const std::uint32_t next = quad.corners[(i + 1) % 4];
            const std::uint32_t ahead = edge_point(own, next);
            const std::uint32_t behind = edge_point(own, quad.corners[(i + 3) % 4]);
            finer.points_[ahead].add(middle, 0.25F);
            finer.points_[ahead].add(points_[own], 0.25F);

            const float share = 1 / (valences[own] * valences[own]);
            finer.points_[own].add(middle, share);
            finer.points_[own].add(points_[next], share);
            finer.points_[own].add(points_[own], (valences[own] - 2) * share);
            finer.add_quad({own, ahead, center, behind}, quad.color);
        }
    }
    return finer;
}

std::vector<Vec3> Cage::normals() const {
    std::vector<Vec3> sums(points_.size());
    for (const Quad& quad : quads_) {
        const auto [a, b, c, d] = quad.corners;
        const Vec3 u = plus(points_[c].position, points_[a].position, -1);
        const Vec3 v = plus(points_[d].position, points_[b].position, -1);
        for (const std::uint32_t corner : quad.corners) {
            sums[corner] = plus(sums[corner], {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x});
        }
    }
    for (Vec3& sum : sums) {
        sum = plus({}, sum, 1 / std::sqrt(sum.x * sum.x + sum.y * sum.y + sum.z * sum.z));
    }
    return sums;
}

Shape Cage::shape() const {
    const std::vector<Vec3> point_normals = normals();
    Shape shape;
    std::map<std::tuple<std::uint32_t, float, float, float>, std::uint32_t> vertices;
    for (const Quad& quad : quads_) {
        for (const std::size_t corner : {0, 1, 2, 0, 2, 3}) {
            const std::uint32_t point = quad.corners[corner];
            const auto next = static_cast<std::uint32_t>(shape.positions.size());
            const auto [entry, is_new] = vertices.try_emplace({point, quad.color.x, quad.color.y, quad.color.z}, next);
            shape.indices.push_back(entry->second);
            if (!is_new) continue;
            shape.positions.push_back(points_[point].position);
            shape.normals.push_back(point_normals[point]);
            shape.colors.push_back(quad.color);
            add_strongest(points_[point].weights, shape);
        }
    }
    return shape;
}

}  // namespace sunder::script::mannequin
