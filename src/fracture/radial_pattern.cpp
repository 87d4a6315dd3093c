// The pattern starts as wedges between jittered spokes. A priority queue then splits whichever cell is largest for its
// distance from the impact, by a ring, a spoke or a layer, until there are enough cells.
#include "fracture/radial_pattern.hpp"

#include "math/hash.hpp"
#include "math/portable.hpp"

#include <algorithm>
#include <cassert>
#include <numbers>

namespace sunder::detail {
namespace {

/// Cells whose middle is within this fraction of the radius come free. `raggedness` varies the fraction for each cell.
constexpr double freed_fraction = 0.68;
constexpr double raggedness = 0.12;
/// A cell's size should be proportional to its distance from the impact plus this fraction of the radius.
constexpr double core_fraction = 0.12;
/// How much longer than wide a cell may be before it is cut across.
constexpr double slenderness = 1.4;
/// A ring splits a cell at this fraction of its radial extent. Being under a half, it makes the inner cell smaller.
constexpr double ring_place = 0.44;

struct Range {
    double low = 0;
    double high = 0;

    double size() const { return high - low; }
    double at(double fraction) const { return low + size() * fraction; }
};

/// One side of a BSP node, where a child can be attached.
struct ChildLink {
    Index node = 0;
    bool in_front = false;
};

struct RadialCell {
    Range turns;
    Range radii;
    Range depths;
    ChildLink link;

    double width() const { return turns.size() * 2 * std::numbers::pi * radii.at(0.5); }
    double length() const { return radii.size() / slenderness; }
    double height() const { return depths.size() / (2 * slenderness); }

    double distance() const {
        const double depth = std::max({depths.low, -depths.high, 0.0});
        return std::sqrt(radii.at(0.5) * radii.at(0.5) + depth * depth);
    }
};

class RadialPatternBuilder {
public:
    RadialPatternBuilder(const RadialPattern& pattern, BspTree& tree, Memory* scratch)
        : pattern_(pattern),
          tree_(tree),
          axis_(unit(widen(pattern.axis))),
          across_(unit(reject(widen(perpendicular(pattern.axis)), axis_))),
          cells_(scratch),
          coarsest_(scratch) {}

    void build() {
        // What lies deeper than the radius is left in one piece.
        tree_.nodes.push_back({plane_at(axis_, pattern_.radius), {}, {}});
        const Index within = add_node({0, false}, plane_at(-axis_, pattern_.radius));

        const auto wanted = static_cast<Index>(std::floor(std::sqrt(2.5 * pattern_.cell_count) + 0.5));
        const Index spokes = std::clamp(wanted, Index{4}, Index{32});
        const double start = hash_unit(pattern_.seed);
        const Index halves = add_node({within, false}, spoke(start));
        add_wedges({start, start + 0.5}, spokes - spokes / 2, {halves, true});
        add_wedges({start + 0.5, start + 1}, spokes / 2, {halves, false});

        while (cells_.size() < pattern_.cell_count) {
            std::pop_heap(coarsest_.begin(), coarsest_.end());
            const Index cell = coarsest_.back().second;
            coarsest_.pop_back();
            split(cell);
        }
        for (Index id = 0; id < cells_.size(); ++id) {
            const double limit =
                (freed_fraction + raggedness * (2 * random_unit(~pattern_.seed, id) - 1)) * pattern_.radius;
            if (cells_[id].distance() < limit) branch_at(cells_[id].link).zone = Zone::freed;
        }
    }

private:
    /// A random number from -1 to 1, which changes with each node that is added.
    double jitter() const { return 2 * hash_unit(derive_seed(pattern_.seed, count_of(tree_.nodes))) - 1; }

    Vec3d toward(double turns) const { return across_ * cos_turns(turns) + cross(axis_, across_) * sin_turns(turns); }

    Plane plane_at(Vec3d normal, double distance) const {
        return {narrow(normal), static_cast<float>(dot(normal, widen(pattern_.center)) + distance)};
    }

    /// The plane of a spoke. Its front is the side of greater angles.
    Plane spoke(double turns) const { return plane_at(toward(turns + 0.25), 0); }
    /// The plane of a ring's chord across one wedge. Its ends are at `radius`, so that the chords of neighbouring
    /// wedges meet.
    Plane ring(const Range& turns, double radius) const {
        return plane_at(toward(turns.at(0.5)), radius * cos_turns(turns.size() / 2));
    }

    Branch& branch_at(ChildLink link) {
        return link.in_front ? tree_.nodes[link.node].front : tree_.nodes[link.node].back;
    }

    Index add_node(ChildLink link, const Plane& plane) {
        branch_at(link).node = count_of(tree_.nodes);
        tree_.nodes.push_back({plane, {}, {}});
        return count_of(tree_.nodes) - 1;
    }

    void enqueue(Index id) {
        const RadialCell& cell = cells_[id];
        const double size = std::max({cell.width(), cell.length(), cell.height()});
        coarsest_.emplace_back(size / (cell.distance() + core_fraction * pattern_.radius), id);
        std::push_heap(coarsest_.begin(), coarsest_.end());
    }

    void add_wedges(Range turns, Index count, ChildLink link) {
        if (count == 1) {
            const Index rim = add_node(link, ring(turns, pattern_.radius));
            cells_.push_back({turns, {0, pattern_.radius}, {pattern_.near_depth, pattern_.far_depth}, {rim, false}});
            return enqueue(count_of(cells_) - 1);
        }
        const Index lower = count / 2;
        const double middle = turns.at((lower + 0.25 * jitter()) / count);
        const Index node = add_node(link, spoke(middle));
        add_wedges({turns.low, middle}, lower, {node, false});
        add_wedges({middle, turns.high}, count - lower, {node, true});
    }

    void split(Index id) {
        RadialCell back = cells_[id];
        RadialCell front = back;
        Plane plane;
        if (back.height() > std::max(back.width(), back.length())) {
            front.depths.low = back.depths.high = back.depths.at(0.5 + 0.15 * jitter());
            plane = plane_at(axis_, front.depths.low);
        } else if (back.radii.low > 0 && back.width() > back.length()) {
            front.turns.low = back.turns.high = back.turns.at(0.5 + 0.15 * jitter());
            plane = spoke(front.turns.low);
        } else {
            front.radii.low = back.radii.high = back.radii.at(ring_place + 0.04 * jitter());
            plane = ring(front.turns, front.radii.low);
        }
        const Index node = add_node(back.link, plane);
        back.link = {node, false};
        front.link = {node, true};
        cells_[id] = back;
        cells_.push_back(front);
        enqueue(id);
        enqueue(count_of(cells_) - 1);
    }

    const RadialPattern& pattern_;
    BspTree& tree_;
    Vec3d axis_;
    Vec3d across_;
    Array<RadialCell> cells_;
    Array<std::pair<double, Index>> coarsest_;  ///< A max-heap of the cells, by size relative to distance.
};

}  // namespace

void build_radial_pattern(const RadialPattern& pattern, BspTree& tree, Memory* scratch) {
    assert(tree.nodes.empty());
    RadialPatternBuilder(pattern, tree, scratch).build();
}

double radius_of_radial_pattern(const BspTree& tree) {
    return tree.nodes.size() < 2 ? 0 : (double{tree.nodes[0].plane.offset} + tree.nodes[1].plane.offset) / 2;
}

}  // namespace sunder::detail
