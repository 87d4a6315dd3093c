// A k-d tree of points in a plane, which can be searched by a triangle and from which points can be removed.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace sunder::io::detail {

class PointTree {
public:
    using Point = std::array<double, 2>;
    using Triangle = std::array<Point, 3>;  ///< Counter-clockwise.

    struct Item {
        Point at{};
        std::uint32_t id = 0;
    };

    PointTree() = default;

    /// Every id is less than `id_count`.
    PointTree(std::vector<Item> items, std::size_t id_count)
        : items_(std::move(items)), branches_(items_.size()), places_(id_count, absent) {
        build(0, items_.size());
    }

    /// Does nothing if it is not there.
    void remove(std::uint32_t id) {
        const std::size_t place = std::exchange(places_[id], absent);
        std::size_t first = 0;
        std::size_t last = place == absent ? 0 : items_.size();
        while (first < last) {
            const std::size_t middle = (first + last) / 2;
            --branches_[middle].count;
            if (place <= middle) last = middle;
            if (place >= middle) first = middle + 1;
        }
    }

    /// A point that passes `test(id)`. Every point in or on the triangle is tried, and few others are.
    template <class Test>
    std::optional<std::uint32_t> find_near(const Triangle& triangle, const Test& test) const {
        return search(0, items_.size(), triangle, test);
    }

private:
    static constexpr std::size_t absent = SIZE_MAX;

    /// The items of a range. The middle one splits the rest, and the branch has its place.
    struct Branch {
        Point low{};
        Point high{};
        std::size_t count = 0;  ///< Of those not yet removed.
    };

    void build(std::size_t first, std::size_t last) {
        if (first == last) return;
        const std::size_t middle = (first + last) / 2;
        Branch& branch = branches_[middle] = {items_[first].at, items_[first].at, last - first};
        for (std::size_t axis = 0; axis < 2; ++axis) {
            for (std::size_t i = first; i < last; ++i) {
                branch.low[axis] = std::min(branch.low[axis], items_[i].at[axis]);
                branch.high[axis] = std::max(branch.high[axis], items_[i].at[axis]);
            }
            // So that rounding hides no point that lies on a triangle's edge.
            const double margin = 1e-9 * (std::abs(branch.low[axis]) + std::abs(branch.high[axis]));
            branch.low[axis] -= margin;
            branch.high[axis] += margin;
        }

        const std::size_t axis = branch.high[0] - branch.low[0] >= branch.high[1] - branch.low[1] ? 0 : 1;
        const auto is_before = [&](const Item& a, const Item& b) {
            return std::pair(a.at[axis], a.id) < std::pair(b.at[axis], b.id);
        };
        Item* items = items_.data();
        std::nth_element(items + first, items + middle, items + last, is_before);
        places_[items_[middle].id] = middle;
        build(first, middle);
        build(middle + 1, last);
    }

    /// By the separating axes of a box and a triangle.
    static bool may_meet(const Branch& box, const Triangle& triangle) {
        for (std::size_t axis = 0; axis < 2; ++axis) {
            const auto [low, high] = std::minmax({triangle[0][axis], triangle[1][axis], triangle[2][axis]});
            if (high < box.low[axis] || low > box.high[axis]) return false;
        }
        for (std::size_t edge = 0; edge < 3; ++edge) {
            const Point& from = triangle[edge];
            const Point& to = triangle[(edge + 1) % 3];
            const Point inward{from[1] - to[1], to[0] - from[0]};
            const auto reach = [&](std::size_t axis) {
                return inward[axis] * ((inward[axis] > 0 ? box.high : box.low)[axis] - from[axis]);
            };
            if (reach(0) + reach(1) < 0) return false;
        }
        return true;
    }

    template <class Test>
    std::optional<std::uint32_t> search(std::size_t first, std::size_t last, const Triangle& triangle,
                                        const Test& test) const {
        const std::size_t middle = (first + last) / 2;
        if (first == last || branches_[middle].count == 0 || !may_meet(branches_[middle], triangle)) {
            return std::nullopt;
        }
        const std::uint32_t id = items_[middle].id;
        if (places_[id] != absent && test(id)) return id;
        if (const std::optional<std::uint32_t> found = search(first, middle, triangle, test)) return found;
        return search(middle + 1, last, triangle, test);
    }

    std::vector<Item> items_;
    std::vector<Branch> branches_;
    std::vector<std::size_t> places_;  ///< Of each id among the items.
};

}  // namespace sunder::io::detail
