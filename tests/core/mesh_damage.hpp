// What exporters and artists do to a closed mesh without changing how it looks.
#pragma once

#include "checks/dice.hpp"
#include "checks/shapes.hpp"
#include "math/vec.hpp"

#include <array>
#include <utility>

namespace sunder::test {

using Corners = std::array<Vec3, 3>;

inline std::vector<Corners> corners_of(const Shape& shape) {
    std::vector<Corners> triangles;
    for (std::size_t i = 0; i < shape.indices.size(); i += 3) {
        const auto at = [&](std::size_t corner) { return shape.positions[shape.indices[i + corner]]; };
        triangles.push_back({at(0), at(1), at(2)});
    }
    return triangles;
}

inline Shape shape_from(const std::vector<Corners>& triangles) {
    Shape shape;
    for (const Corners& corners : triangles) {
        for (const Vec3 corner : corners) {
            shape.indices.push_back(static_cast<std::uint32_t>(shape.positions.size()));
            shape.positions.push_back(corner);
        }
    }
    return shape;
}

class MeshDamage {
public:
    MeshDamage(const Shape& shape, std::uint32_t seed) : triangles_(corners_of(shape)), dice_(seed) {}

    /// Splits some triangles at a point of an edge, and leaves their neighbours whole.
    void add_t_junctions() {
        for_some(3, [&](std::size_t i) {
            const auto [a, b, c] = triangles_[i];
            const Vec3 middle = detail::lerp(a, b, 0.2F + 0.6F * dice_.share());
            triangles_[i] = {a, middle, c};
            triangles_.push_back({middle, b, c});
        });
    }

    /// Moves every corner by itself, by about 0.01 mm.
    void jitter() {
        using namespace detail;
        for (Corners& corners : triangles_) {
            for (Vec3& corner : corners) {
                corner += hash_direction(dice_.seed()) * (1e-5F * dice_.share());
            }
        }
    }

    void double_faces(std::size_t one_in) {
        for_some(one_in, [&](std::size_t i) {
            const Corners copy = triangles_[i];
            triangles_.push_back(copy);
        });
    }

    void add_backs(std::size_t one_in) {
        for_some(one_in, [&](std::size_t i) { triangles_.push_back(flipped(triangles_[i])); });
    }

    void flip_faces() {
        for_some(5, [&](std::size_t i) { triangles_[i] = flipped(triangles_[i]); });
    }

    /// Hangs small faces from some edges, just inside the solid. Call it before any face is flipped.
    void add_inner_faces() {
        using namespace detail;
        for_some(8, [&](std::size_t i) {
            const auto [a, b, c] = triangles_[i];
            const Vec3 middle = (a + b + c) / 3;
            const float depth = 0.2F * std::min({distance_to_segment(middle, a, b), distance_to_segment(middle, b, c),
                                                 distance_to_segment(middle, c, a)});
            triangles_.push_back({a, b, middle - unit(area_vector(a, b, c)) * depth});
        });
    }

    template <class IsHidden>
    void remove_faces(IsHidden is_hidden) {
        std::erase_if(triangles_, is_hidden);
    }

    std::vector<Shape> in_parts(std::size_t count) {
        std::vector<std::vector<Corners>> lists(count);
        for (const Corners& corners : triangles_) {
            lists[dice_.below(count)].push_back(corners);
        }
        std::vector<Shape> parts;
        for (const std::vector<Corners>& list : lists) {
            if (!list.empty()) parts.push_back(shape_from(list));
        }
        return parts;
    }

private:
    static Corners flipped(const Corners& corners) { return {corners[0], corners[2], corners[1]}; }

    template <class Change>
    void for_some(std::size_t one_in, Change change) {
        for (std::size_t i = 0, count = triangles_.size(); i < count; ++i) {
            if (dice_.one_in(one_in)) change(i);
        }
    }

    std::vector<Corners> triangles_;
    Dice dice_;
};

}  // namespace sunder::test
